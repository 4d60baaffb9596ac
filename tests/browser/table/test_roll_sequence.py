"""Several fights at a round's end. The table screen's clock is stopped, and wound by hand."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.game import SKIRMISH, Game, block, troop
from tests.browser.windows import eventually

DWELL_MS = 3000
# The page parses a push and queues it in one go.
NOTE_PUSHES = """() => {
  const parse = JSON.parse;
  JSON.parse = (text) => {
    const parsed = parse(text);
    if (parsed?.type === "change") window.latestVersion = parsed.version;
    return parsed;
  };
}"""
LATEST_VERSION = "window.latestVersion"


@pytest.fixture
def game(isolated_game):
    isolated_game.join_two_melees()
    return isolated_game


def stop_the_clock(table):
    table.page.evaluate(NOTE_PUSHES)
    table.page.clock.install(time=0)
    table.page.clock.pause_at(0.5 + table.page.evaluate("Date.now()") / 1000)


@pytest.fixture
def table(game):
    table = game.table()
    stop_the_clock(table)
    return table


def expect_bout(table, count, *names):
    expect(table.page.locator("#roll-caption")).to_have_text(count)
    expect(table.log.locator(".who:visible")).to_have_text(list(names))
    expect(table.page.locator("#troops > .present")).to_have_count(2)
    for name in names:
        expect(table.troop(name)).to_contain_class("present")


def expect_the_result(table, status="Round 2"):
    expect(table.page.locator("#roll-caption")).to_be_empty()
    expect(table.page.locator(".present")).to_have_count(0)
    expect(table.status).to_contain_text(status)


def test_fights_are_shown_in_turn_while_the_gms_board_moves_on_or_are_skipped(game, table, gm):
    expect(gm.page.locator("#who-is-online")).to_contain_text("able screen")
    game.command("end_round")
    expect(gm.status).to_contain_text("Round 2")
    expect_bout(table, "1 of 2", "Pikes", "Raiders")
    table.page.clock.run_for(DWELL_MS)
    expect_bout(table, "2 of 2", "Bows", "Wolves")
    expect(table.status).to_contain_text("Round 1")
    table.page.clock.run_for(DWELL_MS)
    expect_the_result(table)
    expect(table.log.locator(".result:visible")).to_have_count(2)

    game.command("undo")
    expect_the_result(table, "Round 1")
    game.command("end_round")
    expect_bout(table, "1 of 2", "Pikes", "Raiders")
    gm.button("Skip").click()
    expect_the_result(table)
    expect(gm.button("Skip")).to_be_hidden()


def test_undoing_the_rounds_end_stops_the_show_but_undoing_a_later_step_does_not(game, table):
    game.command("end_round")
    expect_bout(table, "1 of 2", "Pikes", "Raiders")
    game.command("undo")
    expect(table.page.locator("body")).to_have_attribute("data-version", str(game.version))
    expect_the_result(table, "Round 1")

    game.command("end_round")
    expect_bout(table, "1 of 2", "Pikes", "Raiders")
    game.command("add_figure", name="Maud", square=[0, 0])
    game.command("undo")
    eventually(table.page, lambda: table.page.evaluate(LATEST_VERSION), game.version)
    table.page.clock.run_for(DWELL_MS)
    expect_bout(table, "2 of 2", "Bows", "Wolves")


@pytest.mark.parametrize("animated", [False, True])
def test_rolls_made_during_the_show_each_have_their_turn(server, new_windows, animated):
    archers = [
        troop(f"Bows{y}", "blue", (3, 12, 3), block(7, y, 2, 1), "ranged") for y in (2, 4, 6)
    ]
    marks = [troop(f"Mark{y}", "red", (3, 900, 3), block(11, y, 2, 1)) for y in (2, 4, 6)]
    fighters = [
        troop(f"{side}{y}", side, (3, 900, 3), block(x, y, 2, 1))
        for y in (12, 14)
        for side, x in (("blue", 19), ("red", 21))
    ]
    sides = [side | {"automatic": True} for side in SKIRMISH["sides"]]
    game = Game(server, new_windows, troops=archers + marks + fighters, sides=sides)
    game.command("start")
    table = game.table(animated=animated)
    stop_the_clock(table)
    game.command("end_round")
    expect(table.page.locator("#roll-caption")).to_have_text("1 of 2")
    for y in (2, 4, 6):
        game.command("shoot", troop=f"bows{y}", target=f"mark{y}")
    eventually(table.page, lambda: table.page.evaluate(LATEST_VERSION), game.version)

    tenths = Counter()
    for _ in range(60):
        table.page.clock.run_for(200)
        tenths.update(2 * re.findall(r"Bows\d", table.log.locator(".who").first.text_content()))
    assert list(tenths) == ["Bows2", "Bows4", "Bows6"]
    assert min(tenths.values()) >= 14
