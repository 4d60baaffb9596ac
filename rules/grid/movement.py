"""What it costs a formation to become another, and how far its squares can go."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from math import inf

from rules.grid.flood import Ground, Window, squares_in
from rules.grid.long_moves import WORK_OF_A_STEP, long_move_cost
from rules.grid.pairing import Pairing
from rules.grid.squares import Box, Formation, Square
from rules.grid.work import Work

NEAR = 12
"""The furthest that the first search strays from the direct path. Most moves need no more."""
LEAST_DETOUR = 4
"""The extra cost that the first search allows for detours, even beyond the troop's speed."""
MOST_DIRECT_WORK = 50_000_000
"""Above this many squares flooded, a search is worth narrowing down first."""
MOST_REMEMBERED = 400
"""The most squares in one entry of `_remembered_squares`, which keeps it under 10 MiB."""


def move_cost(
    ground: Ground, old: Formation, new: Formation, speed: int, work: Work | None = None
) -> int | None:
    """The cost of the longest path in the best pairing of old squares with new ones.

    None if there is no path, or if the move is beyond `speed` and too long to measure. One that
    may be within it and is too long to measure raises `TooLong`.
    """
    start, end = Box.around(old), Box.around(new)
    direct = max(abs(a - b) for a, b in zip(start, end, strict=True))
    budget = direct + min(max(speed - direct, LEAST_DETOUR), 2 * NEAR)
    box = _box_of_paths(ground, start, end, budget)
    work, squares = work or Work(), len(old) * box.width * box.height
    if squares * budget <= MOST_DIRECT_WORK:
        cost = _cost_within(Window(ground, box, layers=len(old)), old, new, 2 * budget)
        work.done += (squares + WORK_OF_A_STEP * len(old)) * (2 * budget if cost is None else cost)
        # Above the budget, a cheaper way may lie outside what was searched.
        if cost is not None and (cost <= budget or _box_of_paths(ground, start, end, cost) == box):
            return cost
    return long_move_cost(ground, old, new, speed, work)


def reach(ground: Ground, start: Formation, budget: int) -> Formation:
    """Every square that some square of the formation can get to."""
    if budget < 0:
        return frozenset()
    window = Window(ground, ground.box_around(start, budget))
    levels = takewhile(lambda level: level[0] <= budget, window.flood(window.mask(start)))
    return window.squares(sum(squares for _, squares in levels))


def distances(
    ground: Ground, start: Formation, until: Formation, beyond: int, most: float = inf
) -> dict[Square, int]:
    """The cost to each square, up to `beyond` more than the cost to `until`, and up to `most`."""
    window = Window(ground, box := ground.whole_map)
    found: dict[Square, int] = {}
    for cost, squares in _flood_past(window, start, until, beyond):
        if cost > most:
            break
        listed = _remembered_squares if squares.bit_count() <= MOST_REMEMBERED else squares_in
        found |= dict.fromkeys(listed(box, squares), cost)
    return found


@lru_cache(maxsize=256)
def _remembered_squares(box: Box, mask: int) -> tuple[Square, ...]:
    """A side's troops mostly measure from the same enemies and zones, so their floods repeat."""
    return tuple(squares_in(box, mask))


def costs_to(ground: Ground, start: Formation, goal: Formation, beyond: int) -> list[int]:
    """The different costs that `distances` gives the goal's squares, without listing the rest."""
    window = Window(ground, ground.whole_map)
    wanted = window.mask(goal)
    return [cost for cost, squares in _flood_past(window, start, goal, beyond) if squares & wanted]


def _flood_past(
    window: Window, start: Formation, until: Formation, beyond: int
) -> Iterator[tuple[int, int]]:
    goal, last = window.mask(until), None
    for cost, squares in window.flood(window.mask(start)):
        if last is not None and cost > last:
            return
        yield cost, squares
        if last is None and squares & goal:
            last = cost + beyond


def _box_of_paths(ground: Ground, start: Box, end: Box, cost: int) -> Box:
    """A box that contains every path of at most that cost."""
    return Box(
        max((start.left + end.left - cost + 1) // 2, 0),
        max((start.top + end.top - cost + 1) // 2, 0),
        min((start.right + end.right + cost) // 2, ground.field.width - 1),
        min((start.bottom + end.bottom + cost) // 2, ground.field.height - 1),
    )


def _cost_within(window: Window, old: Formation, new: Formation, most: int) -> int | None:
    goal = window.mask(new)
    goals, pairing = window.repeated(goal), Pairing(len(old), goal)
    starts = window.layered(window.mask([square]) for square in old)
    for cost, squares in window.flood(starts):
        if cost > most:
            break
        if arrived := squares & goals:
            for index, reached in enumerate(window.each_layer(arrived)):
                if reached:
                    pairing.allow(index, reached)
            if pairing.is_complete():
                return cost
    return None
