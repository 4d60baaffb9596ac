"""What moves on the table screen, and that nothing does for those who ask for stillness."""

from playwright.sync_api import expect

from tests.browser.game import BOWS, CHARGING_PIKES, block
from tests.browser.windows import eventually

RECORD = """() => {
  window.animated = new Set();
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, timing) {
    if (frames.transform) animated.add(this.classList[0]);
    return animate.call(this, frames, timing);
  };
  document.addEventListener("animationstart", ({ target }) => animated.add(target.classList[0]));
}"""


def recorded(game, *, animated=True):
    table = game.table(animated=animated)
    table.page.evaluate(RECORD)
    devtools = table.page.context.new_cdp_session(table.page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 4})  # The tests wait for each end.
    return table


def moved(table):
    return set(table.page.evaluate("[...animated]")) - {"total", "result", "event"}


def test_a_troop_glides_whole_reshapes_square_by_square_and_clashes_in_a_melee(game):
    table = recorded(game)
    game.move("pikes", CHARGING_PIKES)
    table.expect_troop("Pikes", CHARGING_PIKES)
    assert moved(table) == {"troop"}

    game.move("bows", block(3, 8, 1, 4))
    table.expect_troop("Bows", block(3, 8, 1, 4))
    assert moved(table) == {"troop", "marcher"}
    expect(table.page.locator("#effects > *")).to_have_count(0)
    expect(table.troop("Bows")).to_have_css("opacity", "1")

    table.page.evaluate("animated.clear()")
    game.command("fight", troop="pikes", target="raiders")
    eventually(table.page, lambda: {"spark", "troop"} - moved(table), set())
    expect(table.page.locator("#effects > *")).to_have_count(0)


def test_a_volley_flies_its_dice_land_and_its_damage_floats(game):
    game.command("move", troop="wolves", squares=sorted(block(8, 9, 2, 2)), override=True)
    table = recorded(game)
    game.command("shoot", troop="bows", target="wolves", dice={"bows": [3] * 4, "wolves": [2] * 4})
    eventually(table.page, lambda: moved(table), {"arrow", "die", "floater"})
    expect(table.page.locator("#effects > *")).to_have_count(0)
    assert table.squares_of("Bows") == BOWS


def test_nothing_is_animated_under_reduced_motion(game):
    game.command("move", troop="wolves", squares=sorted(block(8, 9, 2, 2)), override=True)
    table = recorded(game, animated=False)
    game.command("shoot", troop="bows", target="wolves", dice={"bows": [3] * 4, "wolves": [2] * 4})
    expect(table.page.locator("#marks .badge")).to_have_text("−4")
    game.move("pikes", CHARGING_PIKES)
    table.expect_troop("Pikes", CHARGING_PIKES)
    game.move("pikes", block(4, 2, 1, 6))
    table.expect_troop("Pikes", block(4, 2, 1, 6))
    assert table.page.evaluate("[...animated]") == []
