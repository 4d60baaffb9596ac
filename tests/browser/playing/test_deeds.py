"""The GM makes a figure a character, and its player uses it."""

from playwright.sync_api import expect

from tests.browser.game import block
from tests.browser.phone import Phone
from tests.browser.sharing import give
from tests.browser.windows import PHONE, eventually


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
    expect(gm.button("Save")).to_be_in_viewport()
    gm.press("Enter")
    expect(gm.card).to_contain_text("2 of 2 left")

    player = game.player("blue")
    player.hold((7, 9), (8, 9))
    expect(player.tip).to_have_text("Move 1 of 2")
    player.carry((11, 9))
    expect(player.tip).to_have_text("Needs 4 movement, has 2")
    expect(player.page.locator("#ghost")).to_have_class("refused")
    player.release()
    expect(player.page.locator("#ghost > *")).to_have_count(0)
    expect(player.tip).to_have_text("Needs 4 movement, has 2")
    player.press("ArrowRight", "Enter")
    expect(player.card).to_contain_text("Speed 2 (1 spent)")
    player.card.get_by_role("button", name="Fireball").click()
    expect(player.page.locator("#targets .target").first).to_be_attached()
    player.click((11, 4))
    expect(player.card).to_contain_text("1 of 2 left")
    expect(gm.page.locator("#log")).to_contain_text("Maud used Fireball on")


def test_a_phone_shows_a_deeds_targets_and_follows_its_character(game, gm, windows):
    bolt = {"name": "Bolt", "kind": "harm", "amount": "1d4"}
    game.command("add_figure", name="Maud", square=[2, 9], side="blue", deeds=[bolt])
    game.command("attach", figure="maud", troop="bows")
    gm.button("Share").click()
    phone = Phone(windows.open(give(gm, "Ann", "Maud"), PHONE))
    maud, wolves = phone.page.locator("#figures circle"), phone.troop("Wolves")
    expect(wolves).not_to_be_in_viewport()
    game.command("move", troop="bows", squares=sorted(block(22, 13, 2, 2)), override=True)
    expect(wolves).to_be_in_viewport()
    expect(maud).to_be_in_viewport()

    game.command("move", troop="bows", squares=sorted(block(0, 13, 2, 2)), override=True)
    expect(wolves).not_to_be_in_viewport()
    phone.card.get_by_role("button", name="Bolt").tap()
    expect(phone.card.get_by_role("button", name="Bolt on Wolves")).to_have_text("Wolves")
    expect(wolves).to_be_in_viewport(ratio=0.99)
    expect(maud).to_be_in_viewport()
