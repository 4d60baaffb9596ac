"""Getting the table screen onto a TV with a short code."""

from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.game import PIKES
from tests.browser.table.views import open_controls
from tests.browser.windows import TV


def enter(gm, code):
    gm.dialog.get_by_label("The TV's code").fill(code)
    gm.button("Pair").click()


def test_only_the_right_code_pairs_a_tv_once_and_until_the_watch_link_is_replaced(
    game, gm, windows
):
    tv = windows.open("/tv", TV)
    code = tv.locator("#code").inner_text()
    error, outcome = open_controls(gm).get_by_role("alert"), gm.dialog.locator("output")

    enter(gm, code[:-1])
    expect(error).to_contain_text("No screen is showing that code")

    enter(gm, code)
    expect(outcome).to_contain_text("Paired")
    expect(error).to_be_hidden()
    expect(tv).to_have_url(f"/b/{game.keys['watch']}/table/")
    Board(tv).expect_troop("Pikes", PIKES)

    enter(gm, code)
    expect(error).to_contain_text("works once")
    expect(outcome).to_be_empty()

    gm.press("Escape")
    old_address, warnings = tv.url, []
    gm.page.on("dialog", lambda dialog: (warnings.append(dialog.message), dialog.accept()))
    gm.button("Share").click()
    gm.dialog.locator("form:has([name=role][value=watch])").get_by_role("button").first.click()
    expect(tv.locator("#code")).to_be_visible()
    assert "table screen goes back to a code" in warnings[0]

    assert tv.goto(old_address).status == 404
    expect(tv.locator("#code")).to_be_visible()
