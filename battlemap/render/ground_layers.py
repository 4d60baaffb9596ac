"""Which squares each named shape of the ground covers. The templates say how it is painted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, get_args

from battlemap.render.ground_blocks import Rows, continued, paths_of, rows_of
from battlemap.render.ground_curves import Curve
from battlemap.render.ground_shapes import (
    Lines,
    RoofSlope,
    TreeCells,
    exact_squares,
    rounded_squares,
)
from battlemap.render.outline import UNIT
from rules.grid.field import MAX_HEIGHT, Field, TerrainKind
from rules.grid.squares import Edge, Square, neighbours

Style = Literal["country", "plain", "marking", "none"]
Paths = Iterable[tuple[str, str]]
"""The name and path of each piece of a shape."""

CURVES: dict[TerrainKind, Curve] = {
    "rough": Curve(inset=10, wobble=7),
    "forest": Curve(inset=8, wobble=5),
    "rock": Curve(inset=6, wobble=7),
    "road": Curve(inset=30, wobble=1, joins_diagonals=True),
    "shallows": Curve(inset=20, wobble=3, joins_diagonals=True),
    "water": Curve(inset=29, wobble=3, joins_diagonals=True),
}
HILL, CONTOUR = Curve(wobble=3), Curve(wobble=3, is_filled=False)
SQUARE_CORNERED: tuple[TerrainKind, ...] = ("crops", "bridge", "building")
WET = ("water", "shallows")
BRIDGE_REACH = 5
"""How far along a bridge a square looks, to tell which way the bridge runs."""
LEAF = (16, 50)
"""How far an open door's leaf reaches along its doorway, and out from it."""
LEAVES_BLOCK = 4


def style_of(field: Field) -> Style:
    if field.backdrop:
        return "marking" if field.mark_terrain else "none"
    return "plain" if field.theme == "parchment" else "country"


def shapes_of(field: Field) -> dict[str, Paths]:
    """Every shape of the field's style, even those with no pieces."""
    style = style_of(field)
    if style == "none":
        return _barriers(field)
    terrain = _country(field) if style == "country" else _plain(field, style)
    return terrain | _hills(field) | _barriers(field)


def _rows(field: Field, squares: Iterable[Square], kind: TerrainKind | None = None) -> Rows:
    """All but buildings run on past the map's edges."""
    rows = rows_of(squares, field.height)
    return rows if kind == "building" else continued(rows, field.width)


def _swapped_rows(field: Field, squares: Iterable[Square]) -> Rows:
    return rows_of(((y, x) for x, y in squares), field.width)


def _squares(field: Field, *kinds: TerrainKind) -> list[Square]:
    return [square for kind in kinds for square in field.terrain.get(kind, ())]


def _plain(field: Field, style: Style) -> dict[str, Paths]:
    shapes: dict[str, Paths] = {}
    for kind in get_args(TerrainKind):
        is_exact = style == "marking" or kind in SQUARE_CORNERED
        # Shallows are drawn under the deep water too, so that a river has one pair of banks.
        kinds = WET if kind == "shallows" and not is_exact else (kind,)
        draw = exact_squares if is_exact else rounded_squares
        shapes[kind] = paths_of(_rows(field, _squares(field, *kinds), kind), draw)
    return shapes


