from playwright.sync_api import expect

from tests.browser.game import BOWS, CHARGING_PIKES, PIKES, RAIDERS, SKIRMISH, Game

SHEET = {
    "health": 30,
    "stats": [{"name": "Armour", "value": "14"}, {"name": "Morale", "value": "Steady"}],
    "rolls": [{"name": "Spears", "formula": "2d6+1"}],
}
ANY_GAME = SKIRMISH | {
    "rules": "free",
    "troops": [
        {"id": name.lower(), "name": name, "side": side, "squares": sorted(squares), **SHEET} | more
        for name, side, squares, more in (
            ("Pikes", "blue", PIKES, {}),
            ("Bows", "blue", BOWS, {"range": 12, "speed": 4}),
            ("Raiders", "red", RAIDERS, {}),
        )
    ],
}


def test_a_player_moves_any_distance_rolls_and_takes_damage(server, windows):
    game = Game(server, windows, ANY_GAME)
    game.command("start")
    player = game.player("blue")
    player.hold((3, 4), (9, 4))
    expect(player.tip).to_contain_text("Move 6 · meets Raiders")
    player.release()
    player.expect_troop("Pikes", CHARGING_PIKES)
    expect(player.card).to_contain_text("Touching: 3 squares against 3 squares")
    player.card.get_by_role("button", name="Spears").click()
    expect(player.log).to_contain_text("Pikes rolled: Spears")
    expect(player.log).to_contain_text("2d6+1")
    # A phone's numeric keypad has no "d".
    assert player.card.get_by_label("Amount").get_attribute("inputmode") is None
    player.card.get_by_label("Amount").fill("2d1+5")
    player.press("Enter")
    expect(player.card).to_contain_text("Health 23 of 30")
