"""All the squares that can be seen from somewhere, exactly as `can_see` judges each.

This is shadow casting. A quarter of the view is swept row by row away from the viewer, keeping the
ranges of slope that nothing has cut yet. A row is an integer with one bit a square, so open ground
costs almost nothing. The left and right quarters are swept with x and y swapped.
"""

from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple
from weakref import WeakValueDictionary

from rules.grid.area import Area, runs, span
from rules.grid.field import MAX_SIDE, TERRAIN, Field
from rules.grid.sight import is_dead_ground
from rules.grid.squares import Box, Formation, Square

CACHED_SQUARES, CACHED_FORMATIONS, CACHED_BOXES, CACHED_TEAMS = 256, 1024, 16, 32
"""Enough for the squares of a troop that is being dragged, and for every troop of a battle."""
HAIR = 1e-9
"""More than any rounding error, and far less than the gap between two different slopes."""

Viewpoint = tuple[Formation, int | None]
"""Some squares, and how far they see."""
Slopes = list[tuple[float, float]]
"""Ranges of columns moved for each row, in order."""


def visible_from(
    field: Field, squares: Iterable[Square], reach: int | None = None, *, inside: Box | None = None
) -> Area:
    """The squares that any one of these has both in sight and within `reach`, themselves too.

    Answers are cached, so ask about each troop by itself and join them with `|`.
    With `inside`, only that part of the map is searched and answered for, which is quicker.
    """
    search = _search_of(field)
    return search.from_formation(frozenset(squares), _limit(reach), inside or search.whole_map)


def visible_from_any(field: Field, viewpoints: tuple[Viewpoint, ...]) -> Area:
    """What several formations see between them. Only those that are new to it are searched."""
    return _search_of(field).from_viewpoints(viewpoints)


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
        self._upright = _Frame(field, is_swapped=False)
        self._swapped = _Frame(field, is_swapped=True)
        self.whole_map = Box(0, 0, field.width - 1, field.height - 1)
        self.from_viewpoints = lru_cache(CACHED_TEAMS)(self._find_from_viewpoints)
        self.from_formation = lru_cache(CACHED_FORMATIONS)(self._find_from_formation)
        self._from_square = lru_cache(CACHED_SQUARES)(self._find_from_square)
        self._area_of = lru_cache(CACHED_BOXES)(self._find_area_of)

    def _find_from_viewpoints(self, viewpoints: tuple[Viewpoint, ...]) -> Area:
        bits = 0
        for squares, reach in viewpoints:
            bits |= self.from_formation(squares, _limit(reach), self.whole_map).bits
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


class _Obstacles(NamedTuple):
    """What stands above one level in one row, for lines that cross it in one direction."""

    anything: int
    squares: int
    side_walls: int
    """Each is at the bit of the square to its left, as are the corners."""
    far_walls: int
    corners_going_right: int
    """The far corners that have no clear way round them, for a line that slants to the right."""
    corners_going_left: int


class _Quarter(NamedTuple):
    """The part of a quarter of the view that is worth sweeping."""

    step: int
    """1 if it is below the viewer, and -1 if above."""
    depths: int
    lowest_slope: float
    highest_slope: float


def _quarter_towards(box: Box, viewer: Square, step: int, reach: int) -> _Quarter | None:
    x, y = viewer
    near, far = sorted(((box.top - y) * step, (box.bottom - y) * step))
    near, far = max(near, 1), min(far, reach)
    if near > far:
        return None
    slopes = [(side - x) / depth for side in (box.left, box.right) for depth in (near, far)]
    low, high = max(min(slopes), -1), min(max(slopes), 1)
    return _Quarter(step, far, low, high) if low <= high else None


