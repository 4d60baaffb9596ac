"""What one square can see, exactly as `can_see` judges it.

A quarter of the view is swept row by row away from the viewer, keeping the ranges of slope that
nothing has cut yet. A row is an integer with one bit a square, so open ground costs almost nothing.
The left and right quarters are swept with x and y swapped.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import floor
from typing import NamedTuple

from rules.grid.area import Area, box_of_rows, places, runs, span
from rules.grid.field import MAX_SIDE, Field
from rules.grid.relief import Relief
from rules.grid.sight import is_dead_ground
from rules.grid.squares import Box, Square

CACHED_BOXES = 16
HAIR = 1e-9
"""More than any rounding error, and far less than the gap between two different slopes."""
_BELOW = [(1 << column) - 1 for column in range(2 * MAX_SIDE + 2)]
"""The bits left of each column. Looking them up is quicker than shifting."""

Rows = list[int]
"""One integer a row. A spare one at the end stands for the rows beyond both edges of the map."""
Slopes = list[tuple[float, float]]
"""Ranges of columns moved for each row, in order."""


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


class Frame:
    """The map, perhaps with x and y swapped, for sweeping the quarters above and below a square."""

    def __init__(self, field: Field, relief: Relief, *, is_swapped: bool) -> None:
        self._field, self._relief, self._is_swapped = field, relief, is_swapped
        self._width, self._height = self._turned((field.width, field.height))
        self._levels = relief.levels
        self._at_height = {level: self.rows_of(relief.at_height(level)) for level in self._levels}
        self._bounds = lru_cache(CACHED_BOXES)(self._find_bounds)
        self._obstacles = cache(self._find_obstacles)
        self._lower_ground = cache(self._find_lower_ground)

    def seen_from(self, square: Square, reach: int, box: Box) -> int:
        """The bits of an `Area` in this frame. Those outside the box may be missing."""
        own, seen = self._field.raised.get(self._turned(square), 0), [0] * self._height
        wanted = [-1] * self._height
        # A line has the level of its higher end, so each greater height needs its own sweep.
        for level in self._levels[self._levels.index(own) :]:
            if targets := box if level == own else self._bounds(level, box):
                for step in 1, -1:
                    for row, found in self.look(square, level, step, reach, targets, wanted):
                        seen[row] |= found
        return Area.of_rows(self._width, seen).bits

    def rows_of(self, bits: int) -> Rows:
        """The rows, in this frame, of the bits of an `Area` of the map."""
        area = Area(self._field.width, bits)
        rows = list((area.transposed(self._field.height) if self._is_swapped else area).rows())
        return rows + [0] * (self._height + 1 - len(rows))

    def bits_of(self, rows: Rows) -> int:
        """The reverse of `rows_of`."""
        area = Area.of_rows(self._width, rows)
        return (area.transposed(self._height) if self._is_swapped else area).bits

    def place_of(self, square: Square) -> int:
        """The bit, in an `Area` of the map, of a square of this frame."""
        x, y = self._turned(square)
        return y * self._field.width + x

    def perhaps_seen(self, viewers: Rows, targets: Rows, level: int, step: int) -> Rows:
        """Rules out the targets that no line could reach even if it bent, without turning back."""
        obstacles, left, right = self._obstacles(level, step), 0, 0
        found = [0] * len(targets)
        for y in range(self._height)[::step]:
            if left or right or viewers[y]:
                _, squares, _, walls, shut_right, shut_left = obstacles[y]
                found[y] = (left | right) & targets[y]
                left, right = left & ~squares | viewers[y], right & ~squares | viewers[y]
                left = left & ~walls | left >> 1 & ~shut_left
                right = right & ~walls | (right & ~shut_right) << 1
        return found

    def look(
        self, square: Square, level: int, step: int, reach: int, box: Box, wanted: Rows
    ) -> Iterator[tuple[int, int]]:
        """The wanted squares that lines of one level reach in a quarter, a row at a time.

        Those outside the box may be missing.
        """
        if not (quarter := _quarter_towards(box, square, step, reach)):
            return
        (x, y), viewer = square, self._turned(square)
        own = self._field.raised.get(viewer, 0)
        at_level, (lower, dead) = self._at_height[level], self._lower_ground(own, step)
        near = self._obstacles(own, step)
        is_under_cover = (near[y].far_walls | near[y + step].squares) >> x & 1
        if is_under_cover and level > own and not self._sees_out_diagonally(square, own, step):
            quarter = quarter._replace(depths=1)
        for depth, lit in self._sweep(square, level, quarter, wanted):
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
                for column in places(others) if others else ():
                    if not is_dead_ground(self._field, viewer, self._turned((column, row))):
                        found |= 1 << column
            yield row, found

    def _sees_out_diagonally(self, square: Square, own: int, step: int) -> bool:
        x, y = square
        beside = (5 << x >> 1) & span(0, self._width - 1)
        return bool(beside & ~self._obstacles(own, step)[y + step].squares)

    def _sweep(
        self, square: Square, level: int, quarter: _Quarter, wanted: Rows
    ) -> Iterator[tuple[int, int]]:
        """Each depth at which a line at that level gets to wanted squares, with those squares."""
        (x, y), (step, depths, low, high) = square, quarter
        last, obstacles = self._width - 1.0, self._obstacles(level, step)
        slopes = _uncut(low - HAIR, high + HAIR, _shadows(obstacles[y], 7 << x >> 1, x, 0))
        for depth in range(1, depths + 1):
            row, sought = obstacles[y + step * depth], wanted[y + step * depth]
            if not ((anything := row.anything) or sought):
                continue
            lit, beyond = 0, []
            for uncut in slopes:
                low, high = uncut
                left, right = x + low * depth, x + high * depth
                if right < 0.0 or left > last:
                    continue
                first, final = floor(left) + 1 if left > 0.0 else 0, floor(right)
                if sought:
                    lit |= _BELOW[final + 1] - _BELOW[first]
                # `near` has a column more on each side than the lit squares, as the lines slant.
                if anything & (near := _BELOW[final + 2] - _BELOW[first and first - 1]):
                    beyond += _uncut(low, high, _shadows(row, near, x, depth))
                else:
                    beyond.append(uncut)
            if lit := lit & sought:
                yield depth, lit
            if not (slopes := beyond):
                break

    def _find_bounds(self, level: int, box: Box) -> Box | None:
        """The smallest box round the squares of one height that are in this one."""
        rows, columns = self._at_height[level], span(box.left, box.right)
        return box_of_rows(
            [0] * box.top + [row & columns for row in rows[box.top : box.bottom + 1]]
        )

    def _find_obstacles(self, level: int, step: int) -> list[_Obstacles]:
        squares, east, south = map(self.rows_of, self._relief.above[level])
        sides, below = (south, east) if self._is_swapped else (east, south)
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
    _, squares, side_walls, far_walls, going_right, going_left = row
    near, far, shadows = depth - 0.5, depth + 0.5, []
    if depth:
        # `runs`, written out because this is where most of the time goes.
        bits = squares & columns
        while bits:
            carried = bits + (lowest := bits & -bits)
            bits &= carried
            left = lowest.bit_length() - x - 1.5
            right = (carried & -carried).bit_length() - x - 1.5
            low, high = left / (far if left > 0 else near), right / (near if right > 0 else far)
            shadows.append((low + HAIR, high - HAIR))
        for column in places(side_walls & columns) if side_walls else ():
            low, high = sorted(((column - x + 0.5) / far, (column - x + 0.5) / near))
            shadows.append((low + HAIR, high - HAIR))
        # A line that leaves an obstacle by its corner is in that obstacle's shadow already.
        going_right, going_left = going_right & ~squares, going_left & ~(squares >> 1)
    if walls := far_walls & columns:
        for first, last in runs(walls):
            shadows.append(((first - x - 0.5) / far + HAIR, (last - x + 0.5) / far - HAIR))
    if (going_right | going_left) & columns:
        for column in places((going_right >> x << x | going_left & (1 << x) - 1) & columns):
            slope = (column - x + 0.5) / far
            shadows.append((slope - 2 * HAIR, slope + 2 * HAIR))
    shadows.sort()
    return shadows


def _uncut(low: float, high: float, shadows: Slopes) -> Slopes:
    left = []
    for start, end in shadows:
        if start >= high:
            break
        if start > low:
            left.append((low, start))
        if end > low:
            low = end
    if low < high:
        left.append((low, high))
    return left
