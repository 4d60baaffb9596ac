"""Names, links of one's own, and the pause."""

from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.game import CHARGING_PIKES, PIKES, block
from tests.browser.sharing import give


def seats(gm):
    return gm.page.locator("#who-is-online li")


def test_a_name_is_given_once_and_the_gm_sees_who_is_there_and_waited_for(game, gm):
    phone = game.phone("blue")
    try:
        expect(seats(gm)).to_contain_text(["Unnamed"])
        phone.page.get_by_label("Your name").fill("<b>Ann</b>")
        phone.button("Save").tap()
        expect(seats(gm)).to_contain_text(["<b>Ann</b> Harrow · waited for"])

        address = phone.page.url
        phone.page.goto("about:blank")
        expect(seats(gm)).to_have_count(0)
        phone.page.goto(address)
        expect(seats(gm)).to_contain_text(["<b>Ann</b>"])
        expect(phone.page.get_by_label("Your name")).to_be_hidden()
        phone.button("Done").tap()
        expect(seats(gm)).to_have_text(["<b>Ann</b> Harrow"])
    finally:
        phone.page.evaluate("localStorage.clear()")


def test_a_players_own_link_commands_only_what_the_gm_gives_it(game, gm):
    gm.button("Share").click()
    link = give(gm, "Ann", "Bows")
    expect(seats(gm)).to_contain_text(["Ann Harrow · not connected"])
    ann = Board(game.windows.open(link))
    expect(seats(gm)).to_have_text(["Ann Harrow · waited for"])
    ann.drag((3, 5), (5, 5))
    ann.drag((2, 9), (4, 9))
    ann.expect_troop("Bows", block(4, 9, 2, 2))
    assert ann.squares_of("Pikes") == PIKES
    ann.button("Done").click()
    expect(seats(gm)).to_have_text(["Ann Harrow"])
    expect(gm.status).to_contain_text("Harrow to act")

    with ann.page.expect_event("load"):
        give(gm, "Ann", "Pikes")
    Board(ann.page).drag((3, 5), (9, 5))
    ann.expect_troop("Pikes", CHARGING_PIKES)

    gm.page.once("dialog", lambda question: question.accept())
    gm.dialog.get_by_role("button", name="Remove").click()
    expect(ann.connection).to_contain_text("This link no longer works")


def test_a_paused_player_is_told_so_and_cannot_move_until_the_gm_resumes(game, gm):
    player = game.player("blue")
    notice = player.page.locator("[data-while=paused]")
    gm.switch_on("Pause")
    expect(notice).to_be_visible()
    player.drag((3, 5), (9, 5))
    player.expect_ghost(set())
    expect(player.tip).to_contain_text("paused")
    assert player.squares_of("Pikes") == PIKES

    gm.button("Resume").click()
    expect(notice).to_be_hidden()
    player.drag((3, 5), (9, 5))
    gm.expect_troop("Pikes", CHARGING_PIKES)
