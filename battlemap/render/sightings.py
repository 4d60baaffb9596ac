"""The markers of where enemies were last seen, under fog."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.text import Truncator

from battlemap.access.audience import View
from battlemap.render import palette
from battlemap.render.label import text_width
from battlemap.render.outline import UNIT, Point, middle_of, troop_outline
from battlemap.render.region import Region, Swap
from battlemap.render.troops import dom_id, place_in_words
from rules.common.sightings import last_seen
from rules.core.battle import AnyBattle
from rules.grid.squares import Square

NAME_SIZE, DATE_SIZE = 40, 34
LONGEST_NAME = 22
CELL = UNIT // 2
"""Markers' words are laid out on a grid of this size, and are two cells high."""
ROWS_TRIED = (0, 1, -1, 2, -2, 3, -3)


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
        place = place_in_words(self.squares)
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


def sightings_region(view: View) -> Region:
    markers = [] if view.audience.is_gm or not view.battle.has_fog else _markers(view.battle)
    return Region("fog/sightings.html", {"markers": markers})


def _markers(known: AnyBattle) -> list[Marker]:
    width, height, called = known.field.width, known.field.height, known.rules.round_word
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
