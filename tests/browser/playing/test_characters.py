"""Attaching a figure to a troop."""

from playwright.sync_api import expect

from tests.browser.game import block
from tests.browser.windows import eventually


def expect_maud(board, label, square):
    expect(board.page.locator("#figures .figure")).to_have_attribute("aria-label", label)
    eventually(board.page, lambda: board.covered_by("#figures circle"), {square})


def test_a_figure_is_dropped_on_a_troop_goes_with_it_and_is_dragged_off(game):
    game.command("add_figure", name="Maud", square=[7, 9], side="blue")
    player = game.player("blue")
    player.drag((7, 9), (11, 4))
    expect_maud(player, "Maud, a figure", (11, 4))

    player.hold((11, 4), (4, 4))
    expect(player.tip).to_have_text("Drop to join this troop")
    player.release()
    expect_maud(player, "Maud, a figure with Pikes", (4, 4))
    player.drag((3, 6), (5, 6))
    expect_maud(player, "Maud, a figure with Pikes", (6, 4))
    player.drag((6, 4), (8, 1))
    expect_maud(player, "Maud, a figure", (8, 1))


def test_a_figure_is_attached_on_its_card_and_leaves_by_keyboard(game, gm):
    game.command("add_figure", name="Maud", square=[7, 5])
    expect_maud(gm, "Maud, a figure", (7, 5))
    gm.click((7, 5))
    gm.card.get_by_label("Attached to").select_option(label="Pikes")
    expect_maud(gm, "Maud, a figure with Pikes", (4, 5))
    expect(gm.card).to_contain_text("It goes with Pikes.")

    gm.click((8, 8))
    gm.press("n", "n", "Escape")
    gm.press("ArrowRight", "Space", "ArrowRight", "Space")
    expect_maud(gm, "Maud, a figure", (5, 5))


def test_the_arrows_move_a_selected_troop_and_not_the_figure_under_the_cursor(game, gm):
    game.command("add_figure", name="Maud", square=[3, 5])
    game.command("attach", figure="maud", troop="pikes")
    expect_maud(gm, "Maud, a figure with Pikes", (3, 5))
    gm.press("n", "n", "ArrowRight", "Enter")
    gm.expect_troop("Pikes", block(4, 4, 2, 3))
    expect_maud(gm, "Maud, a figure with Pikes", (4, 5))
