"""What a screen reader is told."""

import re

from playwright.sync_api import expect

from tests.browser.game import CHARGING_PIKES


def test_the_cursor_is_read_out_and_a_troop_is_described_by_stats_place_and_contact(game):
    watcher = game.watcher()
    latest = watcher.announcer.locator("p").last
    watcher.press("n")
    expect(latest).to_contain_text("Bows, Harrow")
    watcher.press("ArrowUp")
    expect(latest).to_have_text("Column 3, row 9")

    game.move("pikes", CHARGING_PIKES)
    facts = "^Pikes, Harrow, .*4.*16.*4, has moved, 6 squares, columns 10 to 11, rows 5 to 7"
    expect(watcher.troop("Pikes")).to_have_accessible_name(
        re.compile(f"{facts}, touching Raiders$")
    )


def test_moves_and_rolls_are_announced_on_every_screen(game, gm):
    screens = (gm, game.player("red"), game.table())
    game.move("pikes", CHARGING_PIKES)
    dice = {"pikes": [9, 4, 8], "raiders": [2, 7, 6]}
    game.command("fight", troop="pikes", target="raiders", dice=dice)
    for screen in screens:
        expect(screen.announcer).to_have_attribute("aria-live", "polite")
        expect(screen.announcer.locator("p")).to_contain_text(
            [re.compile("Pikes"), re.compile("93.*84.*Raiders took 9")]
        )
