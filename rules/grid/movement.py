"""What it costs a formation to become another, and how far its squares can go."""

import heapq
from collections.abc import Iterator
from itertools import groupby, takewhile
from operator import itemgetter

from rules.grid.flood import Ground, Window
from rules.grid.pairing import Pairing
from rules.grid.squares import Formation

NEAR = 12
"""The margin round a move that is searched first. Most moves need no more."""
EFFORT = 20_000
"""Flood steps spent on pricing a move that is already known to be too far."""


def move_cost(ground: Ground, old: Formation, new: Formation, speed: int) -> int | None:
    """The dearest path in the best pairing of old squares with new ones.

    None when there is no way. Up to `speed` the answer is always exact; far beyond it the
    search may give up and answer None.
    """
    both = old | new
    near = ground.box_around(both, NEAR)
    cost = _cost_within(Window(ground, near), old, new, speed)
    # A path that leaves a margin must also come back, so it costs over twice the margin.
    margin = ground.field.width + ground.field.height if cost is None else cost // 2
    if margin <= NEAR or (wider := ground.box_around(both, margin)) == near:
        return cost
    return _cost_within(Window(ground, wider), old, new, speed)


def reach(ground: Ground, start: Formation, budget: int) -> Formation:
    """Every square that some square of the formation can get to."""
    if budget < 0:
        return frozenset()
    window = Window(ground, ground.box_around(start, budget))
    levels = takewhile(lambda level: level[0] <= budget, window.flood(window.mask(start)))
    return window.squares(sum(squares for _, squares in levels))


def _cost_within(window: Window, old: Formation, new: Formation, speed: int) -> int | None:
    goal = window.mask(new)

    def arrivals(index: int, start: int) -> Iterator[tuple[int, int, int]]:
        for cost, squares in window.flood(start):
            yield cost, index, squares & goal

    floods = [arrivals(index, window.mask([square])) for index, square in enumerate(old)]
    pairing = Pairing(len(old), goal)
    steps = 0
    for cost, level in groupby(heapq.merge(*floods), key=itemgetter(0)):
        if cost > speed and steps > EFFORT:
            break
        for _, index, reached in level:
            steps += 1
            pairing.allow(index, reached)
        if pairing.is_complete():
            return int(cost)
    return None
