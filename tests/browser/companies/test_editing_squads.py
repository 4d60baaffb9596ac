"""Editing a Company changes only what the GM meant to change."""

from playwright.sync_api import expect

from tests.browser.companies.test_building import Builder
from tests.rules.companies.table import captain, squads


def editing(gm, name):
    gm.select(name)
    gm.unfold("Edit, copy or remove")
    return Builder(gm.card.locator("#edit-box form"))


def test_a_stock_profile_replaces_only_anothers_traits_and_for_one_squad_none(game, gm):
    game.command("edit_troop", troop="watch", changes={"range": 60, "slow": True})
    edit = editing(gm, "Mob")
    edit.field("Fearless").check()
    edit.choose("stock profile", "Archers")
    expect(edit.field("Range in yards")).to_have_value("120")
    edit.choose("stock profile", "Elite")
    expect(edit.field("Range in yards")).to_have_value("")
    expect(edit.field("Slow")).not_to_be_checked()
    expect(edit.field("Fearless")).to_be_checked()

    gm.select("Watch")
    expect(edit.field("Slow")).to_be_checked()
    edit.squads.first.get_by_role("combobox").select_option("Militia")
    edit.click("Save")
    expect(gm.log).to_contain_text("squads changed")
    watch = game.troop("Watch")
    assert (watch["range"], watch["slow"], watch["extras"]) == (60, True, False)


def test_a_new_squad_is_fit_even_with_the_name_and_numbers_of_a_lost_one(game, gm):
    game.command("edit_troop", troop="watch", changes={"squads": squads(3), "captain": captain(3)})
    game.command("damage", troop="watch", amount=10, reason="A rockfall")
    gm.expect_stats("Watch", "2 Squads", "10 strong", "10/10 health")
    edit = editing(gm, "Watch")
    edit.click("Add a Squad")
    expect(edit.derived).to_contain_text("15 strong")
    edit.click("Remove this Squad")
    edit.click("Save")
    gm.expect_stats("Watch", "3 Squads", "15 strong", "10/10 health")
    assert game.troop("Watch")["current"]["squads_lost"] == 0
