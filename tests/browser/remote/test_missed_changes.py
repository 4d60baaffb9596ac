"""What a page was not told, or failed to fetch, while it was cut off."""

from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.game import BOWS, PIKES, block
from tests.browser.sample_files import picture


def give(gm, player, troop):
    gm.unfold("Give troops to one player")
    gm.dialog.get_by_label("Player.").fill(player)
    gm.dialog.get_by_role("checkbox", name=troop).check()
    gm.button("Give troops").click()
    expect(gm.button("Give troops")).to_be_hidden()


def test_a_player_commands_the_troops_given_to_them_while_cut_off(far_game, proxy, windows):
    gm = Board(windows.open(f"/b/{far_game.keys['gm']}/"))
    gm.button("Share").click()
    give(gm, "Ann", "Pikes")
    link = gm.dialog.locator(".link", has_text="Ann").get_by_role("link").get_attribute("href")
    ann = Board(far_game.windows.open(link))
    expect(ann.status).to_contain_text("Pikes")

    proxy.turn_away()
    expect(ann.connection).to_contain_text("Reconnecting")
    give(gm, "Ann", "Bows")
    proxy.restore()
    expect(ann.status).to_contain_text("Bows")
    expect(ann.connection).to_contain_text("Live")
    ann.drag((2, 9), (3, 9))
    ann.expect_troop("Bows", block(3, 9, 2, 2))


def test_a_lost_card_is_asked_for_again_and_the_earlier_one_never_acts(far_game, proxy):
    gm, version = far_game.gm(), far_game.version
    gm.select("Bows")
    gm.page.route("**/card/*", lambda route: route.abort(), times=1)  # The socket lives.
    gm.select("Pikes")

    proxy.turn_away()
    gm.click(min(BOWS))
    gm.press("r", "h")
    expect(gm.card.get_by_role("heading", name="Pikes")).to_be_hidden()

    proxy.restore()
    expect(gm.card.get_by_role("heading", name="Bows")).to_be_visible()
    gm.unfold("Formation")
    gm.button("Column").click()
    expect(gm.log).to_contain_text("Bows moved")
    assert far_game.version == version + 1
    assert gm.squares_of("Pikes") == PIKES


def test_a_card_waiting_on_a_dead_line_is_asked_for_again(far_game, proxy):
    player = far_game.player("blue")
    proxy.cut()
    player.click(min(BOWS))
    expect(player.connection).to_contain_text("Reconnecting")
    proxy.restore()
    expect(player.card.get_by_role("heading", name="Bows")).to_be_visible()


def test_a_map_picture_that_failed_to_come_is_fetched_on_reconnecting(far_game, proxy):
    page = far_game.table().page
    page.route("**/*.webp", lambda route: route.abort(), times=1)
    headers = {"Authorization": f"Bearer {far_game.keys['gm']}", "Content-Type": "image/png"}
    with page.expect_event("requestfailed", lambda request: request.url.endswith(".webp")):
        assert far_game.server.fetch("/api/battle/map", picture(240, 160), headers)[0] == 200
    with page.expect_response("**/*.webp") as fetched:
        proxy.hang_up()
    assert fetched.value.ok


def test_a_card_is_asked_for_again_when_the_same_socket_recovers(game, gm):
    gm.page.clock.install()
    gm.page.context.set_offline(True)
    expect(gm.connection).to_contain_text("Reconnecting")
    # With the page's timers stopped, only the socket's next message can bring on another try.
    gm.page.clock.pause_at(gm.page.evaluate("Date.now()") / 1000 + 1)
    with gm.page.expect_event("requestfailed", lambda request: "card/" in request.url):
        gm.click(min(gm.squares_of("Pikes")))
    gm.page.context.set_offline(False)
    expect(gm.card).to_contain_text("Pikes")
