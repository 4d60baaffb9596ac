"""The plate beside a troop, with its name, numbers and strength, and the places it could go."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from battlemap.render.label import Bar, Label, Rect, Text, text_width
from battlemap.render.outline import UNIT
from battlemap.util.sized_cache import SizedCache, cached_in
from rules.grid.area import runs
from rules.grid.squares import Formation, Square

HEIGHT, WIDEST, PADDING = 92, 590, 13
MARK, NAME_SIZE, SMALLEST_NAME, NUMBERS_SIZE = 32, 43, 34, 32
TAB = 44
"""The side of the tab that joins a plate to its own tray."""


class Spot(NamedTuple):
    """A place for a plate."""

    x: int
    y: int
    tab_x: int
    tab_y: int
    covers: tuple[Square, ...]
    adjoins: tuple[Square, ...]
    """The squares just above and below, where another troop would seem to own the plate."""


@lru_cache(maxsize=2048)
def plate_of(name: str, numbers: str, columns: int) -> Label:
    """A plate with its middle at the origin, for a troop this wide. A long name is cut short."""
    room, words = WIDEST - 3 * PADDING - MARK, name
    while text_width(words) * SMALLEST_NAME > room:
        words = words[:-2].rstrip() + "…"
    # A name shrinks before its plate overhangs the troop by more than a square each way.
    snug = min(room, max(columns + 2, 4) * UNIT - 10 - 3 * PADDING - MARK)
    size = max(min(NAME_SIZE, int(snug / text_width(words))), SMALLEST_NAME)
    length = round(text_width(words) * size)
    figures = " · ".join(numbers.splitlines())
    figures_size = min(NUMBERS_SIZE, int((WIDEST - 2 * PADDING) / text_width(figures)))
    figures_length = round(text_width(figures) * figures_size)
    heading = MARK + PADDING + length
    half = max(heading, figures_length) // 2
    texts = [
        Text(words, "name", (MARK + PADDING) // 2, -8, size, length),
        Text(figures, "numbers", 0, 26, figures_size, figures_length),
    ]
    bar = Bar(-half, 36, 2 * half, -heading // 2, -38, MARK)
    plate = Rect(-half - PADDING, -HEIGHT // 2, 2 * (half + PADDING), HEIGHT)
    return Label(0, 0, 0, texts, bar, plate)


@cached_in(SizedCache(mebibytes=4), lambda spots, shape, _: 1200 * len(spots) + 150 * len(shape))
def spots_round(formation: Formation, width: int) -> tuple[Spot, ...]:
    """Places against the formation's edges, best first: above or below it, then at its ends."""
    return tuple(_spots_round(formation, width))


def _spots_round(formation: Formation, width: int) -> Iterator[Spot]:
    half, rows = width // 2, sorted({y for _, y in formation})
    ranks = [(-1, longest_run(formation, rows[0])), (1, longest_run(formation, rows[-1]))]

    def spot(x: int, row: int, y: int, tab_x: int, tab_y: int) -> Spot:
        columns = range((x - half) // UNIT, (x + half - 1) // UNIT + 1)
        covers = tuple((column, row) for column in columns)
        adjoins = tuple(s for s in product(columns, (row - 1, row + 1)) if s not in formation)
        return Spot(x, y, tab_x - TAB // 2, tab_y - TAB // 2, covers, adjoins)

    for lean in (0, -1, 1):
        for step, (first, last, row) in ranks:
            left, right = first * UNIT + 4, (last + 1) * UNIT - 4
            x = {0: (left + right) // 2, -1: right - half, 1: left + half}[lean]
            edge = (row + (step > 0)) * UNIT
            tab_x = (max(left, x - half) + min(right, x + half)) // 2
            yield spot(x, row + step, edge + step * HEIGHT // 2, tab_x, edge)
    for row in sorted(rows, key=lambda row: abs(2 * row - rows[0] - rows[-1])):
        columns, y = [x for x, other in formation if other == row], row * UNIT + UNIT // 2
        for step, edge in ((-1, min(columns) * UNIT), (1, (max(columns) + 1) * UNIT)):
            yield spot(edge + step * half, row, y, edge, y)


def longest_run(formation: Formation, row: int) -> tuple[int, int, int]:
    """The first and last columns of the longest unbroken line in a row, and the row."""
    columns = sum(1 << x for x, y in formation if y == row)
    return *max(runs(columns), key=lambda run: run[1] - run[0]), row
