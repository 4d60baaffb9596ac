"""Draws any set of squares as one SVG path."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set

from battlemap.util.sized_cache import SizedCache, cached_in
from rules.grid.area import Area, runs
from rules.grid.squares import Formation, Square, shape_of

UNIT = 100
"""The side of a square in SVG units."""

Point = tuple[int, int]
Loop = list[tuple[Point, Point, Point]]


def outline(squares: Set[Square], inset: int = 0, radius: int = 0) -> str:
    """The border of the squares and of any holes, drawn `inset` inside with rounded corners."""
    return "".join(_loop_path(loop, inset, radius) for loop in _loops(squares))


def troop_outline(squares: Set[Square], inset: int = 0, radius: int = 0) -> str:
    """Like `outline`, but cached by shape, because troops are redrawn whenever they move."""
    if not squares:
        return ""
    shape, (left, top) = shape_of(squares)
    loops = ([((x + left, y + top), a, b) for (x, y), a, b in loop] for loop in _loops_of(shape))
    return "".join(_loop_path(loop, inset, radius) for loop in loops)


@cached_in(SizedCache(mebibytes=1), lambda loops, shape: 150 * (len(shape) + sum(map(len, loops))))
def _loops_of(shape: Formation) -> list[Loop]:
    return list(_loops(shape))


def borders(pairs: Iterable[tuple[Square, Square]]) -> str:
    """The border between each pair of neighbours: a line, or a dot for a diagonal pair."""
    return "".join(
        f"M{max(ax, bx) * UNIT} {max(ay, by) * UNIT}l{UNIT * (ax == bx)} {UNIT * (ay == by)}"
        for (ax, ay), (bx, by) in pairs
    )


def area_paths(area: Area) -> dict[str, str]:
    """The inside and the border of an area, drawn by runs since it may be the whole map."""
    inside, border, above = [], [], 0
    for row_number, row in enumerate([*area.rows(), 0]):
        y = row_number * UNIT
        for first, last in runs(row):
            left, right = first * UNIT, (last + 1) * UNIT
            inside.append(f"M{left} {y}H{right}v{UNIT}H{left}z")
            border.append(f"M{left} {y}v{UNIT}M{right} {y}v{UNIT}")
        border += (f"M{first * UNIT} {y}H{(last + 1) * UNIT}" for first, last in runs(row ^ above))
        above = row
    return {"inside": "".join(inside), "border": "".join(border)}


def middle_of(*squares: Square) -> Point:
    xs, ys = zip(*squares, strict=True)
    return round((sum(xs) / len(xs) + 0.5) * UNIT), round((sum(ys) / len(ys) + 0.5) * UNIT)


def _loops(squares: Set[Square]) -> Iterator[Loop]:
    """Each closed border as its corners, with the headings in and out. Inside is on the right."""
    exits: dict[Point, set[Point]] = defaultdict(set)
    for x, y in squares:
        if (x, y - 1) not in squares:
            exits[x, y].add((1, 0))
        if (x + 1, y) not in squares:
            exits[x + 1, y].add((0, 1))
        if (x, y + 1) not in squares:
            exits[x + 1, y + 1].add((-1, 0))
        if (x - 1, y) not in squares:
            exits[x, y + 1].add((0, -1))
    unwalked = {(point, heading) for point, headings in exits.items() for heading in headings}
    for point, heading in sorted(unwalked):
        corners = []
        while (point, heading) in unwalked:
            unwalked.remove((point, heading))
            point = (point[0] + heading[0], point[1] + heading[1])
            # Where two squares meet only at a corner, turning right keeps them apart.
            right = (-heading[1], heading[0])
            turn = right if right in exits[point] else next(iter(exits[point]))
            if turn != heading:
                corners.append((point, heading, turn))
            heading = turn
        if corners:
            yield corners


def _loop_path(corners: Loop, inset: int, radius: int) -> str:
    steps = []
    for (column, row), (in_x, in_y), (out_x, out_y) in corners:
        x, y = column * UNIT - (in_y + out_y) * inset, row * UNIT + (in_x + out_x) * inset
        curve = (
            f"q{in_x * radius} {in_y * radius} {(in_x + out_x) * radius} {(in_y + out_y) * radius}"
        )
        steps.append(f"{x - in_x * radius} {y - in_y * radius}{curve if radius else ''}")
    return f"M{'L'.join(steps)}Z"
