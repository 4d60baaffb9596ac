"""Which squares of two formations touch."""

from collections.abc import Iterator

from rules.grid.field import Field
from rules.grid.squares import DIAGONAL, Box, Formation, Square, neighbours

MOST_CACHED = 4096
"""A map with fewer than four times as many squares holds fewer troops, and caches fewer."""


def touching_pairs(
    field: Field, ours: Formation, theirs: Formation, *, corners: bool
) -> Iterator[tuple[Square, Square]]:
    """Each of our squares with each of theirs that it touches.

    Squares touch across an edge with no wall on it. With `corners` they also touch
    diagonally, unless walls close both ways round the corner.
    """
    if not theirs:
        return
    left, top, right, bottom = Box.around(theirs)
    near = [(x, y) for x, y in ours if left - 1 <= x <= right + 1 and top - 1 <= y <= bottom + 1]
    for square in sorted(near):
        for other in neighbours(square):
            if other in theirs and not field.is_walled(square, other):
                yield square, other
        for other in neighbours(square, DIAGONAL) if corners else ():
            ways = (other[0], square[1]), (square[0], other[1])
            if other in theirs and not all(field.is_walled_via(square, w, other) for w in ways):
                yield square, other


def contact_between(
    field: Field, ours: Formation, theirs: Formation, *, corners: bool
) -> tuple[tuple[Square, Square], ...]:
    """Cached on the field, because every view asks for the contact of every pair of troops."""
    known, key = field.contacts, (ours, theirs, corners)
    if (pairs := known.get(key)) is None:
        if len(known) >= min(field.width * field.height // 4, MOST_CACHED):
            known.clear()
        pairs = known[key] = tuple(touching_pairs(field, ours, theirs, corners=corners))
    return pairs
