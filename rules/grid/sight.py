"""Range and line of sight."""

from itertools import product

from rules.grid.field import Field
from rules.grid.squares import Box, Formation, Square, distance, edge_between

FEW_PAIRS = 100


def gap(ours: Formation, theirs: Formation) -> int:
    """The distance between the nearest squares of two formations."""
    if len(ours) * len(theirs) > FEW_PAIRS:
        ours = _facing(ours, theirs)
        theirs = _facing(theirs, ours)
    return min(distance(a, b) for a, b in product(ours, theirs))


def _facing(ours: Formation, theirs: Formation) -> Formation:
    """Those of our squares that may be the nearest to theirs."""
    left, top, right, bottom = Box.around(theirs)
    at_least = {(x, y): max(left - x, x - right, top - y, y - bottom) for x, y in ours}
    nearest = min(at_least, key=at_least.__getitem__)
    at_most = min(distance(nearest, square) for square in theirs)
    return frozenset(square for square, least in at_least.items() if least < at_most) | {nearest}


def has_clear_shot(field: Field, ours: Formation, theirs: Formation, reach: int) -> bool:
    """Whether any one pair of squares is both within `reach` and in sight."""
    return any(distance(a, b) <= reach and can_see(field, a, b) for a, b in product(ours, theirs))


def can_see(field: Field, start: Square, end: Square) -> bool:
    """Walks the line between two centres from its lower end, square by square, in whole numbers."""
    low, level = field.raised.get(start, 0), field.raised.get(end, 0)
    if low > level:
        start, end, low, level = end, start, level, low
    # `next_square` is kept up by addition, as the commander tries hundreds of lines for one move.
    (x, y), here = start, start
    across, down = abs(end[0] - x), abs(end[1] - y)
    step_x, step_y, lead = 1 if end[0] > x else -1, 1 if end[1] > y else -1, down - across
    tops, has_walls = field.tops, bool(field.wall_tops)
    while here != end:
        if is_corner := lead == 0:
            x, y, lead = x + step_x, y + step_y, 2 * (down - across)
        elif lead < 0:
            x, lead = x + step_x, lead + 2 * down
        else:
            y, lead = y + step_y, lead - 2 * across
        ahead = x, y
        may_be_cut = has_walls or is_corner or ahead in tops
        if may_be_cut and _is_cut(field, here, ahead, end, low if here == start else level):
            return False
        here = ahead
    return True


def is_dead_ground(field: Field, a: Square, b: Square) -> bool:
    """Whether the line is cut as it leaves its lower end, which is judged at that end's height."""
    low, high = (a, b) if field.raised.get(a, 0) <= field.raised.get(b, 0) else (b, a)
    return _is_cut(field, low, next_square(low, low, high), high, field.raised.get(low, 0))


def next_square(start: Square, here: Square, end: Square) -> Square:
    (x, y), across, down = here, end[0] - start[0], end[1] - start[1]
    # Negative if the line next crosses into a new column, and zero if it hits a corner.
    lead = (2 * abs(x - start[0]) + 1) * abs(down) - (2 * abs(y - start[1]) + 1) * abs(across)
    return x + (lead <= 0) * (1 if across > 0 else -1), y + (lead >= 0) * (1 if down > 0 else -1)


def _is_cut(field: Field, here: Square, ahead: Square, end: Square, level: int) -> bool:
    tops, walls = field.tops, field.wall_tops
    if tops.get(ahead, 0) > level and ahead != end:
        return True
    if here[0] == ahead[0] or here[1] == ahead[1]:
        return walls.get(edge_between(here, ahead), 0) > level
    return all(
        tops.get(way, 0) > level
        or walls.get(edge_between(here, way), 0) > level
        or walls.get(edge_between(way, ahead), 0) > level
        for way in ((ahead[0], here[1]), (here[0], ahead[1]))
    )
