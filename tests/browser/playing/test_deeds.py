"""The GM makes a figure a character, and its player uses it."""

from playwright.sync_api import expect

from tests.browser.windows import eventually


def test_the_gm_gives_a_figure_a_deed_and_its_side_uses_it_on_a_lit_troop(game, gm):
    game.command("add_figure", name="Maud", square=[7, 9], side="blue")
    eventually(gm.page, lambda: gm.covered_by("#figures circle"), {(7, 9)})
    gm.click((7, 9))
    gm.unfold("Bonus, speed, hiding and deeds")
    gm.card.get_by_label("Speed").fill("2")
    gm.button("Deed").click()
    rounds, kind = gm.card.get_by_label("Rounds it lasts"), gm.card.get_by_label("Kind")
    kind.select_option("boost")
    expect(rounds).to_be_visible()
    kind.select_option("harm")
    expect(rounds).to_be_hidden()
    for label, text in (("Deed", "Fireball"), ("Amount", "2d6"), ("Uses", "2")):
        gm.card.get_by_role("textbox", name=label).fill(text)
    gm.press("Enter")
    expect(gm.card).to_contain_text("2 of 2 left")

    player = game.player("blue")
    player.drag((7, 9), (11, 9))
    expect(player.tip).to_have_text("Needs 4 movement, has 2")
    player.press("ArrowRight", "Enter")
    expect(player.card).to_contain_text("Speed 2 (1 spent)")
    player.card.get_by_role("button", name="Fireball").click()
    expect(player.page.locator("#targets .target").first).to_be_attached()
    player.click((11, 4))
    expect(player.card).to_contain_text("1 of 2 left")
    expect(gm.page.locator("#log")).to_contain_text("Maud used Fireball on")
