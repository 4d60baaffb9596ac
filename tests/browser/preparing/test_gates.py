"""Making a gate in the Map panel, working it and battering it."""

from playwright.sync_api import expect

from tests.browser.game import Game
from tests.browser.windows import eventually

DOORS = [{"between": [[4, y], [5, y]], "group": 1} for y in (4, 5)]
WALLS = [[[4, y], [5, y]] for y in (1, 2, 3, 6, 7, 8)]


def test_a_gate_is_made_worked_by_its_side_and_broken(server, windows):
    game = Game(server, windows, doors=DOORS, walls=WALLS)
    gm, defender, attacker = game.gm(), game.player("red"), game.player("blue")
    gm.take_tool("Map")
    gm.page.locator("#gates-box summary").click()
    gm.page.get_by_label("Health").fill("2")
    gm.press("Tab")
    expect(attacker.page.locator(".gate")).to_have_text("2")
    gm.page.locator("#gates-box select").select_option("red")
    defender.button("Open the gate").click()
    expect(attacker.page.locator(".gate.open")).to_have_count(1)
    expect(attacker.page.locator("#gates button, #doors .handle")).to_have_count(0)
    defender.button("Close the gate").press("Enter")
    eventually(gm.page, lambda: [door["open"] for door in game.state["doors"]], [False, False])

    game.command("start")
    attacker.click((3, 5))
    expect(attacker.button("Batter")).to_be_visible()
    attacker.button("Batter").click()
    expect(defender.page.locator(".gate.broken")).to_have_text("0")
    expect(defender.page.locator("#log")).to_contain_text("The gate broke open")
    expect(defender.page.locator("#gates button")).to_have_count(0)


def test_a_gate_is_battered_and_never_opened_while_a_troop_at_it_is_selected(server, windows):
    doors = [door | {"health": 50, "side": "red"} for door in DOORS]
    game = Game(server, windows, doors=doors, walls=WALLS)
    game.command("start")
    gm = game.gm()
    lit = gm.page.locator("#gate-targets .target")
    gm.click((3, 5))
    expect(lit).to_have_count(1)
    gm.press("Escape")
    expect(lit).to_have_count(0)

    gm.click((3, 4))
    expect(gm.page.locator("#card .summary .gold")).to_have_text("Batter")
    gate = gm.button("Attack the gate")
    expect(gm.button("Open the gate")).to_have_count(0)
    gate.press("Enter")
    expect(gm.log).to_contain_text("battered the gate")
    expect(lit).to_have_count(0)
    gate.click()
    expect(gm.toast).to_contain_text("already attacked")
    assert all(door["health"] < 50 and not door["open"] for door in game.state["doors"])

    gm.press("Escape")
    gm.button("Open the gate").click()
    expect(gm.page.locator(".gate.open")).to_have_count(1)
