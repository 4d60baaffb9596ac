"""Turns lines drawn anywhere on a map into walls between its squares."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from rules.grid.squares import Edge, Point

NUDGE = (1.0e-6, 1.7e-6)
"""Shifts every line slightly off the squares' centres, so that joined lines leave no gap."""


def edges_crossed(lines: Iterable[Sequence[Point]], width: int, height: int) -> set[Edge]:
    """A line separates two neighbours when it passes between their centres."""
    edges: set[Edge] = set()
    for line in lines:
        nudged = [(x + NUDGE[0], y + NUDGE[1]) for x, y in line]
        for a, b in pairwise(nudged):
            edges.update(((x, y), (x + 1, y)) for x, y in _crossings(a, b, width, height))
            across = _crossings((a[1], a[0]), (b[1], b[0]), height, width)
            edges.update(((x, y), (x, y + 1)) for y, x in across)
    return edges


def doorway(ends: Sequence[Point], width: int, height: int) -> set[Edge]:
    """The edges of a door. One too short to cross any is stretched to a square's width."""
    edges = edges_crossed([ends], width, height)
    if edges or len(ends) < 2:
        return edges
    (x0, y0), (x1, y1) = ends[0], ends[-1]
    if not (length := max(abs(x1 - x0), abs(y1 - y0))):
        return edges
    x, y, dx, dy = (x0 + x1) / 2, (y0 + y1) / 2, (x1 - x0) / length / 2, (y1 - y0) / length / 2
    return edges_crossed([[(x - dx, y - dy), (x + dx, y + dy)]], width, height)


def _crossings(a: Point, b: Point, columns: int, rows: int) -> Iterator[tuple[int, int]]:
    """For each row whose middle the segment crosses, the square just left of the crossing."""
    (x0, y0), (x1, y1) = (a, b) if a[1] <= b[1] else (b, a)
    for row in range(max(math.ceil(y0 - 0.5), 0), min(math.ceil(y1 - 0.5), rows)):
        column = math.floor(x0 + (x1 - x0) * (row + 0.5 - y0) / (y1 - y0) - 0.5)
        if 0 <= column < columns - 1:
            yield column, row
