"""Gives each role its team's `knowledge` and log. All that goes out is built from a `View`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import dropwhile
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from battlemap.models import Key, LogEntry, Role
from battlemap.storage.free_rolls import FREE_ROLLS
from battlemap.storage.history import History
from battlemap.storage.log_events import LoggedEvent, from_log
from battlemap.storage.store import Snapshot
from rules import GM, Actor, Forbidden, Refusal, write_battle
from rules.common.rounds import RoundBegan
from rules.core.battle import AnyBattle
from rules.core.figure import Figure
from rules.core.knowledge import WATCHERS, knowledge
from rules.core.unit import Unit
from rules.core.witnesses import with_fog_lifted
from rules.grid.area import Area


class Audience(NamedTuple):
    """Everyone who is shown the same thing: the GM, one side's players, or all onlookers."""

    role: str
    side: str | None = None
    troops: frozenset[str] | None = None
    """For a player who leads only some of the side's troops."""
    figures: frozenset[str] = frozenset()
    """The figures that such a player was given."""

    @classmethod
    def of(cls, key: Key) -> "Audience":
        troops = frozenset(key.troops) if key.player else None
        return cls(key.role, key.side or None, troops, frozenset(key.figures))

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def actor(self) -> Actor | None:
        if self.role == Role.WATCH:
            return None
        return GM if self.is_gm else Actor(self.side, self.troops, self.figures)

    def require_actor(self) -> Actor:
        if self.actor is None:
            raise Forbidden("watch_only", "This link is for watching; it cannot give commands.")
        return self.actor

    def commands(self, side: str | None) -> bool:
        return self.actor is not None and self.actor.commands(side)

    def leads(self, troop: Unit) -> bool:
        return self.actor is not None and self.actor.leads(troop)

    def figures_given(self, battle: AnyBattle) -> list[Figure]:
        found = (battle.figures.get(id_) for id_ in sorted(self.figures))
        return [figure for figure in found if figure and figure.side == self.side]

    def knows(self, battle: AnyBattle, troop_id: str) -> bool:
        troop = battle.troops.get(troop_id)
        return troop is not None and (self.is_gm or knowledge(battle, self.side).sees(troop))

    def events(self, entry: LogEntry, *, is_fog_lifted: bool = False) -> list[LoggedEvent]:
        """The entry's events that this audience could see when they happened."""
        events = from_log(entry.events)
        if self.is_gm:
            return events
        if entry.version == entry.start:
            # A batch may set up and start in one step.
            events = list(dropwhile(lambda event: event.kind is not RoundBegan, events))
        side = self.side or WATCHERS
        return [
            e if is_fog_lifted or e.has_details_for(side) else e.without_details()
            for e in events
            if e.is_known_to(side) or (is_fog_lifted and e.is_in_fog)
        ]

    def view(self, snapshot: Snapshot) -> "View":
        battle, history = snapshot.battle, snapshot.history
        known = None if self.is_gm else knowledge(battle, self.side)
        return View(
            audience=self,
            battle_id=snapshot.battle_id,
            version=snapshot.version,
            battle=known.battle if known else battle,
            ground_in_sight=known.ground_in_sight if known and not battle.in_setup else None,
            start=snapshot.start,
            winners=battle.winners,
            drawn=battle.drawn,
            why=battle.why,
            undo=self._name_step(history.step_to_undo),
            redo=self._name_step(history.step_to_redo),
        )

    def _name_step(self, find: Callable[[Actor], LogEntry]) -> str:
        try:
            step = find(self.actor) if self.actor else None
        except Refusal:
            return ""
        if step and step.joins:
            return "The commander's orders"
        events = self.events(step) if step else []
        events = [event for event in events if event.kind.names_its_step] or events
        return events[0].text if events else ""


@dataclass(frozen=True)
class View:
    audience: Audience
    battle_id: UUID
    version: int
    battle: AnyBattle
    """Without whatever is hidden from the audience."""
    ground_in_sight: Area | None
    """What the audience's team sees under fog; None without fog, in set-up, or with no team."""
    winners: tuple[str, ...]
    """Decided on the whole battle: an enemy that is only out of sight has not lost."""
    drawn: bool
    why: str
    """What decided the battle, in a few words; empty until something has."""
    undo: str
    """What this audience could undo, in words; empty if nothing."""
    redo: str
    start: int | None
    """The version of the Start in force; None in set-up."""

    @property
    def is_decided(self) -> bool:
        return self.drawn or bool(self.winners)

    @property
    def shows_odds(self) -> bool:
        return self.audience.is_gm or bool(self.battle.options.players_see_odds)

    @property
    def log(self) -> QuerySet[LogEntry]:
        """All but the GM get it from Start on, so that drafts in set-up give nothing away."""
        log = LogEntry.objects.filter(battle_id=self.battle_id, version__lte=self.version)
        if self.audience.is_gm:
            return log
        return log.none() if self.start is None else log.filter(start=self.start)

    @property
    def log_with_free_rolls(self) -> QuerySet[LogEntry]:
        """Adds the dice rolled in set-up. Never replay those entries: that would show set-up."""
        log = LogEntry.objects.filter(battle_id=self.battle_id, version__lte=self.version)
        if self.audience.is_gm:
            return log
        return log.filter(FREE_ROLLS if self.start is None else Q(start=self.start) | FREE_ROLLS)

    @property
    def first_version(self) -> int:
        """The earliest moment that a replay shows."""
        if self.audience.is_gm:
            return 0
        return self.version if self.start is None else self.start

    def events(self, entry: LogEntry) -> list[LoggedEvent]:
        return self.audience.events(entry, is_fog_lifted=self.battle.turn.fog_lifted)

    def as_it_was(self, version: int, battle: AnyBattle) -> "View":
        if self.battle.turn.fog_lifted:
            battle = with_fog_lifted(battle)
        then = self.audience.view(Snapshot(self.battle_id, version, battle, History()))
        return replace(then, start=self.start)

    def as_json(self) -> dict[str, Any]:
        won_in = None if self.drawn else self.battle.turn.won_in
        outcome = {"winners": self.winners, "drawn": self.drawn, "won_in": won_in}
        return {**write_battle(self.battle), "version": self.version, **outcome}
