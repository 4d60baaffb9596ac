"""Fog on the map: dimmed ground, last-seen markers, and what a move would bring into sight."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.text import Truncator

from battlemap.access.audience import View
from battlemap.render import palette
from battlemap.render.area_bitmap import area_bitmap
from battlemap.render.ground import Swap
from battlemap.render.label import text_width
from battlemap.render.outline import UNIT, Point, middle_of, troop_outline
from battlemap.render.region import Region
from battlemap.render.troops import dom_id
from rules.common.sightings import last_seen
from rules.core.battle import AnyBattle
from rules.core.knowledge import knowledge
from rules.grid.area import Area
from rules.grid.squares import Box, Square

SHADE, SHADE_OPACITY = "#10162b", 150
NIGHT_SHADE = "#000006"
"""For ground that is dark already, as a picture may be."""
LIGHT, LIGHT_OPACITY = "#ffe97a", 75
NAME_SIZE, DATE_SIZE = 40, 34
LONGEST_NAME = 22
CELL = UNIT // 2
"""Markers' words are laid out on a grid of this size, and are two cells high."""
ROWS_TRIED = (0, 1, -1, 2, -2, 3, -3)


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


class Marker(NamedTuple):
    """Where an enemy troop was last seen."""

    troop: str
    name: str
    side_name: str
    colour: str | None
    squares: tuple[Square, ...]
    when: str
    words_at: Point | None = None
    """None if other markers' words leave no room."""

    @property
    def dom_id(self) -> str:
        return f"sighting-{dom_id(self.troop)}"

    @property
    def description(self) -> str:
        left, top, right, bottom = Box.around(self.squares)
        place = f"columns {left + 1} to {right + 1}, rows {top + 1} to {bottom + 1}"
        return f"Last seen: {self.name}, {self.when}, {self.side_name}, {place}"

    @property
    def path(self) -> str:
        return troop_outline(frozenset(self.squares), inset=10)

    @property
    def colours(self) -> tuple[str, str]:
        return palette.SIDES[self.colour][0], palette.RIMS[self.colour]

    @property
    def short_name(self) -> str:
        return Truncator(self.name).chars(LONGEST_NAME)

    @property
    def words_width(self) -> float:
        return max(text_width(self.short_name) * NAME_SIZE, text_width(self.when) * DATE_SIZE)


def fog_regions(view: View) -> dict[str, Region]:
    area, field = view.ground_in_sight, view.battle.field
    colour = NIGHT_SHADE if field.theme == "night" or field.backdrop else SHADE
    shade = None if area is None else Tint(area, field.height, colour, outside=SHADE_OPACITY)
    markers = [] if view.audience.is_gm or not view.battle.has_fog else _markers(view.battle)
    return {
        "fog": Region(
            "fog/tint.html", {"tint": shade, "runs_on": bool(shade) and not field.backdrop}
        ),
        "sightings": Region("fog/sightings.html", {"markers": markers}),
    }


def _markers(known: AnyBattle) -> list[Marker]:
    width, height, called = known.field.width, known.field.height, known.rules.round_name.lower()
    markers = [
        Marker(seen.troop, seen.name, side.name, side.colour, squares, when)
        for seen in last_seen(known).values()
        for side, when in [(known.sides_by_id[seen.side], f"{called} {seen.round}")]
        # The map may have been made smaller since.
        if (squares := tuple((x, y) for x, y in seen.squares if x < width and y < height))
    ]
    return list(_with_words_placed(markers, width * UNIT, height * UNIT))


def _with_words_placed(markers: list[Marker], width: int, height: int) -> Iterator[Marker]:
    """Words go as near a marker's middle as the map's edges and earlier markers' words allow."""
    taken: set[tuple[int, int]] = set()
    for marker in markers:
        (x, middle), half = middle_of(*marker.squares), round(marker.words_width / 2)
        x = max(min(x, width - half - 10), half + 10)
        columns = range((x - half) // CELL, (x + half) // CELL + 1)
        for row in (round(middle / CELL) + step for step in ROWS_TRIED):
            cells = {(column, each) for column in columns for each in (row - 1, row)}
            if 0 < row * CELL < height and taken.isdisjoint(cells):
                taken |= cells
                yield marker._replace(words_at=(x, row * CELL))
                break
        else:
            yield marker


def sightings_swap(old: Region, new: Region) -> Swap:
    """An army may leave hundreds of markers, so a push has only those that differ."""
    before, after = set(old.context["markers"]), set(new.context["markers"])
    gone = [marker.dom_id for marker in old.context["markers"] if marker not in after]
    added = [marker for marker in new.context["markers"] if marker not in before]
    return Swap("sightings", gone, Region(new.template, {"markers": added}).render())


def coming_into_sight(before: AnyBattle, after: AnyBattle, side: str) -> SafeString:
    """The ground that a planned move would add to a side's sight. Pass known battles."""
    if after.in_setup:
        return SafeString()
    was, will_be = (knowledge(battle, side).ground_in_sight for battle in (before, after))
    if was is None or will_be is None or not (gained := will_be - was):
        return SafeString()
    light = Tint(gained, after.field.height, LIGHT, inside=LIGHT_OPACITY)
    return Region("fog/tint.html", {"tint": light, "kind": "coming-into-sight"}).render()
