"""Building units of each kind, and editing one."""

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.game import Game, block


class Builder:
    def __init__(self, form):
        self.form = form
        self.derived = form.locator("[data-derived]")
        self.squads = form.locator("[data-item]")

    def field(self, label):
        return self.form.get_by_label(label, exact=True).locator("visible=true")

    def choose(self, label, option):
        self.form.get_by_role("combobox", name=label).last.select_option(option)

    def click(self, name):
        self.form.get_by_role("button", name=name).last.click()

    def expect_value(self, name, value, how):
        cells = self.derived.locator(f'dt:text-is("{name}") ~ dd')
        expect(cells.nth(0)).to_have_text(str(value))
        expect(cells.nth(1)).to_have_text(how)


@pytest.fixture
def empty(server, windows):
    """The GM's page of a new battle, with the tool for adding in hand."""
    home = windows.open(f"/host/{server.host_key}/")
    home.get_by_role("button", name="New battle").click()
    home.get_by_role("textbox", name="Name", exact=True).fill("Muster")
    home.get_by_role("radio", name="Companies").check()
    home.get_by_role("button", name="Create").click()
    gm = Board(home)
    gm.take_tool("Add troop")
    expect(home.locator("#new-troop")).to_be_visible()
    return gm


def test_a_company_is_built_from_stock_squads_within_its_captains_limits(empty):
    gm, new = empty, Builder(empty.page.locator("#new-troop"))
    gm.click((6, 6))
    gm.page.keyboard.type("Guard")
    new.field("Squad's name").fill("Odo's Own")
    new.choose("stock profile", "Elite")
    new.expect_value("Attack", 8, "every Squad has 8")
    new.click("Add a Squad")
    new.field("Squad's name").last.clear()
    new.choose("stock profile", "Militia")
    new.click("Add a Squad")
    expect(new.field("Squad's name").first).to_have_value("Odo's Own")
    expect(new.field("Squad's name").last).to_have_value("Militia")
    new.expect_value("Attack", 5, "(8 + 4 + 4) ÷ 3")
    new.squads.last.get_by_label("Attack").fill("9")
    new.expect_value("Attack", 7, "(8 + 4 + 9) ÷ 3")
    expect(new.field("Extras")).not_to_be_checked()

    new.click("Add a Squad")
    expect(new.derived).to_contain_text("Raise War to 3 or remove 1")
    new.click("Remove this Squad")
    new.field("Drill").fill("3")
    expect(new.derived).to_contain_text("Lower it to 2, or mark them heroic")
    new.field("Heroic").check()
    new.squads.last.get_by_label("Members").fill("9")
    expect(new.derived).to_contain_text("Squad 3's members must be at most 7")
    new.squads.last.get_by_label("Members").fill("5")
    expect(new.derived).to_contain_text("About 8 squares")
    new.click("Add troop")
    gm.expect_stats("Guard", "3 Squads", "15 strong", "10/10 health")
    assert len(gm.squares_of("Guard")) == 8

    expect(new.field("Name")).to_be_in_viewport()
    new.choose("Kind", "mob")
    new.choose("Kind", "company")
    expect(new.squads).to_have_count(1)
    gm.page.set_viewport_size({"width": 1366, "height": 650})
    new.expect_value("Attack", 6, "every Squad has 6")
    assert new.form.locator(".outcome").bounding_box()["height"] < 170


def test_the_other_kinds_are_built_and_too_many_troops_are_offered_as_a_mob(server, windows):
    gm = Game(server, windows, rules="companies", troops=[]).gm()
    gm.take_tool("Add troop")
    new = Builder(gm.page.locator("#new-troop"))
    expect(new.form).to_be_visible()
    gm.drag((2, 2), (6, 5))
    gm.page.keyboard.type("Legion")
    new.choose("Kind", "oversized")
    new.choose("stock profile", "Archers")
    new.field("People").fill("100")
    new.expect_value("Attack", 7, "profile 6, +1 Drill")
    new.expect_value("Attacks", 10, "100 people ÷ 10, at least 1")
    expect(new.derived).to_contain_text("shoots 60")
    new.click("Add troop")
    gm.expect_stats("Legion", "100 strong", "450/450 health")

    gm.drag((12, 2), (16, 6))
    gm.page.keyboard.type("Rabble")
    new.choose("Side", "The Horde")
    new.choose("stock profile", "Militia")
    new.field("People").fill("101")
    expect(new.derived).to_contain_text("at most 100 troops, not 101")
    new.click("Make them a Mob")
    new.expect_value("Attacks", 4, "101 people ÷ 25, at least 1")
    expect(new.field("Captain")).to_have_count(0)
    new.click("Add troop")
    gm.expect_troop("Rabble", block(12, 2, 5, 5))

    gm.click((9, 12))
    gm.page.keyboard.type("Seren")
    new.choose("Kind", "hero")
    new.choose("stock profile", "Champion")
    new.expect_value("Attacks", 1, "a hero has one")
    new.click("Add troop")
    gm.expect_troop("Seren", {(9, 12)})
    gm.expect_stats("Seren", "27/27 health")


def test_an_edit_survives_and_keeps_the_losses_and_changes_that_come_meanwhile(game, gm):
    gm.select("Reavers")
    gm.unfold("Edit, copy or remove")
    edit = Builder(gm.card.locator("#edit-box form"))
    edit.expect_value("Max health", 10, "every Squad has 10")
    edit.squads.first.get_by_label("Health").fill("30")
    edit.expect_value("Max health", 14, "(30 + 10 + 10 + 10 + 10) ÷ 5")
    game.command("damage", troop="reavers", amount=13, reason="A rockfall")
    edit.expect_value("Max health", 15, "(30 + 10 + 10 + 10) ÷ 4")
    edit.click("Save")
    gm.expect_stats("Reavers", "4 Squads", "20 strong", "12/15 health")
    expect(gm.card.locator("[data-touched]")).to_have_count(0)

    game.command("edit_troop", troop="legion", changes={"hidden": True})
    gm.select("Legion")
    expect(edit.field("Hidden")).to_be_checked()
    edit.choose("Kind", "company")
    game.command("edit_troop", troop="legion", changes={"hidden": False})
    expect(gm.troop("Legion")).not_to_contain_class("hidden")
    edit.expect_value("Attacks", 1, "one for each Squad")
    edit.click("Save")
    gm.expect_stats("Legion", "1 Squad", "5 strong", "12/12 health")
    assert not game.troop("Legion")["hidden"]
