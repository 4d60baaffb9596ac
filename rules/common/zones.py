"""Named areas of the map."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta, Struct

from rules.core.battle import AnyBattle
from rules.core.knowledge import AnyKnowledge
from rules.core.parts import KeyedPart, Reference
from rules.core.sides import Actor
from rules.grid.field import MAX_SIDE
from rules.grid.formation import off_map_refusal
from rules.grid.squares import Square
from rules.parsing import Name

MAX_ZONES = 50


class Zone(Struct, frozen=True, dict=True):
    id: Name
    name: Name
    squares: Annotated[tuple[Square, ...], Meta(min_length=1, max_length=MAX_SIDE**2)]
    deploy: Name | None = None
    """The id of the side that sets up here."""

    @cached_property
    def area(self) -> frozenset[Square]:
        return frozenset(self.squares)

    def holds_most_of(self, squares: Collection[Square]) -> bool:
        return 2 * len(self.area.intersection(squares)) > len(squares)


Zones = Mapping[str, Zone]


class ZonesPart(KeyedPart[Zone]):
    name, noun = "zones", "zone"
    shape = Annotated[list[Zone], Meta(max_length=MAX_ZONES)]
    set_by = "configure"
    region = "below_troops"

    def seen(self, value: Zones, knowledge: AnyKnowledge) -> Zones:
        return value

    def check(self, value: Zones, battle: AnyBattle) -> None:
        for zone in value.values():
            if outside := next((s for s in zone.squares if s not in battle.field), None):
                raise off_map_refusal(f"Square {list(outside)} of the zone “{zone.name}”")

    def references(self, value: Zones) -> Iterator[Reference]:
        for zone in value.values():
            if zone.deploy:
                yield Reference(f"Zone “{zone.name}”", "side", zone.deploy)

    def context(self, battle: AnyBattle, actor: Actor | None) -> dict[str, Any]:
        sides = battle.sides_by_id
        rows = [(zone, sides.get(zone.deploy or "")) for zone in self.of(battle).values()]
        width, height = (battle.field.width, battle.field.height) if rows else (0, 0)
        return {self.name: rows, "map_width": width, "map_height": height}


ZONES = ZonesPart()
