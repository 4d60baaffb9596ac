"""Fog on the map: dimmed ground, and what a move would bring into sight."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from battlemap.access.audience import View
from battlemap.render.area_bitmap import area_bitmap
from battlemap.render.region import Region
from battlemap.render.sightings import sightings_region
from rules.core.battle import AnyBattle
from rules.core.knowledge import knowledge
from rules.grid.area import Area

SHADE, SHADE_OPACITY = "#10162b", 150
NIGHT_SHADE = "#000006"
"""For ground that is dark already, as a picture may be."""
LIGHT, LIGHT_OPACITY = "#ffe97a", 75


class Tint(NamedTuple):
    """One colour over the map, with one opacity inside an area and another outside it."""

    area: Area
    height: int
    colour: str
    inside: int = 0
    outside: int = 0

    @property
    def address(self) -> str:
        return area_bitmap(*self)


def fog_regions(view: View) -> dict[str, Region]:
    area, field = view.ground_in_sight, view.battle.field
    colour = NIGHT_SHADE if field.theme == "night" or field.backdrop else SHADE
    shade = None if area is None else Tint(area, field.height, colour, outside=SHADE_OPACITY)
    return {
        "fog": Region(
            "fog/tint.html", {"tint": shade, "runs_on": bool(shade) and not field.backdrop}
        ),
        "sightings": sightings_region(view),
    }


def coming_into_sight(before: AnyBattle, after: AnyBattle, side: str) -> SafeString:
    """The ground that a planned move would add to a side's sight. Pass known battles."""
    if after.in_setup:
        return SafeString()
    was, will_be = (knowledge(battle, side).ground_in_sight for battle in (before, after))
    if was is None or will_be is None or not (gained := will_be - was):
        return SafeString()
    light = Tint(gained, after.field.height, LIGHT, inside=LIGHT_OPACITY)
    return Region("fog/tint.html", {"tint": light, "kind": "coming-into-sight"}).render()
