"""What a troop's drawing owes to the other troops: the way it faces and where its name goes."""

from collections.abc import Iterator, Mapping, Set
from itertools import product
from typing import NamedTuple

from battlemap.render.facing import OPPOSITE, Nearest, directions, nearest_enemies
from battlemap.render.gates import squares_under_marker
from battlemap.render.outline import UNIT
from battlemap.render.plates import Spot, plate_of, spots_round
from rules.core.battle import AnyBattle
from rules.core.unit import Unit
from rules.grid.squares import Box, Square

BLOCK = 8
"""The side, in squares, of the blocks by which a change is matched with the plates near it."""

Block = tuple[int, int]


class _Troop(NamedTuple):
    """What is worked out from a troop alone, and so lasts until the troop changes."""

    unit: Unit
    spots: list[Spot]
    blocks: frozenset[Block]
    """Those that hold its squares, and all that its plate could cover or adjoin."""
    is_routing: bool


class Arrangement:
    """Made from the battle as its viewer knows it, so that no soldier faces a hidden troop."""

    def __init__(self, battle: AnyBattle, earlier: "Arrangement | None" = None) -> None:
        """The result is the same with or without `earlier`, which saves most of the work."""
        self._basis: object = _basis_of(battle)
        if earlier and earlier._basis != self._basis:
            earlier = None
        old = earlier._troops if earlier else {}
        self._pieces = _pieces_of(battle)
        self._troops: dict[str, _Troop] = {}
        moved = set()
        for unit in battle.on_field:
            troop = old.get(unit.id)
            if troop is None or (troop.unit is not unit and troop.unit != unit):
                troop = _work_out(battle, unit)
                moved.add(unit.id)
            self._troops[unit.id] = troop
        moved |= old.keys() - self._troops.keys()
        self._nearest: dict[str, Nearest] = nearest_enemies(
            battle, earlier._nearest if earlier else {}, moved
        )
        self.facings = directions(battle, self._nearest)
        for id_ in [id_ for id_, troop in self._troops.items() if troop.is_routing]:
            self.facings[id_] = OPPOSITE[self.facings[id_]]
        self._kept_clear: set[Square] = set(_kept_clear(battle))
        cleared = self._kept_clear ^ earlier._kept_clear if earlier else ()
        changed = {(x // BLOCK, y // BLOCK) for x, y in cleared}.union(
            *(troops[i].blocks for troops in (old, self._troops) for i in moved if i in troops)
        )
        before = earlier.spots if earlier else {}
        self.spots: dict[str, Spot] = dict(self._place_plates(battle, before, changed))
        """A troop with no room round it has none, and its name is written on its tray."""

    def suits(self, battle: AnyBattle) -> bool:
        """Whether another moment, or another viewer's knowledge, gives the same arrangement."""
        return self._basis == _basis_of(battle) and self._pieces == _pieces_of(battle)

    def _place_plates(
        self, battle: AnyBattle, before: Mapping[str, Spot], changed: set[Block]
    ) -> Iterator[tuple[str, Spot]]:
        """Older troops choose first. A plate stays as it was if nothing near it has changed."""
        occupied, taken = battle.occupants.keys(), set(self._kept_clear)
        for id_, troop in self._troops.items():
            spot = before.get(id_)
            if not changed.isdisjoint(troop.blocks):
                was, spot = spot, _best_spot(troop.spots, taken, occupied)
                if spot != was:
                    changed |= troop.blocks
            if spot:
                taken.update(spot.covers)
                yield id_, spot


def _basis_of(battle: AnyBattle) -> object:
    return battle.options, battle.teams, battle.field.width, battle.field.height


def _pieces_of(battle: AnyBattle) -> object:
    """The field is among them, since a wall parts a front."""
    return battle.on_field, battle.figures, battle.field


def _best_spot(spots: list[Spot], taken: set[Square], occupied: Set[Square]) -> Spot | None:
    """The first free one that lies against no other troop, or else the first free one."""
    fallback = None
    for spot in spots:
        if taken.isdisjoint(spot.covers) and occupied.isdisjoint(spot.covers):
            if occupied.isdisjoint(spot.adjoins):
                return spot
            fallback = fallback or spot
    return fallback


def _work_out(battle: AnyBattle, unit: Unit) -> _Troop:
    summary, field = battle.rules.summarize(battle, unit), battle.field
    plate = plate_of(unit.name, summary.numbers, unit.box.width).plate
    spots = [
        spot
        for spot in spots_round(unit.formation, plate.width)
        for (left, row), (right, _) in [(spot.covers[0], spot.covers[-1])]
        if left >= 0 and right < field.width and 0 <= row < field.height
    ]
    blocks = _blocks_round(unit.box, plate.width // UNIT + 1)
    return _Troop(unit, spots, blocks, summary.condition == "routing")


def _blocks_round(box: Box, plate_columns: int) -> frozenset[Block]:
    columns = range((box.left - plate_columns) // BLOCK, (box.right + plate_columns) // BLOCK + 1)
    return frozenset(product(columns, range((box.top - 2) // BLOCK, (box.bottom + 2) // BLOCK + 1)))


def _kept_clear(battle: AnyBattle) -> Iterator[Square]:
    """Gates' markers, figures with their names, and the squares beside a front of one corner."""
    for gate in battle.field.gates:
        yield from squares_under_marker(gate)
    for figure in battle.figures.values():
        x, y = figure.square
        if not figure.troop:
            yield from ((x, y), (x - 1, y + 1), (x, y + 1), (x + 1, y + 1))
    for troop, enemy in battle.fronts:
        pairs = battle.contact(troop, enemy)
        if all(x != enemy_x and y != enemy_y for (x, y), (enemy_x, enemy_y) in pairs):
            for (x, y), (enemy_x, enemy_y) in pairs:
                yield from ((x, enemy_y), (enemy_x, y))
