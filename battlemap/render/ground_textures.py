"""The marks in the ground's repeating patterns. They are scattered by a fixed seed."""

from collections.abc import Iterator
from functools import cache
from math import cos, hypot, remainder, sin, tau
from random import Random
from typing import Any

from battlemap.render.outline import UNIT, Point

MEADOW, CRAGS = (1300, 1100), (730, 610)
"""The sizes of the patterns of open ground and of rock."""
BOULDER_SHAPES = 5
CROWNS = {"leafy": (9, 0.86, 1.16), "conifer": (11, 0.62, 0), "palm": (7, 0.16, 1.05)}
"""A crown's lobes, and how far out the notch between two, and a lobe's curve, reach."""


@cache
def textures(crown: str) -> dict[str, Any]:
    random = Random(7)
    return {
        "patches": list(_patches(random)),
        "tufts": _scatter(random, 7, 5, 0.55, "l-5-11m10 11v-16m5 16l6-11"),
        "flowers": _scatter(random, 7, 5, 0.2, "h1m12 7h1m-17 6h1"),
        "scrub": _scatter(random, 6, 6, 0.6, "l-7-10m9 10l-1-16m4 16l7-12", cell=50),
        "stones": _scatter(random, 6, 6, 0.5, "l3-8 9-2 6 6-3 7-10 1z", cell=50),
        "pebbles": _scatter(random, 6, 6, 0.6, "h4m9 9h1", cell=50),
        "glints": _scatter(random, 3, 3, 0.8, "q7-6 14 0t14 0"),
        "waves": _scatter(random, 5, 4, 0.6, "q8-8 16 0t16 0m-22 12q6-5 12 0"),
        "crown": _crown(random, *CROWNS[crown]),
        "woods": [list(_trees(random)) for _ in range(4)],
        "boulders": [_boulder(random) for _ in range(BOULDER_SHAPES)],
        "crags": list(_crags(random)),
    }


def _scatter(
    random: Random, columns: int, rows: int, share: float, mark: str, cell: int = UNIT
) -> str:
    """The mark, somewhere inside each of a share of the cells."""
    places = (
        (cell * (x + random.uniform(0.2, 0.62)), cell * (y + random.uniform(0.35, 0.75)))
        for y in range(rows)
        for x in range(columns)
        if random.random() < share
    )
    return "".join(f"M{x:.0f} {y:.0f}{mark}" for x, y in places)


def _patches(random: Random) -> Iterator[tuple[int, int, int, str]]:
    """Lighter and darker ground."""
    width, height = MEADOW
    for number in range(9):
        x = round((number % 3 + random.random()) * width / 3)
        y = round((number // 3 + random.random()) * height / 3)
        radius = round(random.uniform(220, 400))
        for at_x, at_y in _wrapped(x, y, radius, MEADOW):
            yield at_x, at_y, radius, "light" if number % 2 else "dark"


def _wrapped(x: int, y: int, radius: int, size: Point) -> Iterator[Point]:
    """Where to draw a mark, so that what crosses the pattern's edge comes in opposite."""
    width, height = size
    for at_x in x - width, x, x + width:
        for at_y in y - height, y, y + height:
            if -radius < at_x < width + radius and -radius < at_y < height + radius:
                yield at_x, at_y


def _polar(turns: float, radius: float) -> Point:
    return round(radius * cos(turns * tau)), round(radius * sin(turns * tau))


def _crown(random: Random, lobes: int, notch: float, curve: float) -> str:
    steps = ["M{} {}".format(*_polar(0, 56 * notch))]
    for lobe in range(lobes):
        size, end = 56 * random.uniform(0.92, 1.08), _polar((lobe + 1) / lobes, 56 * notch)
        if curve:
            left, right = (
                _polar((lobe + at) / lobes, size * (curve + 0.9 - notch)) for at in (0.15, 0.85)
            )
            steps.append("C{} {} {} {} {} {}".format(*left, *right, *end))
        else:
            steps.append("L{} {} {} {}".format(*_polar((lobe + 0.5) / lobes, size * 1.15), *end))
    return "".join(steps) + "z"


def _trees(random: Random) -> Iterator[tuple[int, int, str, int]]:
    """The place, scale and shade of the trees in nine cells, each two squares a side."""
    for cell in range(9):
        x, y, turn = (cell % 3 * 2 + 1) * UNIT, (cell // 3 * 2 + 1) * UNIT, random.random()
        # A sapling on one side of the square, and a grown tree toward the other.
        for away, scale in (42, random.uniform(0.42, 0.6)), (-17, random.uniform(0.74, 1.1)):
            dx, dy = _polar(turn, away)
            yield x + dx, y + dy, f"{scale:.2f}", int(random.random() * 3)


def _boulder(random: Random) -> dict[str, str]:
    """A boulder's outline, its side in shade, and its lit top."""
    turn = random.uniform(-0.16, -0.04)
    spokes = [
        (turn + (n + random.uniform(-0.3, 0.3)) / 7, random.uniform(36, 60)) for n in range(7)
    ]
    rim = [_polar(*spoke) for spoke in spokes]
    top = [(x - 7, y - 9) for x, y in (_polar(a, r * random.uniform(0.3, 0.7)) for a, r in spokes)]
    parts = {"whole": rim, "shade": rim[:4] + top[3::-1], "top": top}
    return {
        name: "M" + " ".join(f"{x} {y}" for x, y in shape) + "z" for name, shape in parts.items()
    }


def _crags(random: Random) -> Iterator[tuple[int, int, str, int]]:
    """The place, scale and shape of boulders of many sizes, heaped without regard to the grid."""
    width, height = CRAGS
    placed: list[tuple[int, int, int]] = []
    for radius in range(92, 17, -1):
        for _ in range(6):
            x, y = random.randrange(width), random.randrange(height)
            if all(
                hypot(remainder(x - a, width), remainder(y - b, height)) > 0.8 * (radius + other)
                for a, b, other in placed
            ):
                placed.append((x, y, radius))
                break
    for number, (x, y, radius) in enumerate(reversed(placed)):
        for at_x, at_y in _wrapped(x, y, radius * 5 // 4, CRAGS):
            yield at_x, at_y, f"{radius / 50:.1f}", number % BOULDER_SHAPES
