"""Swaps a ragged formation for a block or line that does nearly as well."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from math import ceil, sqrt

from rules.grid.shapes import ranks, turned
from rules.grid.squares import Box, Formation, shape_of, shifted
from rules.tactics.reachable import Reachable

NEARLY = 0.04
"""The share of a formation's worth that a regular shape is worth giving up."""


def made_regular(
    formation: Formation, reachable: Reachable, worth: Callable[[Formation], float | None]
) -> Formation:
    """`worth` is None for a formation that will not do."""
    if shape_of(formation)[0] in regular_shapes(len(formation)):
        return formation
    best = worth(formation) or 0
    rivals = [
        (found, rival)
        for rival in _regular_over(formation, reachable.free)
        if (found := worth(rival)) is not None and found >= best - NEARLY * abs(best)
    ]
    rivals.sort(key=lambda rival: -rival[0])
    return next((rival for _, rival in rivals if reachable.allows(rival)), formation)


@cache
def regular_shapes(size: int) -> tuple[Formation, ...]:
    """A block, and lines of three ranks down to one, facing each way."""
    widths = (ceil(sqrt(size)), *(ceil(size / depth) for depth in (3, 2, 1)))
    shapes = (turned(ranks(size, width), quarters) for width in widths for quarters in range(4))
    return tuple(dict.fromkeys(shape_of(shape)[0] for shape in shapes))


def _regular_over(formation: Formation, free: Formation) -> Iterator[Formation]:
    """Each regular shape that fits on the free squares, at and around the formation's middle."""
    box = Box.around(formation)
    for shape in regular_shapes(len(formation)):
        size = Box.around(shape)
        left = box.left + (box.width - size.width) // 2
        top = box.top + (box.height - size.height) // 2
        for x, y in product((left, left + 1, left - 1), (top, top + 1, top - 1)):
            if all((x + dx, y + dy) in free for dx, dy in shape):
                yield shifted(shape, x, y)
