"""All the squares that can be seen from somewhere, exactly as `can_see` judges each."""

from collections.abc import Iterable
from functools import lru_cache
from weakref import WeakValueDictionary

from rules.grid.area import Area, span
from rules.grid.army_sight import ArmySight
from rules.grid.field import MAX_SIDE, TERRAIN, Field
from rules.grid.relief import Relief
from rules.grid.shadow_casting import CACHED_BOXES, Frame
from rules.grid.squares import Box, Formation, Square

CACHED_SQUARES, CACHED_FORMATIONS, CACHED_TEAMS = 256, 1024, 32
"""Enough for the squares of a troop that is being dragged, and for every troop of a battle."""
MOST_ROWS_SWEPT = 60_000
"""A team that would have more rows swept, troop by troop, is searched as a whole."""

Viewpoint = tuple[Formation, int | None]
"""Some squares, and how far they see."""


def visible_from(
    field: Field, squares: Iterable[Square], reach: int | None = None, *, inside: Box | None = None
) -> Area:
    """The squares that any one of these has both in sight and within `reach`, themselves too.

    With `inside`, only that part of the map is searched and answered for, which is quicker.
    """
    search = _search_of(field)
    return search.from_formation(frozenset(squares), _limit(reach), inside or search.whole_map)


def visible_from_any(
    field: Field, viewpoints: tuple[Viewpoint, ...], *, inside: Box | None = None
) -> Area:
    """What several formations see between them. Only what is new to it is searched."""
    search = _search_of(field)
    return search.from_viewpoints(viewpoints, inside or search.whole_map)


def within(field: Field, squares: Iterable[Square], reach: int) -> Area:
    """The squares within `reach` of any of these, in sight or not."""
    rows = [0] * field.height
    for x, y in squares:
        columns = span(max(x - reach, 0), min(x + reach, field.width - 1))
        for row in range(max(y - reach, 0), min(y + reach + 1, field.height)):
            rows[row] |= columns
    return Area.of_rows(field.width, rows)


def _limit(reach: int | None) -> int:
    return MAX_SIDE if reach is None else min(reach, MAX_SIDE)


class _Search:
    """Searches one map, and keeps its latest answers."""

    def __init__(self, field: Field) -> None:
        self._width, self._height = field.width, field.height
        relief = Relief(field)
        self._sweeps_a_row = 2 if field.raised else 1
        """Roughly, as each greater height needs its own."""
        self._upright = Frame(field, relief, is_swapped=False)
        self._swapped = Frame(field, relief, is_swapped=True)
        self._armies = ArmySight(relief, (self._upright, self._swapped))
        self.whole_map = Box(0, 0, field.width - 1, field.height - 1)
        self.from_viewpoints = lru_cache(CACHED_TEAMS)(self._find_from_viewpoints)
        self.from_formation = lru_cache(CACHED_FORMATIONS)(self._find_from_formation)
        self._from_square = lru_cache(CACHED_SQUARES)(self._find_from_square)
        self._area_of = lru_cache(CACHED_BOXES)(self._find_area_of)

    def _find_from_viewpoints(self, viewpoints: tuple[Viewpoint, ...], box: Box) -> Area:
        limited = [(squares, _limit(reach)) for squares, reach in viewpoints]
        across = self._width + self._height
        rows = sum(len(squares) * min(4 * reach, across) for squares, reach in limited)
        if rows * self._sweeps_a_row > MOST_ROWS_SWEPT:
            return Area(self._width, self._armies.seen_from(limited)) & self._area_of(box)
        bits = 0
        for squares, reach in limited:
            bits |= self.from_formation(squares, reach, box).bits
        return Area(self._width, bits)

    def _find_from_formation(self, squares: Formation, reach: int, box: Box) -> Area:
        up_and_down = left_and_right = 0
        for x, y in squares:
            vertical, horizontal = self._from_square(x, y, reach, box)
            up_and_down |= vertical | 1 << y * self._width + x
            left_and_right |= horizontal
        seen = Area(self._width, up_and_down)
        if left_and_right:
            seen |= Area(self._height, left_and_right).transposed(self._width)
        return seen & self._area_of(box)

    def _find_from_square(self, x: int, y: int, reach: int, box: Box) -> tuple[int, int]:
        turned = Box(box.top, box.left, box.bottom, box.right)
        upright = self._upright.seen_from((x, y), reach, box)
        return upright, self._swapped.seen_from((y, x), reach, turned)

    def _find_area_of(self, box: Box) -> Area:
        return Area.of_rows(self._width, [0] * box.top + [span(box.left, box.right)] * box.height)


_searches: WeakValueDictionary[object, _Search] = WeakValueDictionary()


def _search_of(field: Field) -> _Search:
    """Fields that differ only in what blocks no sight, such as a gate's health, share one."""
    if not (cached := field.viewsheds):
        rising = tuple((k, squares) for k, squares in field.terrain.items() if TERRAIN[k].rise)
        key = field.width, field.height, tuple(field.heights.items()), rising, field.blocking_sight
        cached["search"] = _searches.get(key) or _searches.setdefault(key, _Search(field))
    search: _Search = cached["search"]
    return search