def _country(field: Field) -> dict[str, Paths]:
    kind_at, crossings = field.kinds.get, _crossings(field)
    fords = [
        square
        for square in _squares(field, "shallows")
        if any(kind_at(next_to) == "road" for next_to in neighbours(square))
    ]
    covered = {kind: _squares(field, kind) for kind in CURVES}
    covered["road"] += [*crossings, *fords]
    covered["water"] += (s for s, crossing in crossings.items() if "water" in crossing.beside)
    covered["shallows"] += covered["water"]
    covered["shallows"] += (s for s, way in crossings.items() if "shallows" in way.beside)
    covered |= {kind: _squares(field, kind) for kind in SQUARE_CORNERED}
    rows = {kind: _rows(field, squares, kind) for kind, squares in covered.items()}
    shapes: dict[str, Paths] = {
        kind: paths_of(rows[kind], CURVES.get(kind, exact_squares)) for kind in rows
    }
    for number in range(4):
        shapes[f"trees{number}"] = paths_of(rows["forest"], TreeCells(number % 2, number // 2))
    swapped = _swapped_rows(field, covered["building"])
    for number, name in enumerate(("north", "south", "west", "east")):
        slope = RoofSlope(is_upright=number > 1, is_south=bool(number % 2))
        shapes[f"roof-{name}"] = paths_of(swapped if slope.is_upright else rows["building"], slope)
    upright = (square for square, crossing in crossings.items() if crossing.is_upright)
    shapes["upright-bridge"] = paths_of(_rows(field, upright), exact_squares)
    shapes["rails"] = _lines(field, _rails(field, crossings))
    return shapes


class Crossing(NamedTuple):
    """How a square of a bridge lies."""

    is_upright: bool
    beside: list[TerrainKind | None]
    """What is on either side of the bridge."""


def _crossings(field: Field) -> dict[Square, Crossing]:
    """A bridge runs between its dry ends, or else the longer way, or else along its road."""
    kind_at = field.kinds.get

    def along(x: int, y: int, dx: int, dy: int) -> tuple[list[TerrainKind | None], list[int]]:
        ends, length = [], 0
        for way in 1, -1:
            far = 1
            while (kind := kind_at((x + dx * way * far, y + dy * way * far))) == "bridge":
                if (far := far + 1) > BRIDGE_REACH:
                    break
            ends.append(kind)
            length += far
        return ends, [-sum(kind in WET for kind in ends), length, ends.count("road")]

    crossings = {}
    for x, y in _squares(field, "bridge"):
        (in_row, across), (in_column, down) = along(x, y, 1, 0), along(x, y, 0, 1)
        crossings[x, y] = Crossing(down > across, in_row if down > across else in_column)
    return crossings


def _rails(field: Field, crossings: dict[Square, Crossing]) -> Iterator[Edge]:
    for (x, y), crossing in crossings.items():
        for way in 1, -1:
            beside = (x + way, y) if crossing.is_upright else (x, y + way)
            if field.kinds.get(beside) not in ("bridge", "road"):
                yield (x, y), beside


def _hills(field: Field) -> dict[str, Paths]:
    shapes: dict[str, Paths] = {}
    for least in range(1, MAX_HEIGHT + 1):
        rows = _rows(field, (square for square, height in field.raised.items() if height >= least))
        shapes[f"hill{least}"] = paths_of(rows, HILL)
        shapes[f"contour{least}"] = paths_of(rows, CONTOUR)
    return shapes


def _barriers(field: Field) -> dict[str, Paths]:
    leaves = defaultdict(list)
    for x, y, to_x, to_y in sorted(swung_leaves(field)):
        block = f"{x // UNIT // LEAVES_BLOCK}-{y // UNIT // LEAVES_BLOCK}"
        leaves[block].append(f"M{x} {y}l{to_x - x} {to_y - y}")
    return {
        "walls": _lines(field, field.walls),
        "low-walls": _lines(field, field.low_walls),
        "objects": _lines(field, field.objects if field.objects_block else ()),
        "closed-doors": _lines(field, (door.between for door in field.doors if not door.open)),
        "open-doors": _lines(field, (door.between for door in field.doors if door.open)),
        "leaves": [(block, "".join(steps)) for block, steps in leaves.items()],
    }


def _lines(field: Field, edges: Iterable[Edge]) -> Paths:
    level, upright = [], []
    for (ax, ay), (bx, by) in edges:
        if ax == bx:
            level.append((ax, max(ay, by)))
        else:
            upright.append((ay, max(ax, bx)))
    yield from paths_of(rows_of(level, field.height), Lines(is_upright=False))
    for name, path in paths_of(rows_of(upright, field.width), Lines(is_upright=True)):
        yield f"{name}-upright", path


def swung_leaves(field: Field) -> list[tuple[int, int, int, int]]:
    """A line from hinge to tip at each end of every open doorway, as on a floor plan."""
    along, out = LEAF
    leaves = []
    broken = {gate.key for gate in field.gates if gate.is_broken}
    for door in field.doors:
        if door.open and door.doorway not in broken:
            (ax, ay), (bx, by) = door.between
            x, y, dx, dy = max(ax, bx), max(ay, by), int(ax == bx), int(ay == by)
            for hinge, inward in ((x, y), along), ((x + dx, y + dy), -along):
                leaves.append((door.group, hinge, dx * inward + dy * out, dy * inward + dx * out))
    meeting = Counter((group, hinge) for group, hinge, _, _ in leaves)
    return [
        (x * UNIT, y * UNIT, x * UNIT + dx, y * UNIT + dy)
        for group, (x, y), dx, dy in leaves
        if group is None or meeting[group, (x, y)] == 1
    ]
