"""The formations that one troop can afford to take."""

from collections.abc import Callable, Container, Iterable
from heapq import heappop, heappush
from itertools import takewhile

from rules.common.marching import ground_for
from rules.core.battle import AnyBattle
from rules.core.unit import Unit
from rules.grid.flood import Window
from rules.grid.formation import is_connected
from rules.grid.pairing import Pairing
from rules.grid.squares import Formation, Square, neighbours

FURTHEST = 40
"""The most movement that the commander plans at once, whatever a troop's speed."""


class Reachable:
    """Finds once where each of a troop's squares can go. A formation is then only a matching."""

    def __init__(self, battle: AnyBattle, troop: Unit, limit: int) -> None:
        self.budget = budget = max(min(limit - troop.march.spent, FURTHEST), 0)
        self._field, self._size = battle.field, len(troop.squares)
        ground = ground_for(battle, troop, within=budget)
        box = ground.box_around(troop.squares, budget)
        self._window = window = Window(ground, box, layers=self._size)
        starts = window.layered(window.mask([square]) for square in troop.squares)
        levels = takewhile(lambda level: level[0] <= budget, window.flood(starts))
        self._layers = window.each_layer(sum(squares for _, squares in levels))
        self._sources = {square: index for index, square in enumerate(troop.squares)}
        self._sources_for: dict[Square, int] = {}
        reached = 0
        for layer in self._layers:
            reached |= layer
        others = (obstacle.squares for obstacle in ground.obstacles_in(box))
        self.free = window.squares(reached).difference(*others)

    def reach_of(self, square: Square) -> Formation:
        """Where that one square of the troop can go."""
        return self._window.squares(self._layers[self._sources[square]]) & self.free

    def empty_pairing(self) -> Pairing:
        """A matching to add squares to one at a time, each with its `sources_for`."""
        return Pairing(0, (1 << self._size) - 1)

    def sources_for(self, square: Square) -> int:
        """Which of the troop's squares can get to a free one, as bits."""
        if (found := self._sources_for.get(square)) is None:
            bit, found = 1 << self._window.bit(square), 0
            for index, layer in enumerate(self._layers):
                if layer & bit:
                    found |= 1 << index
            self._sources_for[square] = found
        return found

    def joined_to(self, square: Square) -> list[Square]:
        free, field = self.free, self._field
        beside = [other for other in neighbours(square) if other in free]
        return [o for o in beside if not field.is_walled(square, o)] if field.barriers else beside

    def allows(self, formation: Formation) -> bool:
        pairing = self.empty_pairing()
        return (
            formation <= self.free
            and all(pairing.admit(self.sources_for(square)) for square in formation)
            and is_connected(self._field, formation)
        )

    def grown(
        self, seed: Iterable[Square], rank: Callable[[Square], float], avoid: Container[Square]
    ) -> Formation | None:
        """A whole formation round a connected seed, taking the lowest-ranked squares first."""
        pairing, chosen = self.empty_pairing(), list[Square]()
        waiting = [(float("-inf"), square) for square in sorted(seed)]
        seen = {square for _, square in waiting}
        while waiting and len(chosen) < self._size:
            _, square = heappop(waiting)
            if not pairing.admit(self.sources_for(square)):
                continue
            chosen.append(square)
            for other in self.joined_to(square):
                if other not in seen and other not in avoid:
                    seen.add(other)
                    heappush(waiting, (rank(other), other))
        return frozenset(chosen) if len(chosen) == self._size else None
