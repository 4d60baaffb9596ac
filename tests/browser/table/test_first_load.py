"""What the table screen costs a TV that has never seen it."""

from tests.browser.board import Board
from tests.browser.windows import TV

BUDGET = 150_000


def test_the_first_load_is_within_its_budget(isolated_game, new_windows):
    game = isolated_game
    game.join_two_melees()
    game.command("end_round")
    page = new_windows.open("about:blank", TV)
    responses, frames = [], []
    devtools = page.context.new_cdp_session(page)
    devtools.on("Network.loadingFinished", lambda sent: responses.append(sent["encodedDataLength"]))
    for event in ("Network.webSocketFrameReceived", "Network.webSocketFrameSent"):
        devtools.on(event, lambda frame: frames.append(frame["response"]["payloadData"].encode()))
    devtools.send("Network.enable")

    page.goto(f"/b/{game.keys['watch']}/table/", wait_until="networkidle")
    Board(page)
    page.evaluate("document.fonts.ready")

    total = sum(responses) + sum(map(len, frames))
    print(f"{total} bytes in {len(responses)} responses and {len(frames)} frames")
    assert frames
    assert BUDGET / 3 < total <= BUDGET
