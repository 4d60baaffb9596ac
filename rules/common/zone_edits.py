"""The GM paints, names and removes zones, one at a time."""

from itertools import count
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from rules.common.configure import Configured
from rules.common.map_edits import MAX_EDGES
from rules.common.zones import MAX_ZONES, ZONES, Zone, Zones
from rules.core.scene import AnyScene, Command
from rules.errors import Illegal, Malformed
from rules.grid.squares import Square
from rules.parsing import Name


class ZoneCommand(Command, frozen=True, kw_only=True):
    gm_only = "change zones"
    zone: Name

    def existing(self, scene: AnyScene) -> Zone:
        if (zone := ZONES.of(scene.battle).get(self.zone)) is None:
            raise Malformed("unknown_zone", f"There is no zone “{self.zone}”.")
        return zone


class PaintZone(ZoneCommand, frozen=True, kw_only=True, tag="paint_zone"):
    """Adds squares to a zone, which is made if need be. Erasing its last square removes it."""

    squares: Annotated[tuple[Square, ...], Meta(min_length=1, max_length=MAX_EDGES)]
    erase: bool = False
    name: Name | None = None
    """For a new zone."""

    def perform(self, scene: AnyScene) -> None:
        zones = ZONES.of(scene.battle)
        if self.erase or self.zone in zones:
            zone = self.existing(scene)
        elif len(zones) < MAX_ZONES:
            zone = Zone(self.zone, self.name or _unused_name(zones), ())
        else:
            raise Illegal("too_many", f"A battle holds at most {MAX_ZONES} zones.")
        area = zone.area - set(self.squares) if self.erase else zone.area | set(self.squares)
        _save(scene, replace(zone, squares=tuple(sorted(area))))


class EditZone(ZoneCommand, frozen=True, kw_only=True, tag="edit_zone"):
    name: Name | None = None
    deploy: Name | UnsetType | None = UNSET

    def perform(self, scene: AnyScene) -> None:
        zone = self.existing(scene)
        deploy = zone.deploy if self.deploy is UNSET else self.deploy
        _save(scene, replace(zone, name=self.name or zone.name, deploy=deploy))


class RemoveZone(ZoneCommand, frozen=True, kw_only=True, tag="remove_zone"):
    def perform(self, scene: AnyScene) -> None:
        _save(scene, replace(self.existing(scene), squares=()))


def _save(scene: AnyScene, zone: Zone) -> None:
    """A zone with no squares is removed."""
    zones = {**ZONES.of(scene.battle), zone.id: zone}
    scene.set(ZONES, {id_: each for id_, each in zones.items() if each.squares})
    scene.tell(Configured(summary=f"the zone “{zone.name}”" if zone.squares else "the zones"))


def _unused_name(zones: Zones) -> str:
    taken = {zone.name for zone in zones.values()}
    return next(name for number in count(1) if (name := f"Zone {number}") not in taken)
