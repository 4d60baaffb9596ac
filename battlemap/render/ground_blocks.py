"""Cuts a set of squares into blocks that are drawn, cached and sent one by one."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from battlemap.util.sized_cache import SizedCache, cached_in
from rules.grid.area import runs
from rules.grid.squares import Square

LARGEST = 32
MAX_BORDER = 80
"""A block is quartered while it has more edges of border than this, which bounds its path."""
MARGIN = 5
"""How many squares past its own a block's drawing may depend on."""
START = -1 - LARGEST
"""Where the first block starts, off the map."""
PADDING = MARGIN - START
RUN_ON, SHORT_RUN_ON = LARGEST, MARGIN + 1
"""How many squares the terrain goes on past the map's edges."""
LARGE_MAP = 100
"""A map with a longer side has the short run, since it is slow enough to draw already."""

Rows = list[int]
"""One integer a row and one bit a square, with `PADDING` squares round the map."""


class Block(NamedTuple):
    x: int
    y: int
    size: int
    rows: tuple[int, ...]
    """The block's squares, with `MARGIN` squares round them."""

    def squares(self, margin: int = 0) -> set[Square]:
        left, top = self.x - margin, self.y - margin
        return {
            (x, y)
            for y, row in enumerate(self.own_rows(margin), top)
            for first, last in runs(row)
            for x in range(left + first, left + last + 1)
        }

    def own_rows(self, margin: int = 0) -> Rows:
        start, side = MARGIN - margin, self.size + 2 * margin
        return [row >> start & (1 << side) - 1 for row in self.rows[start : start + side]]

    def part(self, x: int, y: int, size: int) -> "Block":
        left, top, side = x - self.x, y - self.y, size + 2 * MARGIN
        rows = (row >> left & (1 << side) - 1 for row in self.rows[top : top + side])
        return Block(x, y, size, tuple(rows))

    def border_length(self) -> int:
        rows = self.own_rows()
        pairs = zip([0, *rows], [*rows, 0], strict=True)
        whole = sum(
            (above ^ row).bit_count() + (row ^ row << 1).bit_count() for above, row in pairs
        )
        # A border along the block's own edge is a straight cut, unless the set really ends there.
        return whole - self._cut_length()

    def _cut_length(self) -> int:
        rows, size = self.own_rows(1), self.size
        inner, cut = (1 << size) - 1 << 1, 0
        for edge, beyond in (rows[1], rows[0]), (rows[-2], rows[-1]):
            cut += (edge & beyond & inner).bit_count()
        return cut + sum((row & 3 == 3) + (row >> size == 3) for row in rows[1:-1])


Draw = Callable[[Block], str]
"""Gives the SVG path for a block's own squares."""

_drawn: SizedCache[Hashable, tuple[tuple[str, str], ...]] = SizedCache(mebibytes=4)


def rows_of(squares: Iterable[Square], height: int) -> Rows:
    rows = [0] * (height + 2 * PADDING)
    for x, y in squares:
        rows[y + PADDING] |= 1 << x + PADDING
    return rows


def continued(rows: Rows, width: int) -> Rows:
    """Continues the squares past the map's edges, so that rivers, roads and woods run on."""
    reach = SHORT_RUN_ON if max(width, len(rows) - 2 * PADDING) > LARGE_MAP else RUN_ON
    fill, start, end = (1 << reach) - 1, PADDING - reach, PADDING + width
    wider = [
        row | (row >> PADDING & 1) * fill << start | (row >> end - 1 & 1) * fill << end
        for row in rows[PADDING:-PADDING]
    ]
    return [0] * start + [wider[0]] * reach + wider + [wider[-1]] * reach + [0] * start


def paths_of(rows: Rows, draw: Draw) -> Iterator[tuple[str, str]]:
    """The name and path of each block that has something to draw."""
    width, height = max(rows).bit_length(), len(rows)
    whole = Block(START, START, max(width, height), (*rows, *[0] * (LARGEST + MARGIN)))
    for y in range(START, height - PADDING - MARGIN, LARGEST):
        for x in range(START, width - PADDING, LARGEST):
            if any((block := whole.part(x, y, LARGEST)).rows):
                yield from _cached_paths(block, draw)


def _size_of(paths: tuple[tuple[str, str], ...], block: Block, _: Draw) -> int:
    return 40 * len(block.rows) + sum(200 + len(path) for _, path in paths)


@cached_in(_drawn, _size_of)
def _cached_paths(block: Block, draw: Draw) -> tuple[tuple[str, str], ...]:
    return tuple(_paths(block, draw))


def _paths(block: Block, draw: Draw) -> Iterator[tuple[str, str]]:
    if block.border_length() > MAX_BORDER:
        half = block.size // 2
        for y in block.y, block.y + half:
            for x in block.x, block.x + half:
                yield from _paths(block.part(x, y, half), draw)
    elif any(block.own_rows()) and (path := draw(block)):
        yield f"{block.x + 1}-{block.y + 1}", path
