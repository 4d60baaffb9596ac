"""Attacks, morale and the order of play."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.game import block


def up(board):
    return board.page.locator("#strip [aria-current]")


def expect_shares(board, **shares):
    for name, attacks in shares.items():
        expect(board.card.get_by_label(f"Attacks on {name}")).to_have_value(str(attacks))
        expect(board.page.locator(f"[data-share-of={name.lower()}]")).to_have_text(str(attacks))


def test_a_company_loses_squads_fails_its_valor_routs_and_rallies(game, gm):
    player, table = game.player("red"), game.table()
    everyone = (gm, player, table)

    def expect_reavers(numbers, *, routing):
        for board in everyone:
            reavers = board.troop("Reavers")
            expect(reavers).to_have_attribute("aria-label", re.compile(",? ".join(numbers.split())))
            expect(reavers.and_(board.page.locator(".routing"))).to_have_count(int(routing))

    def expect_logged(*texts):
        for board in everyone:
            for text in texts:
                expect(board.log).to_contain_text(text)

    gm.switch_on("Real dice")
    gm.select("Watch")
    gm.click((8, 4))
    gm.roll(Watch="7 8 9 10 7 2")
    expect_logged("21 damage to Reavers", "3 × (5 + 4 extra − 2 soak)", "10 casualties (2 Squads)")
    expect(table.log.locator(".die.worth-1")).to_have_text(["7", "8", "9", "7"])
    expect(table.log.locator(".die.worth-2")).to_have_text(["10"])
    expect_reavers("3 Squads 15 strong 9/10 health", routing=False)

    why = "2 Squads lost, +2 for the second this Turn"
    player.select("Reavers")
    expect(player.card).to_contain_text(f"difficulty 4: {why}")
    expect(table.status).to_contain_text("1 Valor check at the Turn's end")
    gm.button("End the Turn").click()
    gm.roll(Reavers="7 2 3 4")
    expect_logged(f"Difficulty 4: {why}", "Reavers routed")
    expect_reavers("3 Squads 15 strong", routing=True)

    gm.page.locator("#strip").get_by_role("button", name="Reavers").click()
    expect(gm.card).to_contain_text("no order but a rally")
    gm.button("Rally: 8 dice, difficulty 4").click()
    gm.roll(Reavers="7 7 7 7 7 2 2 2")
    expect_logged("Reavers rallied", "5 people scattered")
    expect_reavers("2 Squads 10 strong", routing=False)


@pytest.mark.parametrize("device", ["player", "phone"])
def test_a_player_follows_the_strip_shares_attacks_and_is_done(game, device):
    player = getattr(game, device)("blue")
    slots = player.page.locator("#strip li")
    expect(slots).to_contain_text(["Hero", "Watch", "Reavers", "Legion", "Mob"])
    expect(up(player)).to_contain_text("Hero")
    player.expect_selected("Hero")
    player.button("Done").click()
    expect(up(player)).to_contain_text("Watch")
    player.expect_selected("Watch")

    player.drag((5, 4), (5, 5))
    player.expect_troop("Watch", block(4, 4, 3, 3))
    expect_shares(player, Reavers=0, Mob=0)
    player.click((7, 4))
    expect_shares(player, Reavers=3, Mob=0)
    player.click((5, 7))
    expect_shares(player, Reavers=2, Mob=1)
    expect(player.button("Attack with 3 of 3")).to_be_in_viewport()
    player.button("Attack with 3 of 3").click()
    expect(player.log).to_contain_text("Watch attacked Reavers and Mob")
    expect(player.card).to_contain_text("already attacked")

    player.button("Done").click()
    expect(up(player)).to_contain_text("Reavers")
    expect(slots.locator(".done")).to_contain_text(["Hero", "Watch"])
    expect(player.button("Done")).to_have_count(0)
    player.expect_selected()
    game.command("end_turn")
    game.command("end_turn")
    expect(up(player)).to_contain_text("Mob")
    expect(up(player)).to_be_in_viewport(ratio=0.95)


def test_shares_give_way_when_targets_change_and_pass_on_when_they_cannot_reach_a_hero(game, gm):
    game.move("watch", block(4, 4, 3, 3))
    gm.expect_troop("Watch", block(4, 4, 3, 3))
    gm.select("Watch")
    gm.click((5, 8))
    expect_shares(gm, Reavers=0, Mob=3)
    moves = [("mob", block(0, 10, 4, 3)), ("legion", block(4, 7, 4, 4))]
    commands = [
        {"type": "move", "troop": troop, "squares": sorted(squares), "override": True}
        for troop, squares in moves
    ]
    game.command("batch", commands=commands)
    expect_shares(gm, Reavers=0, Legion=0)

    game.move("hero", {(10, 5)})
    gm.expect_troop("Hero", {(10, 5)})
    gm.page.locator("#strip").get_by_role("button", name="Reavers").click()
    expect_shares(gm, Hero=0, Watch=0)
    gm.click((10, 5))
    gm.click((10, 5))
    gm.click((5, 4))
    expect_shares(gm, Hero=1, Watch=4)
    gm.card.get_by_label("Ignore the limits").check()
    gm.button("More on Hero").click()
    expect_shares(gm, Hero=2, Watch=3)
    gm.button("Attack with 5 of 5").click()
    expect(gm.log).to_contain_text("Reavers attacked Watch and Hero")


def test_under_fast_rules_declared_attacks_are_rolled_together(unstarted):
    game = unstarted
    gm, player = game.gm(), game.player("red")
    gm.button("Settings").click()
    gm.dialog.get_by_label("Fast Rules").first.check()
    gm.button("Save").click()
    gm.expect_stats("Hero", "1/1 health")
    gm.button("Start battle").click()
    expect(gm.status).to_contain_text("to declare")
    expect(player.status).to_contain_text("to declare")

    expect(player.page.locator("#strip li")).to_have_count(5)
    map_before = player.page.locator("#map-area").bounding_box()

    gm.switch_on("Real dice")
    gm.select("Watch")
    gm.click((8, 4))
    gm.roll(Watch="7 7 7 7 7 7")
    player.select("Reavers")
    player.click((5, 4))
    gm.button("Roll for me").click()
    for board in (gm, player):
        declared = board.page.locator("#strip li")
        expect(declared).to_contain_text(["3 attacks on Reavers", "5 attacks on Watch"])
    assert player.page.locator("#map-area").bounding_box() == map_before
    expect(gm.log.locator(".die")).to_have_count(0)
    assert game.troop("Reavers")["current"]["people"] == 25
    player.button("Done").click()

    gm.switch_off("Real dice")
    gm.button("End the Turn").click()
    step = player.log.locator(".entry").first
    expect(step).to_contain_text("Watch attacked Reavers")
    expect(step).to_contain_text("Reavers attacked Watch")
    player.expect_troop("Reavers", set())
    expect(player.page.locator("#strip")).not_to_contain_text("attacks on")
