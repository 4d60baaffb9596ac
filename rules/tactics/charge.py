"""Finds the formation in which to meet an enemy: the widest front, wrapped round its corners."""

from bisect import insort
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from math import dist
from typing import NamedTuple

from rules.common.house_rules import HOUSE_RULES, imagined_at
from rules.core.battle import AnyBattle
from rules.core.doctrine import Weight
from rules.core.unit import Unit
from rules.grid.contact import touching_pairs
from rules.grid.squares import Formation, Square, centre
from rules.tactics.reachable import Reachable
from rules.tactics.regular_shapes import made_regular
from rules.tactics.search_settings import SearchSettings

PER_SQUARE = 0.0005
"""A tie-break between equal fronts, for the one with fewer squares and a shorter move."""
NOISE = 0.1
"""The most random error in a charge's worth, when play is to vary."""


class Charge(NamedTuple):
    worth: float
    formation: Formation


class Fronts:
    """What it is worth to a troop to stand against the enemies near it."""

    def __init__(
        self, battle: AnyBattle, troop: Unit, enemies: Sequence[Unit], weight: Weight
    ) -> None:
        self._battle, self._troop, self._enemies = battle, troop, enemies
        self._weights = [weight(enemy) for enemy in enemies]
        self.touched: dict[Square, dict[int, int]] = {}
        """From each square, the index of each enemy that it touches, and which squares, as bits."""
        corners = battle.options.contact == "corners"
        for index, enemy in enumerate(enemies):
            pairs = touching_pairs(
                battle.field, enemy.formation, enemy.surroundings, corners=corners
            )
            bits = {square: 1 << place for place, square in enumerate(enemy.squares)}
            for theirs, ours in pairs:
                touched = self.touched.setdefault(ours, {})
                touched[index] = touched.get(index, 0) | bits[theirs]
        self._has_house_rules = bool(HOUSE_RULES.of(battle))
        self._worth_against = cache(partial(self._melee_worth, troop))

    def worth(self, squares: Sequence[Square] | Formation) -> float | None:
        """None if they touch nobody."""
        fronts: dict[int, tuple[int, int]] = {}
        for touched in filter(None, map(self.touched.get, squares)):
            for index in touched:
                ours, theirs = fronts.get(index, (0, 0))
                fronts[index] = ours + 1, theirs | touched[index]
        if not fronts:
            return None
        worth_against: Callable[[int, int, int], float] = self._worth_against
        if self._has_house_rules:
            there = imagined_at(self._battle, self._troop, squares)
            worth_against = partial(self._melee_worth, there)
        return sum([worth_against(i, a, b.bit_count()) for i, (a, b) in fronts.items()])

    def _melee_worth(self, troop: Unit, index: int, ours: int, theirs: int) -> float:
        battle, enemy = self._battle, self._enemies[index]
        worth = battle.rules.doctrine.melee_worth(battle, troop, enemy, ours, theirs)
        if worth <= 0:
            return worth
        return worth * self._weights[index] * battle.rules.doctrine.priority(battle, troop, enemy)


def best_charge(
    troop: Unit,
    reachable: Reachable,
    fronts: Fronts,
    targets: Sequence[Unit],
    search: SearchSettings,
) -> Charge | None:
    """Of the most promising fronts, a few are filled out into formations and compared."""
    home, breadth = centre(troop.squares), search.breadth
    arcs = {arc for enemy in targets for arc in _arcs(troop, reachable, enemy, breadth)}
    estimates = [
        (worth - PER_SQUARE * (len(arc) + dist(arc[0], home)), arc)
        for arc in arcs
        if (worth := fronts.worth(arc)) is not None
    ]
    charges: list[Charge] = []
    for _, arc in sorted(estimates, reverse=True)[: 12 * breadth]:
        if formation := _filled_out(arc, home, reachable, fronts):
            charges.append(Charge(fronts.worth(formation) or 0, formation))
        if len(charges) == breadth:
            break
    if not charges:
        return None
    best = max(charges, key=lambda charge: charge.worth + search.noise(NOISE))
    formation = made_regular(best.formation, reachable, fronts.worth)
    return Charge(fronts.worth(formation) or 0, formation)


def _arcs(
    troop: Unit, reachable: Reachable, enemy: Unit, breadth: int
) -> Iterator[tuple[Square, ...]]:
    """Each connected run of squares beside an enemy that the troop could occupy."""
    ring, size = enemy.surroundings & reachable.free, len(troop.squares)
    sources = {square: reachable.sources_for(square) for square in ring}
    onward = {square: [s for s in reachable.joined_to(square) if s in ring] for square in ring}
    starts = sorted(ring)
    for start in starts[:: 1 + len(starts) // (12 * breadth)]:
        pairing, arc, waiting = reachable.empty_pairing(), list[Square](), [start]
        for square in waiting:
            if pairing.admit(sources[square]):
                insort(arc, square)
                yield tuple(arc)
                if len(arc) == size:
                    break
                waiting += [other for other in onward[square] if other not in waiting]


def _filled_out(
    arc: Sequence[Square], home: tuple[float, float], reachable: Reachable, fronts: Fronts
) -> Formation | None:
    """Adds the troop's other squares behind the arc or, failing that, toward where it stands."""
    (x, y), (home_x, home_y) = centre(arc), home
    for lag in (0.2, 1):
        rear = (x + (home_x - x) * lag, y + (home_y - y) * lag)
        if formation := reachable.grown(arc, partial(dist, rear), fronts.touched):
            return formation
    return None
