"""Suggest, standing orders and Play this side."""

from playwright.sync_api import expect

from tests.benchmarks.armies import MOVER, battle_of
from tests.browser.game import BOWS, PIKES, Game
from tests.browser.windows import eventually

# Longer pauses between orders, so that a slow machine still finds Skip on the screen.
# They are known by their lengths, which are `COMMANDERS_MS` in live/updates.js.
DAWDLE = """() => {
  const [wait, pauses] = [window.setTimeout, (window.pauses = [])];
  document.addEventListener("battle:skip", () => pauses.push("skip"));
  window.setTimeout = (then, ms) => {
    if (![550, 1200].includes(ms)) return wait(then, ms);
    pauses.push("pause");
    return wait(then, 2000);
  };
}"""
COUNT_SHOWN = """() => {
  window.shown = 0;
  document.addEventListener("battle:changed", () => window.shown++);
}"""


def test_y_makes_a_suggested_move_and_a_troop_is_told_to_hold_and_then_to_guard(game):
    _, answer = game.server.call(f"/b/{game.keys['gm']}/suggest/?troop=pikes", game.keys["gm"])
    squares = {(x, y) for x, y in answer["squares"]}
    harrow = game.player("blue")
    harrow.select("Pikes")
    harrow.press("b")
    harrow.expect_ghost(squares)
    assert game.version == 1
    harrow.press("y")
    harrow.expect_troop("Pikes", squares)
    harrow.expect_ghost(set())

    game.command("undo")
    harrow.expect_troop("Pikes", PIKES)
    harrow.unfold("Orders")
    harrow.button("Hold").click()
    expect(harrow.button("Hold")).to_have_attribute("aria-pressed", "true")
    harrow.press("b")
    expect(harrow.coach).to_contain_text("the order is to hold")
    harrow.button("Guard").click()
    harrow.button("Choose the place to guard").click()
    harrow.click((7, 2))
    eventually(harrow.page, lambda: game.troop("Pikes")["post"], [7, 2])
    harrow.expect_troop("Pikes", PIKES)


def test_the_commanders_orders_can_be_skipped_and_undone_at_once(game):
    gm = game.gm(animated=True)
    gm.page.evaluate(DAWDLE)
    gm.button("Play this side").click()
    expect(gm.page.locator("#showing")).to_contain_text("The commander is giving its orders")
    gm.button("Skip").click()
    expect(gm.page.locator("#showing")).to_be_hidden()
    expect(gm.page.locator("body")).to_have_attribute("data-version", str(game.version))
    assert gm.page.evaluate("pauses")[-2:] == ["pause", "skip"]
    assert gm.squares_of("Pikes") != PIKES
    gm.button("Undo").click()
    gm.expect_troop("Pikes", PIKES)
    gm.expect_troop("Bows", BOWS)
    expect(gm.log.locator(".entry:not(.undone)")).to_have_count(1)


def test_undoing_a_long_run_fetches_a_whole_view_instead_of_showing_each_order(server, windows):
    game = Game(server, windows, battle_of(80, 100))
    game.command("start")
    gm = game.gm(animated=True)
    start = gm.squares_of(MOVER.title())
    gm.page.evaluate(DAWDLE)
    gm.page.evaluate(COUNT_SHOWN)
    game.command("delegate", side="blue")
    undo_version = game.version + 1
    gm.button("Undo").click()
    expect(gm.page.locator("body")).to_have_attribute("data-version", str(undo_version))
    gm.expect_troop(MOVER.title(), start)
    assert gm.page.evaluate("shown") < game.version / 2