class _Frame:
    """The map, perhaps with x and y swapped, for sweeping the quarters above and below a square."""

    def __init__(self, field: Field, *, is_swapped: bool) -> None:
        self._field, self._is_swapped = field, is_swapped
        self._width, self._height = self._turned((field.width, field.height))
        self._levels = sorted({0, *field.raised.values()})
        self._at_height = {
            level: self._rows(s for s, height in field.raised.items() if height == level)
            for level in self._levels[1:]
        }
        raised = self._rows(field.raised)
        self._at_height[0] = [span(0, self._width - 1) & ~row for row in raised]
        self._bounds = lru_cache(CACHED_BOXES)(self._find_bounds)
        self._obstacles = cache(self._find_obstacles)
        self._lower_ground = cache(self._find_lower_ground)

    def seen_from(self, square: Square, reach: int, box: Box) -> int:
        """The bits of an `Area` in this frame. Those outside the box may be missing."""
        own, seen = self._field.raised.get(self._turned(square), 0), [0] * self._height
        # A line has the level of its higher end, so each greater height needs its own sweep.
        for level in self._levels[self._levels.index(own) :]:
            if targets := box if level == own else self._bounds(level, box):
                for step in 1, -1:
                    if quarter := _quarter_towards(targets, square, step, reach):
                        self._add_seen(seen, square, own, level, quarter)
        return Area.of_rows(self._width, seen).bits

    def _add_seen(
        self, seen: list[int], square: Square, own: int, level: int, quarter: _Quarter
    ) -> None:
        """Adds to the rows what lines of one level reach in a quarter, from the height `own`."""
        (x, y), viewer, step = square, self._turned(square), quarter.step
        at_level, (lower, dead) = self._at_height[level], self._lower_ground(own, step)
        near = self._obstacles(own, step)
        is_under_cover = (near[y].far_walls | near[y + step].squares) >> x & 1
        if is_under_cover and level > own and not self._sees_out_diagonally(square, own, step):
            quarter = quarter._replace(depths=1)
        for depth, lit in enumerate(self._sweep(square, level, quarter), 1):
            row = y + step * depth
            if level == own:
                found, sloping, hidden = lit & at_level[row], lit & lower[row], dead[row]
            else:
                found, sloping, hidden = 0, lit & at_level[row], lit * is_under_cover
            if sloping:
                # `hidden` holds for lines that begin along a column and pass some other square.
                diagonals = (1 | 1 << 2 * depth) << x >> depth
                others = sloping if depth == 1 else sloping & diagonals
                found |= sloping & ~others & ~hidden
                for column in _places(others):
                    if not is_dead_ground(self._field, viewer, self._turned((column, row))):
                        found |= 1 << column
            seen[row] |= found

    def _sees_out_diagonally(self, square: Square, own: int, step: int) -> bool:
        x, y = square
        beside = (5 << x >> 1) & span(0, self._width - 1)
        return bool(beside & ~self._obstacles(own, step)[y + step].squares)

    def _sweep(self, square: Square, level: int, quarter: _Quarter) -> list[int]:
        """For each row in turn, the squares that a line at that level gets to."""
        (x, y), (step, depths, low, high) = square, quarter
        last, obstacles = self._width - 1, self._obstacles(level, step)
        slopes = _uncut(low - HAIR, high + HAIR, _shadows(obstacles[y], 7 << x >> 1, x, 0))
        rows = []
        for depth in range(1, depths + 1):
            row, lit, beyond = obstacles[y + step * depth], 0, []
            anything = row.anything
            for low, high in slopes:
                left, right = x + low * depth, x + high * depth
                if right < 0 or left > last:
                    continue
                # `near` has a column more on each side than the lit squares, as the lines slant.
                end, start = 2 << int(right), 2 << int(left) if left > 0 else 1
                lit |= end - start
                if anything and anything & (near := 2 * end - (start >> 1 or 1)):
                    beyond += _uncut(low, high, _shadows(row, near, x, depth))
                else:
                    beyond.append((low, high))
            rows.append(lit)
            if not (slopes := beyond):
                break
        return rows

    def _find_bounds(self, level: int, box: Box) -> Box | None:
        """The smallest box round the squares of one height that are in this one."""
        rows, columns = self._at_height[level], span(box.left, box.right)
        if not (used := [y for y in range(box.top, box.bottom + 1) if rows[y] & columns]):
            return None
        places = _places(reduce(or_, (rows[y] for y in used)) & columns)
        return Box(places[0], used[0], places[-1], used[-1])

    def _find_obstacles(self, level: int, step: int) -> list[_Obstacles]:
        field = self._field
        walls = [edge for edge, top in field.wall_tops.items() if top > level]
        along = 0 if self._is_swapped else 1
        squares = self._rows(square for square, top in field.tops.items() if top > level)
        sides = self._rows(a for a, b in walls if a[along] == b[along])
        below = self._rows(a for a, b in walls if a[along] != b[along])
        rows = []
        for y in range(self._height):
            far = below[min(y, y + step)]
            near_ways, far_ways = (squares[y], sides[y]), (squares[y + step], sides[y + step])
            right, left = _corners(near_ways, far, far_ways), _corners(far_ways, far, near_ways)
            anything = squares[y] | sides[y] | far | right | left
            rows.append(_Obstacles(anything, squares[y], sides[y], far, right, left))
        return rows

    def _find_lower_ground(self, level: int, step: int) -> tuple[list[int], list[int]]:
        """The squares below a level, and those of them that are dead ground to a sweep."""
        lower, dead = [0] * self._height, [0] * self._height
        for height in self._levels[: self._levels.index(level)]:
            obstacles, at_height = self._obstacles(height, step), self._at_height[height]
            for y in range(self._height):
                lower[y] |= at_height[y]
                if 0 <= y - step < self._height:
                    before = obstacles[y - step]
                    dead[y] |= at_height[y] & (before.squares | before.far_walls)
        return lower, dead

    def _rows(self, squares: Iterable[Square]) -> list[int]:
        """One spare row at the end stands for the rows beyond both edges of the map."""
        rows = [0] * (self._height + 1)
        for x, y in map(self._turned, squares):
            rows[y] |= 1 << x
        return rows

    def _turned(self, square: Square) -> Square:
        """From the map's coordinates to this frame's, or back."""
        return (square[1], square[0]) if self._is_swapped else square


