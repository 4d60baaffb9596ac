"""Undo and redo, as two stacks threaded through an append-only log.

Every entry notes the top of both stacks as it left them. So what lies under an entry is
whatever was on top one version earlier, and nothing is ever rewritten.
"""

from dataclasses import dataclass
from typing import Any

from battlemap.models import LogEntry
from rules import Actor, Forbidden, Illegal
from rules.changes import reversed_changes

PLAYERS_MAY_UNDO = {"moved", "placed", "figure_moved"}


@dataclass(frozen=True)
class History:
    last_step: LogEntry | None = None
    last_undo: LogEntry | None = None

    @classmethod
    def after(cls, entry: LogEntry) -> "History":
        return cls(_at(entry, entry.undo_top), _at(entry, entry.redo_top))

    def step_to_undo(self, actor: Actor) -> LogEntry:
        if self.last_step is None:
            raise Illegal("nothing_to_undo", "There is nothing to undo.")
        if not _is_theirs_to_undo(self.last_step, actor):
            message = (
                "A player can undo only the last step, if it is their move and revealed nothing."
            )
            raise Forbidden("not_yours", message)
        return self.last_step

    def step_to_redo(self, actor: Actor) -> LogEntry:
        if self.last_undo is None or self.last_undo.step is None:
            raise Illegal("nothing_to_redo", "There is nothing to redo.")
        if not actor.commands(self.last_undo.side) or not _leads_all(self.last_undo.step, actor):
            raise Forbidden("not_yours", "A player can redo only a move that they undid.")
        return self.last_undo.step

    def undo(self, entry: LogEntry, actor: Actor) -> None:
        """Makes a new, unsaved entry into the undoing of the last step."""
        entry.kind = LogEntry.Kind.UNDO
        entry.step = step = self.step_to_undo(actor)
        entry.changes = reversed_changes(step.changes)
        entry.events = [_event_about(step, "undone")]
        earlier = _at(step, step.version - 1)
        entry.undo_top, entry.redo_top = earlier.undo_top if earlier else None, entry.version

    def redo(self, entry: LogEntry, actor: Actor) -> None:
        """Makes a new, unsaved entry into the redoing of the last step undone."""
        entry.kind = LogEntry.Kind.REDO
        entry.step = step = self.step_to_redo(actor)
        entry.changes = step.changes
        entry.events = [_event_about(step, "redone")]
        earlier = _at(step, self.last_undo.version - 1) if self.last_undo else None
        entry.undo_top, entry.redo_top = step.version, earlier.redo_top if earlier else None


def _at(entry: LogEntry, version: int | None) -> LogEntry | None:
    """The entry with that version in the same log."""
    if not version:
        return None
    if version == entry.version:
        return entry
    return LogEntry.objects.select_related("step").get(battle_id=entry.battle_id, version=version)


def _is_theirs_to_undo(step: LogEntry, actor: Actor) -> bool:
    only_moves = all(event["type"] in PLAYERS_MAY_UNDO for event in step.events)
    return actor.is_gm or (actor.side == step.side and only_moves and _leads_all(step, actor))


def _leads_all(step: LogEntry, actor: Actor) -> bool:
    moved = {troop for event in step.events for troop in event.get("about", ())}
    return actor.troops is None or moved <= actor.troops


def _event_about(step: LogEntry, kind: str) -> dict[str, Any]:
    """Known to whoever knew of any part of the step."""
    knowers = [event["known_to"] for event in step.events]
    known_to = None if None in knowers else sorted({side for sides in knowers for side in sides})
    return {"type": kind, "step": step.version, "known_to": known_to}
