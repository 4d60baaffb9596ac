"""The GM bends the rules from the panel."""

import pytest
from playwright.sync_api import expect

from tests.browser.game import PIKES
from tests.browser.windows import eventually


@pytest.fixture
def gm(gm):
    gm.select("Pikes")
    return gm


def retype(gm, label, text):
    gm.card.get_by_label(label).click()
    gm.page.keyboard.type(text)


def test_a_typed_stat_is_saved_dropped_added_to_or_refused(game, gm):
    retype(gm, "Talent", "6")
    gm.press("Enter")
    gm.expect_stats("Pikes", 6, 16, 4)
    expect(gm.card).to_contain_text("Speed 10")
    expect(gm.card.locator("[data-touched]")).to_have_count(0)
    gm.press("Control+z")
    gm.expect_stats("Pikes", 4, 16, 4)
    expect(gm.card).to_contain_text("Speed 8")

    retype(gm, "Discipline", "99")
    gm.press("Escape")
    retype(gm, "Morale", "7")
    gm.click((15, 13))
    gm.expect_stats("Pikes", 4, 16, 7)

    gm.select("Pikes")
    gm.card.get_by_label("Discipline").fill("+2")
    gm.press("Enter")
    gm.expect_stats("Pikes", 4, 18, 7)
    expect(gm.card.get_by_label("Discipline")).to_have_value("18")
    expect(gm.card.locator("[data-touched]")).to_have_count(0)

    retype(gm, "Talent", "lots")
    gm.press("Enter")
    expect(gm.card.get_by_role("alert").first).to_contain_text("talent", ignore_case=True)
    assert game.troop("Pikes")["talent"] == 4


def test_the_click_that_leaves_a_field_still_presses_its_button(gm):
    gm.unfold("Formation")
    retype(gm, "Talent", "6")
    # The press saves the number, and lasts long enough for a fresh card to arrive.
    gm.button("Wedge").click(delay=500)
    gm.expect_stats("Pikes", 6, 16, 4)
    eventually(gm.page, lambda: gm.squares_of("Pikes") != PIKES, True)


def test_a_modifier_changes_the_dice_until_it_is_removed_and_a_timed_one_lapses(game, gm):
    gm.unfold("Edit, copy or remove")
    gm.button("Modifier to the bonus").click()
    gm.page.keyboard.type("Cover")
    gm.press("Tab")
    gm.page.keyboard.type("+2\n")
    expect(gm.card).to_contain_text("Cover +2")
    gm.hold((3, 5), (9, 5))
    expect(gm.tip).to_contain_text("3d10 + 78 against")
    gm.press("Escape")
    gm.release()

    gm.button("Remove this modifier").click()
    gm.button("Save").click()
    expect(gm.card).not_to_contain_text("Cover +2")
    expect(gm.card.locator("[data-touched]")).to_have_count(0)

    gm.button("Modifier to the bonus").click()
    gm.card.get_by_label("Modifier", exact=True).fill("Speech")
    gm.card.get_by_label("Added to the bonus").fill("+2")
    gm.card.get_by_label("Rounds left").fill("2")
    gm.press("Enter")
    expect(gm.card).to_contain_text("Speech +2 (2 rounds left)")
    game.command("end_round")
    expect(gm.card).to_contain_text("Speech +2 (1 round left)")
    game.command("end_round")
    expect(gm.page.locator("#log")).to_contain_text("Pikes: Speech lapsed")


def test_damage_and_healing_are_logged_with_their_reason(gm):
    def deed(amount, reason, verb):
        expect(gm.card.get_by_label("Amount")).to_be_empty()
        gm.card.get_by_label("Amount").fill(amount)
        gm.card.get_by_label("Reason").fill(reason)
        gm.button(verb).click()
        expect(gm.log).to_contain_text(reason)

    gm.unfold("Damage or heal")
    deed("6", "Fireball", "Damage")
    gm.take_damage(6, 6)
    gm.expect_stats("Pikes", 4, 10, 4)
    deed("4", "Blessing", "Heal")
    gm.expect_stats("Pikes", 4, 14, 4)
