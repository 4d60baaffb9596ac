"""Somebody else's change leaves alone whatever this page is in the middle of."""

from playwright.sync_api import expect

from tests.browser.game import block


def meddle(game, board):
    """Changes the very troop in hand, and then something that redraws the whole page."""
    game.command("edit_troop", troop="pikes", changes={"discipline": 15})
    game.command("configure", options={"bonus": "once"}, name="Meddled")
    expect(board.status).to_contain_text("Meddled")


def test_a_drag_goes_on_and_is_judged_afresh(game, gm):
    gm.hold((3, 5), (7, 5))
    expect(gm.tip).to_contain_text("Move 4 of 8")
    meddle(game, gm)
    game.move("raiders", block(9, 4, 2, 3))
    expect(gm.tip).to_contain_text("meets Raiders")
    gm.expect_ghost(block(7, 4, 2, 3))
    gm.carry((7, 4))
    gm.release()
    gm.expect_troop("Pikes", block(7, 3, 2, 3))


def test_a_draft_the_selection_the_camera_and_half_typed_text_with_its_caret_stay(game, gm):
    gm.drag((15, 13), (16, 12))
    gm.select("Pikes")
    gm.take_tool("Redraw")
    gm.drag((6, 2), (6, 5))
    corner = gm.at((0, 0))
    gm.unfold("Edit, copy or remove")
    gm.card.get_by_label("Name", exact=True).fill("Old ikes")
    gm.press(*["ArrowLeft"] * 4)
    meddle(game, gm)
    expect(gm.card.get_by_label("Discipline")).to_have_value("15")
    gm.expect_selected("Pikes")
    gm.expect_ghost(block(6, 2, 1, 4))
    assert gm.at((0, 0)) == corner

    gm.page.keyboard.type("P\n")
    gm.expect_stats("Old Pikes", 4, 15, 4)
    gm.drag((6, 6), (6, 7))
    gm.expect_troop("Old Pikes", block(6, 2, 1, 6))


def test_a_half_made_spread_stays(game):
    game.command("damage", troop="raiders", amount=5, reason="Rockfall")
    horde = game.player("red")
    horde.button("More on morale").click()
    game.command("damage", troop="wolves", amount=2, reason="Rockfall")
    expect(horde.prompts).to_have_count(2)
    horde.take_damage(5, 5)
    horde.expect_stats("Raiders", 4, 10, 4)
