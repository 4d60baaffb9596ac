"""Ready-made formations. Each is drawn facing up, with its front rank in row 0."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import count

from rules.grid.squares import STRAIGHT, Formation, Square, neighbours

UP, RIGHT, DOWN, LEFT = range(4)
SMALLEST_RING = 8


def ranks(size: int, width: int) -> Formation:
    """Full ranks of `width`, then what is left, centred behind them."""
    full, rest = divmod(size, width)
    last = (((width - rest) // 2 + x, full) for x in range(rest))
    return frozenset([*((x, y) for y in range(full) for x in range(width)), *last])


def lines(size: int) -> Iterator[Formation]:
    """One rank, then ever deeper lines for when that does not fit."""
    for depth in count(1):
        width = math.ceil(size / depth)
        if depth > 1 and width < 2 * depth:
            return
        yield ranks(size, width)


def columns(size: int) -> Iterator[Formation]:
    for line in lines(size):
        yield frozenset((y, x) for x, y in line)


def blocks(size: int) -> Iterator[Formation]:
    yield ranks(size, math.ceil(math.sqrt(size)))


def wedges(size: int) -> Iterator[Formation]:
    """Ranks of 1, 3, 5 and so on; the last fills from its middle."""
    rows = range(math.isqrt(size) + 1)
    squares = [(x, y) for y in rows for x in sorted(range(-y, y + 1), key=abs)]
    yield frozenset(squares[:size])


def rings(size: int) -> Iterator[Formation]:
    """The widest closed ring, then ever thicker ones. Too few squares make none."""
    for span in range(size // 2 + 2, SMALLEST_RING // 2 + 1, -1):
        width, height = span - span // 2, span // 2
        if width * height < size:
            return
        layer = {
            (x, y): min(x, y, width - 1 - x, height - 1 - y)
            for y in range(height)
            for x in range(width)
        }
        if width * height == size:  # One square steps outside, to keep the middle open.
            yield frozenset([*sorted(layer, key=layer.__getitem__)[:-1], (width // 2, -1)])
        else:
            yield frozenset(sorted(layer, key=layer.__getitem__)[:size])


PRESETS: dict[str, Callable[[int], Iterator[Formation]]] = {
    "line": lines,
    "column": columns,
    "block": blocks,
    "wedge": wedges,
    "ring": rings,
}


def turned(squares: Iterable[Square], quarters: int) -> Formation:
    """Turned clockwise about the origin."""
    for _ in range(quarters % 4):
        squares = [(-y, x) for x, y in squares]
    return frozenset(squares)


def flipped(squares: Formation) -> Formation:
    """Mirrored left to right, or top to bottom where that would change nothing."""
    span = min(x for x, _ in squares) + max(x for x, _ in squares)
    mirrored = frozenset((span - x, y) for x, y in squares)
    return mirrored if mirrored != squares else frozenset((x, -y) for x, y in squares)


def front_rank(start: Square, end: Square) -> list[Square]:
    """The squares along a dragged line, stepping so that each shares an edge with the last."""
    across, down = end[0] - start[0], end[1] - start[1]

    def drift(square: Square) -> int:
        return abs((square[0] - start[0]) * down - (square[1] - start[1]) * across)

    rank = [start]
    while (here := rank[-1]) != end:
        left = abs(end[0] - here[0]) + abs(end[1] - here[1])
        closer = [s for s in neighbours(here) if abs(end[0] - s[0]) + abs(end[1] - s[1]) < left]
        rank.append(min(closer, key=drift))
    return rank


def filled_behind(
    front: list[Square],
    back: Square,
    size: int,
    is_free: Callable[[Square], bool],
    is_walled: Callable[[Square, Square], bool] = lambda a, b: False,
) -> Formation:
    """`size` squares: the front rank, then rank after rank one step `back`, middle first."""

    def open_beside(square: Square, steps: Iterable[Square]) -> list[Square]:
        return [s for s in neighbours(square, steps) if is_free(s) and not is_walled(square, s)]

    rank = front[:size]
    middle = (len(rank) - 1) / 2
    squares = dict.fromkeys(rank)
    rank = [square for i, square in sorted(enumerate(rank), key=lambda at: abs(at[0] - middle))]
    while rank and len(squares) < size:
        rank = [s for square in rank for s in open_beside(square, [back]) if s not in squares]
        squares.update(dict.fromkeys(rank))
    # Where the ground behind runs out, the rest crowd in at the sides.
    crowd = list(squares)
    for square in crowd:
        if len(crowd) < size:
            crowd += [other for other in open_beside(square, STRAIGHT) if other not in crowd]
    return frozenset(crowd[:size])
