"""Unsaved messages between pages: drags, pings, measurements, areas and the GM's camera."""

from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import Meta, Struct

from battlemap.access.audience import Audience
from battlemap.render.screen import Screen
from battlemap.storage.staging import Frame
from rules.core.battle import AnyBattle
from rules.core.knowledge import knowledge
from rules.grid.area import Area
from rules.grid.area_of_effect import AreaOfEffect, Coordinate
from rules.grid.formation import MAX_SQUARES
from rules.grid.squares import distance
from rules.parsing import Name, OptionalText, to_plain

MAX_DRAGGED = 50

Square = tuple[Coordinate, Coordinate]
Shown = dict[str, Any] | None


class Hello(Struct, tag="hello"):
    """A client must send this to receive signals and staging as well as changes."""

    name: OptionalText = ""
    has_areas: bool = False
    """The page still shows areas that it was sent on an earlier socket."""


class Signal(Struct):
    gm_only: ClassVar[bool] = False
    is_play: ClassVar[bool] = False
    """Players cannot send such a signal while the game is paused."""
    is_echoed: ClassVar[bool] = True
    """The sender receives the signal too."""

    def is_allowed(self, audience: Audience, battle: AnyBattle) -> bool:
        return audience.is_gm or (audience.actor is not None and not self.gm_only)

    def as_seen_on(self, screen: Screen, battle: AnyBattle, sent_by: str | None) -> Shown:
        """`sent_by` is the sender's side, or None for the GM."""
        return dict(to_plain(self))


class Placement(Struct):
    troop: Name
    squares: Annotated[list[Square], Meta(min_length=1, max_length=MAX_SQUARES)]


class Drag(Signal, tag="drag"):
    is_play = True
    is_echoed = False
    placements: Annotated[list[Placement], Meta(max_length=MAX_DRAGGED)]
    is_over: bool = False
    """A finished drag still lists its troops, so only those who saw the drag are told."""

    def is_allowed(self, audience: Audience, battle: AnyBattle) -> bool:
        troops = (battle.troops.get(placement.troop) for placement in self.placements)
        leads_all = all(troop and audience.leads(troop) for troop in troops)
        return leads_all and super().is_allowed(audience, battle)

    def as_seen_on(self, screen: Screen, battle: AnyBattle, sent_by: str | None) -> Shown:
        audience = screen.audience
        seen = [
            p
            for p in self.placements
            if audience.knows(battle, p.troop)
            and (
                shares_view(audience, battle, battle.troops[p.troop].side)
                or _ground_in_sight(audience, battle).overlaps(p.squares)
            )
        ]
        return dict(to_plain(Drag(seen, self.is_over))) if seen else None


class Ping(Signal, tag="ping"):
    square: Square

    def as_seen_on(self, screen: Screen, battle: AnyBattle, sent_by: str | None) -> Shown:
        is_shown = sent_by is None or shares_view(screen.audience, battle, sent_by)
        return super().as_seen_on(screen, battle, sent_by) if is_shown else None


class Measure(Signal, tag="measure"):
    start: Square
    end: Square

    def as_seen_on(self, screen: Screen, battle: AnyBattle, sent_by: str | None) -> Shown:
        if not shares_view(screen.audience, battle, sent_by):
            # The GM often measures from a troop that is out of sight.
            ground = _ground_in_sight(screen.audience, battle)
            if sent_by or self.start not in ground or self.end not in ground:
                return None
        words = battle.rules.distance_in_words(battle.options, distance(self.start, self.end))
        return {**to_plain(self), "words": words}


class LayArea(Signal, tag="lay_area"):
    """A burst, cone or line, in place of its author's last. `LaidAreas` keeps and shows it."""

    author: Name
    area: AreaOfEffect
    is_renewal: bool = False
    """It only says that the author is still there, and is not shown if it has been cleared."""


class ClearArea(Signal, tag="clear_area"):
    author: Name
    side: Name | None = None
    """The author's, for the GM to clear a player's area. Players clear only their own side's."""


class Look(Signal, tag="look"):
    """Where the GM is looking, for a table screen that mirrors it."""

    gm_only = True
    frame: Frame

    def as_seen_on(self, screen: Screen, battle: AnyBattle, sent_by: str | None) -> Shown:
        return super().as_seen_on(screen, battle, sent_by) if screen.is_table else None


class Skip(Signal, tag="skip"):
    """The table screen should go straight to the result of the rolls that it is showing."""

    gm_only = True


def shares_view(audience: Audience, battle: AnyBattle, side: str | None) -> bool:
    """Whether the fog keeps nothing of that side's from the audience."""
    return audience.is_gm or not battle.has_fog or side in knowledge(battle, audience.side).team


def _ground_in_sight(audience: Audience, battle: AnyBattle) -> Area:
    """Empty for watchers with no side, or a drag could trace out what the enemy has in sight."""
    return knowledge(battle, audience.side).ground_in_sight or Area(battle.field.width)


_decoder = msgspec.json.Decoder(Hello | Drag | Ping | Measure | LayArea | ClearArea | Look | Skip)


def read_signal(text: str) -> Hello | Signal | None:
    try:
        signal: Hello | Signal = _decoder.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return None
    return signal
