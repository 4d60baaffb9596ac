"""Finds where a troop should stand when it does not charge."""

from collections.abc import Collection, Iterator
from functools import partial
from math import dist

from rules.core.unit import Unit
from rules.grid.squares import DIAGONAL, STRAIGHT, Formation, Square, distance, neighbours, shifted
from rules.tactics.position_value import CAUGHT, STEP, PositionValue
from rules.tactics.reachable import Reachable
from rules.tactics.search_settings import SearchSettings

INERTIA = 0.015
"""What a troop gives up to stay put, or to keep its shape."""
COMPACT = 0.7
"""A troop keeps its shape only if it fills this much of the box round it."""


def best_position(
    troop: Unit,
    reachable: Reachable,
    position_value: PositionValue,
    avoid: Collection[Square],
    search: SearchSettings,
) -> Formation | None:
    """None if it is best where it is."""
    is_free = not any(square in avoid for square in troop.squares)
    best_worth = position_value.worth(troop.formation) + (INERTIA if is_free else -CAUGHT)
    best, found, breadth = None, 0, search.breadth
    for middle in _spaced_out(troop, reachable, position_value, avoid, breadth):
        kept = _in_the_same_shape(troop, middle, reachable, avoid)
        if formation := kept or reachable.grown([middle], partial(_block_rank, middle), avoid):
            worth = position_value.worth(formation) - (0 if kept else INERTIA)
            worth += search.noise(2 * STEP)
            if worth > best_worth and formation != troop.formation:
                best, best_worth = formation, worth
            if (found := found + 1) == breadth:
                break
    return best


def _spaced_out(
    troop: Unit,
    reachable: Reachable,
    position_value: PositionValue,
    avoid: Collection[Square],
    breadth: int,
) -> Iterator[Square]:
    """Places for the troop's middle, best first, and no two of them side by side."""
    here, estimate = troop.central_square, position_value.estimate
    places = position_value.in_bounds(sorted(reachable.reach_of(here).difference(avoid)))
    places = places[:: 1 + len(places) // (40 * breadth)]
    places.sort(key=lambda place: 1e-4 * dist(place, here) - estimate(place))
    tried, beside_tried = 0, set[Square]()
    for place in places:
        if tried == 10 * breadth:
            return
        if place not in beside_tried:
            tried += 1
            beside_tried.update(neighbours(place, STRAIGHT + DIAGONAL))
            yield place


def _in_the_same_shape(
    troop: Unit, middle: Square, reachable: Reachable, avoid: Collection[Square]
) -> Formation | None:
    """The troop shifted to `middle`. None if it cannot be, or is not compact and should re-form."""
    if len(troop.squares) < COMPACT * troop.box.width * troop.box.height:
        return None
    moved = shifted(
        troop.squares, middle[0] - troop.central_square[0], middle[1] - troop.central_square[1]
    )
    return moved if moved.isdisjoint(avoid) and reachable.allows(moved) else None


def _block_rank(middle: Square, square: Square) -> float:
    """Ranks squares so that a formation grows as a block. The offsets break ties."""
    return distance(middle, square) + dist((middle[0] + 0.3, middle[1] + 0.2), square) / 4
