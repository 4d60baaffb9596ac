"""The Dice tool, and Real dice for players."""

from playwright.sync_api import expect

from tests.browser.game import CHARGING_PIKES


def test_the_gm_rolls_a_formula_and_deals_its_total_once(game, gm):
    table, formula = game.table(), gm.page.get_by_label("Formula", exact=True)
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
    gm.button("Damage 3").click()
    expect(gm.log).to_contain_text("Raiders struck for 3")
    expect(gm.button("Damage 3")).to_be_disabled()
    assert [game.troop(name)["owed"] for name in ("Pikes", "Raiders")] == [3, 3]
    gm.page.locator("#undo").click()
    expect(gm.button("Damage 3")).to_be_enabled()
    assert [game.troop(name)["owed"] for name in ("Pikes", "Raiders")] == [0, 0]

    gm.page.reload()
    gm.take_tool("Dice")
    gm.button("4d1kh3").click()
    expect(gm.log.locator(".formula")).to_have_count(2)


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
