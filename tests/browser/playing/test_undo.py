"""Undo, redo and taking one move back."""

from playwright.sync_api import expect

from tests.browser.game import BOWS, PIKES, block


def test_steps_are_undone_by_quick_keys_by_the_buttons_and_out_of_order(game, gm):
    version = game.version
    gm.drag((3, 5), (6, 5))
    gm.press("Control+z", "Control+Shift+z", "Control+z")
    expect(gm.page.locator("body")).to_have_attribute("data-version", str(version + 4))
    assert gm.squares_of("Pikes") == PIKES
    expect(gm.status).to_contain_text("Round 1")

    game.move("bows", block(5, 9, 2, 2))
    game.move("pikes", block(6, 4, 2, 3))
    gm.expect_troop("Pikes", block(6, 4, 2, 3))
    expect(gm.button("Undo")).to_contain_text("Pikes")
    gm.button("Undo").click()
    gm.expect_troop("Pikes", PIKES)
    gm.button("Redo").click()
    gm.expect_troop("Pikes", block(6, 4, 2, 3))
    expect(gm.button("Redo")).to_be_disabled()

    gm.select("Bows")
    gm.button("Take back move").click()
    gm.expect_troop("Bows", BOWS)
    assert gm.squares_of("Pikes") == block(6, 4, 2, 3)
    expect(gm.button("Take back move")).to_have_count(0)
