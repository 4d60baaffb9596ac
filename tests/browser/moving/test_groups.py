"""Moving several troops at once."""

from playwright.sync_api import expect

from tests.browser.game import BOWS, PIKES, block


def test_a_group_is_picked_in_three_ways_and_moves_as_one_step_or_not_at_all(game, gm):
    gm.select("Pikes")
    gm.page.keyboard.down("Control")
    gm.click((2, 9))
    gm.expect_selected("Pikes", "Bows")
    gm.click((3, 4))
    gm.expect_selected("Bows")
    gm.page.keyboard.up("Control")
    gm.press("Escape")
    gm.expect_selected()

    version = game.version
    gm.shift_drag((1, 2), (6, 12))
    gm.expect_selected("Pikes", "Bows")
    gm.drag((3, 5), (10, 2))
    gm.expect_ghost(set())
    expect(gm.tip).to_contain_text("7 movement")
    assert (gm.squares_of("Pikes"), gm.squares_of("Bows")) == (PIKES, BOWS)
    assert game.version == version
    gm.press("Escape")
    gm.expect_selected()

    gm.take_tool("Select")
    gm.drag((1, 2), (6, 12))
    gm.expect_selected("Pikes", "Bows")
    expect(gm.card).to_contain_text("2 troops")

    # The Bows end on ground that the Pikes are leaving.
    gm.hold((2, 9), (3, 5))
    gm.expect_ghost(block(3, 5, 2, 2) | block(4, 0, 2, 3))
    gm.release()
    gm.expect_troop("Bows", block(3, 5, 2, 2))
    gm.expect_troop("Pikes", block(4, 0, 2, 3))

    gm.press("Control+z")
    gm.expect_troop("Bows", BOWS)
    gm.expect_troop("Pikes", PIKES)
