"""Forms and tools do what the GM meant, or say why not."""

import pytest
from playwright.sync_api import expect

from tests.browser.game import Game, block
from tests.browser.windows import eventually


def test_damage_is_typed_and_corrected_and_a_half_typed_stat_allows_for_more(game, gm):
    # A corrected error goes, and an emptied box is zero.
    game.command("damage", troop="pikes", amount=5, reason="Fire")
    gm.prompts.get_by_label("Damage on Discipline").fill("3")
    gm.take_damage(3, 5)
    expect(gm.prompts.get_by_role("alert")).to_contain_text("not 3")
    gm.prompts.get_by_label("Damage on Discipline").fill("5")
    expect(gm.prompts.locator(".error")).to_be_empty()
    gm.prompts.get_by_label("Damage on Talent").fill("")
    gm.take_damage(5, 5)
    gm.expect_stats("Pikes", 4, 11, 4)

    gm.select("Pikes")
    gm.card.get_by_label("Discipline").fill("-1")
    game.command("damage", troop="pikes", amount=5, reason="Fire")
    game.command("spread", troop="pikes", discipline=5)
    gm.expect_stats("Pikes", 4, 6, 4)
    gm.press("Enter")
    gm.expect_stats("Pikes", 4, 5, 4)


def test_an_emptied_range_does_not_hold_up_a_melee_troop(gm):
    form = gm.page.locator("#new-troop")
    gm.take_tool("Add troop")
    gm.drag((15, 2), (17, 3))
    form.get_by_label("Name").fill("Ogres")
    form.get_by_label("Attack").select_option("Ranged")
    form.get_by_label("Range", exact=True).fill("")
    form.get_by_label("Attack").select_option("Melee")
    form.get_by_role("button", name="Add troop").click()
    gm.expect_troop("Ogres", block(15, 2, 3, 2))


def test_undo_in_a_label_takes_back_the_typing_and_not_the_map(game, gm):
    game.command("paint", terrain="forest", squares=[[15, 1]])
    expect(gm.page.locator("#ground-forest path").first).to_be_attached()
    gm.take_tool("Map")
    label = gm.page.get_by_label("Label's text")
    label.press_sequentially("M")
    gm.press("Control+z")
    expect(label).to_be_empty()
    assert game.state["terrain"]["forest"] == [[15, 1]]


def test_a_figure_is_renamed_from_its_card(game, gm):
    game.command("add_figure", name="Maud", square=[7, 9], side="blue")
    expect(gm.page.locator("#figures circle")).to_be_attached()
    gm.click((7, 9))
    gm.card.get_by_label("Name").fill("Queen Maud")
    gm.press("Enter")
    expect(gm.card.get_by_role("heading")).to_have_text("Queen Maud")
    assert [(f["name"], f["side"]) for f in game.state["figures"]] == [("Queen Maud", "blue")]


@pytest.mark.parametrize("rules", ["troops", "companies"])
def test_a_troop_arrives_hidden_in_mid_battle(server, windows, rules):
    game = Game(server, windows, rules=rules, troops=[])
    game.command("start")
    gm = game.gm()
    form = gm.page.locator("#new-troop")
    gm.take_tool("Add troop")
    expect(form).to_be_visible()
    gm.drag((8, 2), (9, 3))
    form.get_by_label("Name", exact=True).fill("Assassins")
    form.get_by_label("Side").select_option("The Horde")
    form.get_by_label("Hidden").check()
    form.get_by_role("button", name="Add troop").click()
    eventually(gm.page, lambda: [troop["hidden"] for troop in game.state["troops"]], [True])
    assert server.state(game.keys["sides"]["blue"])["troops"] == []