def _corners(leaving: tuple[int, int], walls_between: int, entering: tuple[int, int]) -> int:
    """The corners that are shut to a line going right, given two rows' squares and side walls."""
    (squares, sides), (next_squares, next_sides) = leaving, entering
    across_first = sides | (squares | walls_between) >> 1
    onward_first = walls_between | next_squares | next_sides
    return across_first & onward_first


def _shadows(row: _Obstacles, columns: int, x: int, depth: int) -> Slopes:
    """The slopes cut by part of a row. A line that only grazes an obstacle is not cut."""
    near, far, shadows = depth - 0.5, depth + 0.5, []
    if depth:
        for first, last in runs(row.squares & columns):
            left, right = first - x - 0.5, last - x + 0.5
            low, high = left / (far if left > 0 else near), right / (near if right > 0 else far)
            shadows.append((low + HAIR, high - HAIR))
        for column in _places(row.side_walls & columns):
            low, high = sorted(((column - x + 0.5) / far, (column - x + 0.5) / near))
            shadows.append((low + HAIR, high - HAIR))
    if walls := row.far_walls & columns:
        for first, last in runs(walls):
            shadows.append(((first - x - 0.5) / far + HAIR, (last - x + 0.5) / far - HAIR))
    if (row.corners_going_right | row.corners_going_left) & columns:
        corners = row.corners_going_right >> x << x | row.corners_going_left & (1 << x) - 1
        for column in _places(corners & columns):
            slope = (column - x + 0.5) / far
            shadows.append((slope - 2 * HAIR, slope + 2 * HAIR))
    return sorted(shadows)


def _places(bits: int) -> list[int]:
    return [place for first, last in runs(bits) for place in range(first, last + 1)] if bits else []


def _uncut(low: float, high: float, shadows: Slopes) -> Slopes:
    left = []
    for start, end in shadows:
        if start >= high:
            break
        if start > low:
            left.append((low, start))
        low = max(low, end)
    return [*left, (low, high)] if low < high else left
