"""Melees, volleys and their damage."""

from playwright.sync_api import expect

from tests.browser.game import CHARGING_PIKES, RAIDERS


def test_the_marker_names_the_dice_and_rolls_them(game, gm):
    game.move("pikes", CHARGING_PIKES)
    gm.markers.hover()
    expect(gm.tip).to_contain_text("Pikes 3d10 + 72 against Raiders 3d10 + 69")
    gm.markers.click()
    expect(gm.log.locator(".die")).to_have_count(6)
    faces = [int(face) for face in gm.log.locator(".die").all_text_contents()]
    totals = [str(sum(faces[:3]) + 72), str(sum(faces[3:]) + 69)]
    expect(gm.log.locator(".total")).to_have_text(totals)
    expect(gm.log.locator(".rule")).not_to_be_empty()
    expect(gm.markers).to_have_count(0)
    expect(gm.tip).to_have_count(0)


def test_archers_light_up_what_is_in_range_and_shoot_once(game):
    harrow = game.player("blue")
    harrow.select("Bows")
    assert harrow.covered_by("#targets path") == RAIDERS
    harrow.carry((11, 4))
    expect(harrow.tip).to_contain_text("4d10 + 72 against Raiders, 6d10 + 138")
    harrow.click((11, 4))
    expect(harrow.log.locator(".die")).to_have_count(10)
    expect(harrow.page.locator("#targets path")).to_have_count(0)
    harrow.click((11, 4))
    harrow.expect_selected("Raiders")


def test_a_spread_must_place_all_the_damage(game):
    game.command("damage", troop="raiders", amount=5, reason="Rockfall")
    horde = game.player("red")
    horde.button("Less on discipline").click()
    horde.take_damage(4, 5)
    expect(horde.prompts.get_by_role("alert")).to_contain_text("5")
    horde.button("More on talent").click()
    expect(horde.prompts).to_contain_text("Speed 9 → 8")
    horde.button("Suggest").click()
    expect(horde.prompts).to_contain_text("Speed 9 → 9")
    horde.take_damage(5, 5)
    horde.expect_stats("Raiders", 4, 9, 5)


def test_end_round_ignores_a_second_press_fights_what_is_left_and_checks_real_dice(game, gm):
    gm.button("End round").evaluate("button => { button.click(); button.click(); }")
    expect(gm.status).to_contain_text("Round 2")
    gm.button("End turn").click()
    expect(gm.log).to_contain_text("finished the turn")
    assert game.state["round"] == 2

    game.command("undo")
    game.move("pikes", CHARGING_PIKES)
    gm.expect_troop("Pikes", CHARGING_PIKES)
    gm.switch_on("Real dice")
    gm.button("End round").click()
    gm.roll(Pikes="9 4", Raiders="2 7 6")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Type 3 dice for Pikes")
    gm.roll(Pikes="9 4 0")
    expect(gm.dialog).to_be_hidden()
    expect(gm.log.locator(".total")).to_have_text(["95", "84"])
    expect(gm.status).to_contain_text("Round 3")
    gm.take_damage(11, 11)
    gm.expect_stats("Raiders", 4, 3, 5)
