"""Where the panels float. The map here has the screen's shape, so it leaves them no margin."""

import pytest
from playwright.sync_api import expect

from tests.browser.game import Game, block, troop
from tests.browser.table.views import expect_shown
from tests.browser.windows import eventually

COVERED = """(selector) => {
  const panel = document.querySelector(selector).getBoundingClientRect();
  return [...document.querySelectorAll("#troops > [data-troop]")].filter((troop) => {
    const box = troop.querySelector(".body").getBoundingClientRect();
    return box.left < panel.right && panel.left < box.right
      && box.top < panel.bottom && panel.top < box.bottom;
  }).map((troop) => troop.dataset.troop);
}"""
PANELS = ("#status", "#latest")
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


@pytest.fixture
def game(server, windows):
    game = Game(server, windows, width=32, height=18)
    game.command("start")
    game.command(
        "shoot", troop="bows", target="raiders", dice={"bows": [1] * 4, "raiders": [9] * 6}
    )
    return game


def box_of(table, selector):
    expect(table.page.locator(selector)).to_be_visible()
    return table.page.locator(selector).bounding_box()


def covered(table, selector):
    box_of(table, selector)
    return table.page.evaluate(COVERED, selector)


def put(game, table, name, squares):
    game.command("move", troop=name.lower(), squares=sorted(squares), override=True)
    table.expect_troop(name, squares)
    table.page.evaluate(NEXT_FRAME)


def test_the_map_fills_the_screen_and_a_panel_moves_off_a_troop_without_hopping_back(game):
    table = game.table()
    assert table.at((-0.5, -0.5)) == pytest.approx([0, 0], abs=0.5)
    assert table.at((31.5, 17.5)) == pytest.approx([1280, 720], abs=0.5)

    before = box_of(table, "#status")
    put(game, table, "Wolves", block(15, 0, 2, 2))
    assert covered(table, "#status") == []
    moved = box_of(table, "#status")
    assert moved != before

    put(game, table, "Wolves", block(15, 9, 2, 2))
    assert box_of(table, "#status") == moved


def test_a_panel_also_leaves_a_troop_that_is_not_acting(game):
    game.command("edit_troop", troop="wolves", changes={"hidden": True})
    game.command("move", troop="wolves", squares=sorted(block(15, 0, 2, 2)), override=True)
    table = game.table()
    before = box_of(table, "#status")
    game.command("edit_troop", troop="wolves", changes={"hidden": False})
    eventually(table.page, lambda: box_of(table, "#status") == before, False)
    assert covered(table, "#status") == []


def test_with_troops_along_every_edge_those_that_act_are_never_covered(server, windows):
    ring = [block(x, y, 4, 1) for x in range(0, 32, 4) for y in (0, 17)]
    ring += [block(x, y, 1, 4) for x in (0, 31) for y in range(1, 17, 4)]
    crowd = [troop(f"T{n}", "red", (3, 9, 3), squares) for n, squares in enumerate(ring)]
    runner = troop("Runner", "blue", (3, 9, 3), block(15, 9, 2, 1))
    game = Game(server, windows, width=32, height=18, troops=[*crowd, runner])
    game.command("start")
    table = game.table()
    for _ in range(3):
        box = box_of(table, "#status")
        x, y = (box["x"] + box["width"] / 2) // 40, (box["y"] + box["height"] / 2) // 40
        under_it = block(min(max(int(x), 1), 29), min(max(int(y), 1), 16), 2, 1)
        put(game, table, "Runner", under_it)
        assert box_of(table, "#status") != box
        assert all("runner" not in covered(table, panel) for panel in PANELS)


def test_a_margin_beside_the_map_holds_the_panels(game):
    game.command("resize_map", width=24, height=16)
    game.command("move", troop="wolves", squares=sorted(block(22, 0, 2, 2)), override=True)
    table = game.table()
    assert table.at((-0.5, -0.5)) == pytest.approx([0, 0], abs=0.5)
    edge = table.at((23.5, 0))[0]
    assert all(box_of(table, panel)["x"] >= edge for panel in PANELS)


def test_the_panels_turn_with_the_view(game):
    table = game.table()

    def round_lies_from_name():
        (x, y), (to_x, to_y) = (
            (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            for box in (box_of(table, "#status h1"), box_of(table, "#status .round"))
        )
        return [(step > 5) - (step < -5) for step in (to_x - x, to_y - y)]

    for rotation, direction in {90: [0, 1], 180: [-1, 0], 270: [0, -1], 0: [1, 0]}.items():
        game.stage(rotation=rotation)
        eventually(table.page, round_lies_from_name, direction)
        expect_shown(table, {(0, 0), (31, 17)})
        for panel in PANELS:
            expect(table.page.locator(panel)).to_be_in_viewport(ratio=0.99)
            assert covered(table, panel) == []
