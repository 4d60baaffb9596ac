"""The Dice tool, and Real dice for players."""

from playwright.sync_api import expect

from tests.browser.game import CHARGING_PIKES
from tests.browser.windows import eventually


def test_the_gm_rolls_a_formula_and_deals_its_total_once(game, gm):
    table, formula = game.table(), gm.page.get_by_label("Formula", exact=True)
    gm.click(min(gm.squares_of("Bows")))
    gm.press("w")
    expect(formula).to_be_focused()
    formula.fill("500d6")
    gm.press("Enter")
    expect(gm.page.locator("#dice-error")).to_contain_text("the most is 100")
    expect(formula).to_have_value("500d6")
    formula.fill("4d1kh3")
    gm.press("Enter")
    expect(table.log.locator(".die:not(.uncounted)")).to_have_count(3)

    for troop in ("Pikes", "Raiders"):
        gm.click(min(gm.squares_of(troop)))
    expect(targets := gm.page.locator("#apply-to")).to_have_text("To Pikes, Raiders")
    gm.button("Damage 3").click()
    expect(gm.log).to_contain_text("Raiders struck for 3")
    expect(gm.button("Damage 3")).to_be_disabled()
    assert [game.troop(name)["owed"] for name in ("Pikes", "Raiders")] == [3, 3]
    gm.page.locator("#undo").click()
    expect(gm.button("Damage 3")).to_be_enabled()
    assert [game.troop(name)["owed"] for name in ("Pikes", "Raiders")] == [0, 0]
    gm.click(min(gm.squares_of("Bows")))
    expect(targets).to_have_text("To Bows")
    game.command("edit_troop", troop="bows", changes={"name": "Bows, left wing"})
    expect(targets).to_have_text("To Bows, left wing")

    gm.page.reload()
    gm.take_tool("Dice")
    gm.button("4d1kh3").click()
    expect(gm.log.locator(".formula")).to_have_count(2)
    formula.fill("d1-3")
    formula.press("Enter")
    expect(targets).to_have_text("A total below 1 does nothing.")
    expect(gm.button("Damage -2")).to_be_disabled()


def test_a_players_fight_waits_through_reloads_for_the_defenders_dice(game, gm):
    game.move("pikes", CHARGING_PIKES)
    gm.switch_on("Real dice")
    with gm.page.expect_response(lambda answer: '"own"' in (answer.request.post_data or "")):
        gm.page.get_by_label("Who types").select_option("own")
    player = game.player("blue")
    player.select("Pikes")
    player.card.get_by_role("button", name="Fight").click()
    player.roll(Pikes="9 4 8")
    expect(gm.button("Decline")).to_be_visible()
    for board in (gm, player):
        board.page.reload()
    expect(player.button("Withdraw")).to_be_visible()

    gm.button("Type the dice").click()
    gm.roll(Raiders="2 7 6")

    expect(player.log).to_contain_text("Raiders took 9")
    expect(player.button("Withdraw")).to_be_hidden()
    expect(gm.button("Decline")).to_be_hidden()


def test_a_roll_made_before_the_last_has_landed_counts_and_only_good_ones_are_kept(game, gm):
    held, formula = [], gm.page.get_by_label("Formula", exact=True)
    gm.take_tool("Dice")
    gm.page.route("**/commands", lambda route: held.append(route), times=1)
    for text in ("2D1 + 3", "2D1 + 3", "2w6", "3d1"):
        formula.fill(text)
        gm.press("Enter")
    eventually(gm.page, lambda: len(held), 1)
    held[0].continue_()
    expect(gm.page.locator("#recent-formulas button")).to_have_text(["3d1", "2d1+3"])
    expect(gm.log.locator(".formula")).to_have_count(2)
