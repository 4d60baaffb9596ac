"""What the table screen shows beside a map that is not the screen's shape."""

import io

from PIL import Image

from tests.browser.game import Game
from tests.browser.table.test_panels import box_of


def test_a_river_runs_on_to_the_edge_of_the_screen_dimmed(server, windows, pixels):
    river = [[x, y] for x in range(24) for y in (13, 14, 15)]
    game = Game(server, windows, width=24, height=16, terrain={"water": river})
    game.stage(panel=False)
    table = game.table()
    screen = Image.open(io.BytesIO(table.page.screenshot())).convert("RGB")

    def colour(square):
        x, y = table.at(square)
        return screen.resize((1, 1), box=(x - 9, y - 9, x + 9, y + 9)).getpixel((0, 0))

    water, beyond, grass = colour((23, 14)), colour((25, 14)), colour((25, 8))
    assert beyond[2] > beyond[1] > beyond[0]
    assert sum(beyond) < sum(water)
    assert grass[1] > grass[0] > grass[2]


def test_the_screens_buttons_keep_off_the_log(server, windows):
    game = Game(server, windows, width=32, height=18)
    game.command("start")
    table = game.table()
    a, b = box_of(table, "#screen-controls"), box_of(table, "#latest")
    assert any(
        a[start] + a[size] <= b[start] or b[start] + b[size] <= a[start]
        for start, size in (("x", "width"), ("y", "height"))
    )
