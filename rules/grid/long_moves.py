"""The cost of a move that goes far, or a long way round.

One flood from each end shows where a path that is cheap enough can be at each moment. The floods
from each of the troop's squares then need only a small window, which follows them in stages.
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from math import inf
from operator import or_
from typing import NamedTuple

from rules.grid.area import Area, box_of_rows, span
from rules.grid.flood import Ground, Window
from rules.grid.pairing import Pairing
from rules.grid.squares import Box, Formation
from rules.grid.work import Work

WORK_OF_A_STEP = 10_000
"""What a step of a flood counts for, besides the squares of its window."""
STEPS_IN_A_STAGE = 16
ALLOWANCES = (10, 100, inf)
"""How far above the least possible cost each attempt looks."""


class TooLong(Exception):
    """The search for a move reached the limit on work."""


class _Reached(NamedTuple):
    """At least the squares that cost less than this."""

    cost: float
    squares: int


def long_move_cost(
    ground: Ground, old: Formation, new: Formation, speed: int, work: Work
) -> int | None:
    search = _Search(ground, old, new, work)
    try:
        return search.cost()
    except TooLong:
        if search.least_cost > speed:
            return None
        raise


class _Search:
    def __init__(self, ground: Ground, old: Formation, new: Formation, work: Work) -> None:
        self._ground, self._old, self._new = ground, old, new
        self._map = Window(ground, ground.whole_map)
        self._work = work
        self.least_cost: float = 0
        """The move is known to cost at least this."""

    def cost(self) -> int | None:
        for allowance in ALLOWANCES:
            if not (onward := self._flood_from_the_start(allowance)):
                return None
            budget = self.least_cost + allowance
            if (cost := self._cost_in(self._stages(onward, budget), budget)) is not None:
                return cost
            self.least_cost = budget + 1
        return None

    def _flood_from_the_start(self, allowance: float) -> list[_Reached] | None:
        """None if some new square cannot be reached at all."""
        unreached, reached, found = self._map.mask(self._new), 0, []
        for step, (cost, squares) in enumerate(self._flood_the_map(self._old), 1):
            if unreached:
                self.least_cost = max(self.least_cost, cost)
                unreached ^= unreached & squares
            elif cost > self.least_cost + allowance:
                break
            if step % STEPS_IN_A_STAGE == 0:
                found.append(_Reached(cost, reached))
            reached |= squares
        return None if unreached else [*found, _Reached(inf, reached)]

    def _flood_from_the_end(self, budget: float) -> list[_Reached]:
        reached, found = 0, []
        for step, (cost, squares) in enumerate(self._flood_the_map(self._new), 1):
            if cost > budget:
                break
            if step % (STEPS_IN_A_STAGE // 4) == 0:
                found.append(_Reached(cost, reached))
            reached |= squares
        return [*found, _Reached(inf, reached)]

    def _flood_the_map(self, start: Formation) -> Iterator[tuple[int, int]]:
        field = self._ground.field
        for level in self._map.flood(self._map.mask(start)):
            self._count_step(field.width * field.height)
            yield level

    def _stages(self, onward: list[_Reached], budget: float) -> list[tuple[float, Box]]:
        """The cost at which each stage ends, and its window. All are of one size."""
        field, grown = self._ground.field, self._map.grown
        back, start = self._flood_from_the_end(budget), self._map.mask(self._old)
        stages = []
        for (begins, _), (ends, behind) in pairwise([_Reached(0, 0), *onward]):
            # The last of `back` serves for whatever is beyond the others.
            at = bisect_right(back, budget - begins, hi=len(back) - 1, key=lambda r: r.cost)
            on_a_path = grown(behind) & grown(back[at].squares) | (0 if begins else start)
            if box := box_of_rows(list(Area(field.width, on_a_path).rows())):
                stages.append((ends, box))
        width = max(box.width for _, box in stages)
        height = max(box.height for _, box in stages)

        def enlarged(box: Box) -> Box:
            left, top = min(box.left, field.width - width), min(box.top, field.height - height)
            return Box(left, top, left + width - 1, top + height - 1)

        return [(ends, enlarged(box)) for ends, box in stages]

    def _cost_in(self, stages: list[tuple[float, Box]], budget: float) -> int | None:
        layers, places = len(self._old), {square: 1 << i for i, square in enumerate(self._new)}
        pairing = Pairing(layers, sum(places.values()))
        window = Window(self._ground, box := stages[0][1], layers)
        seen = window.layered(window.mask([square]) for square in self._old)
        due = {0: seen}
        for ends, next_box in stages:
            if next_box != box:
                kept, shift = window.repeated(_overlap(box, next_box)), _shift(box, next_box)
                due = {cost: _shifted(squares & kept, shift) for cost, squares in due.items()}
                seen = _shifted(seen & kept, shift)
                window = Window(self._ground, box := next_box, layers)
            goals = window.repeated(window.mask(self._new))
            for cost, squares in window.flood_on(due, reduce(or_, due.values(), seen)):
                if cost > budget:
                    return None
                if cost >= ends:
                    due[cost] = squares
                    break
                self._count_step(layers * box.width * box.height)
                seen |= squares
                if arrived := squares & goals:
                    for mover, reached in enumerate(window.each_layer(arrived)):
                        if reached:
                            pairing.allow(mover, sum(places[s] for s in window.squares(reached)))
                    if pairing.is_complete():
                        return cost
        return None

    def _count_step(self, squares: int) -> None:
        self._work.done += WORK_OF_A_STEP + squares
        if self._work.is_over_the_limit:
            raise TooLong


def _overlap(box: Box, other: Box) -> int:
    """The squares of a window on `box` that are also in the other."""
    if box.gap_to(other):
        return 0
    columns = span(max(other.left - box.left, 0), min(box.right, other.right) - box.left)
    rows = range(max(other.top - box.top, 0), min(box.bottom, other.bottom) - box.top + 1)
    return sum(columns << row * box.width for row in rows)


def _shift(box: Box, other: Box) -> int:
    return (box.top - other.top) * box.width + box.left - other.left


def _shifted(bits: int, shift: int) -> int:
    return bits << shift if shift > 0 else bits >> -shift
