"""From an empty field to the first fight."""

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.game import Game, block
from tests.browser.sample_files import colour_at, drop, is_grass, paste, picture
from tests.browser.windows import eventually

HARROW = b"Name;Attack;Size;Talent;Discipline;Morale\r\nPikes;melee;2;4;16;4\r\n"
HORDE = (
    "Name\tAttack\tSize\tBrawn\tDiscipline\tMorale\n"
    "Raiders\tmelee\t4\t5\t14\t5\n"
    "Lurkers\tmelee\t2\t3\t10\t4\n"
)
PIKES = block(7, 1, 1, 2)
LURKERS = block(10, 1, 1, 2)


@pytest.fixture
def game(server, windows, pixels):
    return Game(server, windows, troops=[])


@pytest.fixture
def gm(game, all_windows):
    """No screenshot is taken of this page, so it opens in the quicker browser, without pixels."""
    yield Board(all_windows.open(f"/b/{game.keys['gm']}/"))
    faults = all_windows.close()
    assert not faults, "\n".join(faults)


def test_a_map_two_lists_and_an_ambush_lead_to_the_first_fight(game, gm):
    table = game.table()
    expect(gm.card).to_contain_text("No troops yet")

    drop(gm, "moor.png", picture(800, 480))
    columns = gm.page.get_by_label("Columns in the picture")
    columns.fill("20")
    assert gm.button("Align").bounding_box()["y"] < columns.bounding_box()["y"] + 20
    gm.button("Align").click()
    expect(gm.page.get_by_label("Height in squares")).to_have_value("12")

    drop(gm, "harrow.csv", HARROW)
    gm.button("Add 1 troop").click()
    expect(gm.dialog).to_be_hidden()
    gm.expect_stats("Pikes", 4, 16, 4)
    paste(gm, HORDE)
    expect(gm.button("Mend the list first")).to_be_disabled()
    gm.dialog.get_by_label("D: Brawn").select_option("talent")
    gm.button("Add 2 troops").click()
    expect(gm.dialog).to_be_hidden()
    gm.expect_stats("Raiders", 5, 14, 5)
    assert [troop["side"] for troop in game.state["troops"]] == ["blue", "red", "red"]

    for name, squares in [("Pikes", PIKES), ("Lurkers", LURKERS)]:
        gm.drag(min(gm.squares_of(name)), min(squares))
        gm.expect_troop(name, squares)
    gm.select("Lurkers")
    gm.button("Hide").click()
    expect(gm.button("Reveal")).to_be_visible()

    gm.take_tool("View as")
    gm.dialog.get_by_role("link", name="Harrow").click()
    expect(gm.page.locator("body")).to_have_attribute("data-role", "side")
    expect(gm.troop("Raiders")).to_be_visible()
    expect(gm.troop("Lurkers")).to_have_count(0)
    gm.page.get_by_role("link", name="Back to the GM").click()
    expect(gm.troop("Lurkers")).to_be_visible()
    Board(gm.page).button("Start").click()

    harrow = game.player("blue")
    harrow.unfold("All troops")
    expect(harrow.page.locator("#forces")).to_contain_text("Raiders")
    for board in (harrow, table):
        expect(board.status).to_contain_text("Round 1")
        eventually(board.page, lambda board=board: is_grass(colour_at(board, (10, 1))), True)
    for board in (harrow, table):
        html = board.page.content()
        assert "Lurkers" not in html
        assert game.troop("Lurkers")["id"] not in html
    expect(harrow.page.locator("#viewing-as")).to_be_hidden()

    harrow.drag((7, 1), (10, 1))
    for board in (harrow, table):
        board.expect_troop("Lurkers", LURKERS)
        expect(board.log).to_contain_text("ambush", ignore_case=True)
    harrow.expect_troop("Pikes", PIKES)

    gm.drag((10, 1), (8, 1))
    gm.markers.click()
    expect(table.log.locator(".total")).to_have_count(2)
