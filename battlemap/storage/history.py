"""Undo and redo, as two stacks kept in an append-only log.

Each entry records the top of both stacks. The item under an entry is the one that was on top
one version earlier, so no entry is ever rewritten.
"""

from dataclasses import dataclass
from typing import Any

from msgspec import convert

from battlemap.models import LogEntry
from battlemap.storage.log_events import LoggedEvent, Redone, Undone, from_log, to_log
from rules import Actor, Forbidden, Illegal
from rules.common.figures import FIGURES, FigureEvent
from rules.core.changes import Change, merged, reversed_changes
from rules.core.figure import Figure


@dataclass(frozen=True)
class History:
    last_step: LogEntry | None = None
    last_undo: LogEntry | None = None
    start: int | None = None

    @classmethod
    def after(cls, entry: LogEntry) -> "History":
        return cls(_at(entry, entry.undo_top), _at(entry, entry.redo_top), entry.start)

    def step_to_undo(self, actor: Actor) -> LogEntry:
        if self.last_step is None:
            raise Illegal("nothing_to_undo", "There is nothing to undo.")
        if not _is_theirs_to_undo(self.last_step, actor):
            message = (
                "A player can undo only the last step, if it is their own, revealed nothing "
                "and did not pass the turn."
            )
            raise Forbidden("not_yours", message)
        return self.last_step

    def step_to_redo(self, actor: Actor) -> LogEntry:
        if self.last_undo is None or self.last_undo.step is None:
            raise Illegal("nothing_to_redo", "There is nothing to redo.")
        if not actor.commands(self.last_undo.side) or not _leads_all(self.last_undo.step, actor):
            raise Forbidden("not_yours", "A player can redo only a move that they undid.")
        return self.last_undo.step

    def pass_over(self, entry: LogEntry) -> None:
        """Makes a new, unsaved entry one that undo and redo pass over."""
        entry.undo_top = self.last_step.version if self.last_step else None
        entry.redo_top = self.last_undo.version if self.last_undo else None

    def undo(self, entry: LogEntry, actor: Actor) -> None:
        """Makes a new, unsaved entry into the undoing of the last step."""
        entry.kind = LogEntry.Kind.UNDO
        entry.step = step = self.step_to_undo(actor)
        run = _run_ending_in(step)
        entry.changes = reversed_changes(_changes_of(run))
        entry.events = [_event_about(run, Undone)]
        earlier = _at(step, run[0].version - 1)
        entry.undo_top, entry.redo_top = earlier.undo_top if earlier else None, entry.version

    def redo(self, entry: LogEntry, actor: Actor) -> None:
        """Makes a new, unsaved entry into the redoing of the last step undone."""
        entry.kind = LogEntry.Kind.REDO
        entry.step = step = self.step_to_redo(actor)
        run = _run_ending_in(step)
        entry.changes = _changes_of(run)
        entry.events = [_event_about(run, Redone)]
        earlier = _at(step, self.last_undo.version - 1) if self.last_undo else None
        entry.undo_top, entry.redo_top = step.version, earlier.redo_top if earlier else None


def _at(entry: LogEntry, version: int | None) -> LogEntry | None:
    """The entry with that version in the same log."""
    if not version:
        return None
    if version == entry.version:
        return entry
    return LogEntry.objects.select_related("step").get(battle_id=entry.battle_id, version=version)


def _run_ending_in(step: LogEntry) -> list[LogEntry]:
    """The steps that are undone together: just this one, or a run of the commander's orders."""
    if not step.joins:
        return [step]
    run = LogEntry.objects.filter(
        battle_id=step.battle_id, joins=step.joins, version__range=(step.joins, step.version)
    )
    return list(run.order_by("version"))


def _changes_of(run: list[LogEntry]) -> list[Change]:
    return merged(change for step in run for change in step.changes)


def _is_theirs_to_undo(step: LogEntry, actor: Actor) -> bool:
    only_moves = not step.joins and all(e.kind.player_may_undo for e in _as_its_side_saw(step))
    is_theirs = actor.side == step.side and only_moves and _leads_all(step, actor)
    return actor.is_gm or (is_theirs and not _passed_the_turn(step))


def _as_its_side_saw(step: LogEntry) -> list[LoggedEvent]:
    """That an unseen enemy spotted the move must not stop its undo, or the player would know."""
    return [e for e in from_log(step.events) if not step.side or e.is_known_to(step.side)]


def _passed_the_turn(step: LogEntry) -> bool:
    turns = (change for change in step.changes if change["part"] == "turn")
    return any(turn["before"].get("active") != turn["after"].get("active") for turn in turns)


def _leads_all(step: LogEntry, actor: Actor) -> bool:
    events = _as_its_side_saw(step)
    if actor.troops is None:
        return True
    figures = {e.stored["figure"] for e in events if issubclass(e.kind, FigureEvent)}
    troops = {troop for e in events if not issubclass(e.kind, FigureEvent) for troop in e.about}
    changed = (c["after"] for c in step.changes if c["part"] == FIGURES.name and c["id"] in figures)
    plays_all = all(after and actor.plays(convert(after, Figure)) for after in changed)
    is_for_whole_side = not troops and not figures
    return plays_all and troops <= actor.troops and not is_for_whole_side


def _event_about(run: list[LogEntry], kind: type[Undone]) -> dict[str, Any]:
    """An undo or redo is known to every side that knew of any of its steps."""
    events = [event for step in run for event in from_log(step.events)]
    knowers, is_in_fog = [e.known_to for e in events], any(e.is_in_fog for e in events)
    known_to = None if None in knowers else tuple(sorted({s for k in knowers for s in k or ()}))
    first, last = run[0].version, run[-1].version
    return to_log(kind(first=first, step=last, known_to=known_to, is_in_fog=is_in_fog))
