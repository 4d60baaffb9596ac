"""Who stands where, and beside whom. It is updated for the troops that moved, to save time."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.core.unit import Unit
from rules.grid.squares import Square


class Occupancy(NamedTuple):
    """It never changes, so battles and threads can share it."""

    troops: Mapping[str, Unit] = {}
    occupants: dict[Square, str] = {}
    beside: Mapping[str, frozenset[str]] = {}
    """For each troop on the field, those that meet it at an edge or a corner."""

    def updated_for(self, troops: Mapping[str, Unit]) -> "Occupancy":
        old = self.troops
        differing = [id_ for id_, troop in troops.items() if old.get(id_) is not troop]
        moved = [
            i for i in differing if i not in old or old[i].held_squares != troops[i].held_squares
        ]
        left = [old[id_] for id_ in (*moved, *(old.keys() - troops.keys())) if id_ in old]
        if not moved and not left:
            return self._replace(troops=troops)
        occupants, beside = self.occupants.copy(), dict(self.beside)
        for troop in left:
            for square in troop.held_squares:
                occupants.pop(square, None)
            for other in beside.pop(troop.id, ()):
                beside[other] -= {troop.id}
        for troop in (troops[id_] for id_ in moved if troops[id_].held_squares):
            near = frozenset(occupants[s] for s in troop.surroundings if s in occupants)
            occupants.update(dict.fromkeys(troop.squares, troop.id))
            beside[troop.id] = near
            for other in near:
                beside[other] |= {troop.id}
        return Occupancy(troops, occupants, beside)


class OccupancyCache:
    """Shared by a battle and those made from it, so that each updates the last `Occupancy`."""

    def __init__(self) -> None:
        self._last = Occupancy()
        self._of_teams: dict[object, OccupancyCache] = {}

    def of_team(self, team: tuple[str, ...] | None) -> "OccupancyCache":
        """Under fog, teams know such different troops that each needs a cache of its own."""
        return self if team is None else self._of_teams.setdefault(team, OccupancyCache())

    def occupancy_of(self, troops: Mapping[str, Unit]) -> Occupancy:
        self._last = occupancy = self._last.updated_for(troops)
        return occupancy
