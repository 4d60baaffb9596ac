"""Works out what a command would log and leave. Only `play` saves it."""

from dataclasses import replace
from functools import partial
from random import SystemRandom
from typing import Any

from msgspec import Struct

import rules
from battlemap.game.needed_dice import Faces
from battlemap.models import LogEntry, MapImage
from battlemap.storage.free_rolls import is_free_roll
from battlemap.storage.log_events import to_log
from battlemap.storage.rewind import Rewind
from battlemap.storage.starts import start_of
from battlemap.storage.store import Snapshot, pictures_named
from rules import Actor, Forbidden
from rules.core.battle import AnyBattle
from rules.core.changes import changes_between, with_changes
from rules.core.dice import Dice, TableDice
from rules.core.events import Event
from rules.core.witnesses import as_witnessed
from rules.parsing import Name, parse

DICE = rules.RandomDice(SystemRandom())
SERVER_COMMANDS = ("undo", "redo", "rewind", "rename")
"""Those that the rules do not know. None rolls dice."""


class Renamed(Event, frozen=True, tag="renamed"):
    wording = "The GM renamed the battle"
    in_report = in_gif = False


class Rename(Struct, tag="rename", forbid_unknown_fields=True):
    name: Name

    def apply(self, battle: AnyBattle, actor: Actor) -> tuple[AnyBattle, list[Event]]:
        if not actor.is_gm:
            raise Forbidden("gm_only", "Only the GM can rename the battle.")
        return replace(battle, name=self.name), [Renamed()]


def draft(
    snapshot: Snapshot, actor: rules.Actor, command: dict[str, Any], faces: Faces | None = None
) -> tuple[LogEntry, AnyBattle]:
    """The unsaved log entry for a command, and the battle that it leaves."""
    entry, after = _entry_for(snapshot, actor, command, TableDice(faces, DICE) if faces else DICE)
    entry.start = None if after.in_setup else start_of(entry, partial(_start_at, snapshot))
    return entry, after


def _start_at(now: Snapshot, version: int) -> int | None:
    if version == now.version:
        return now.start
    log = LogEntry.objects.filter(battle_id=now.battle_id, version=version)
    return log.values_list("start", flat=True).first() or 0


def _entry_for(
    snapshot: Snapshot, actor: rules.Actor, command: dict[str, Any], dice: Dice
) -> tuple[LogEntry, AnyBattle]:
    battle, version = snapshot.battle, snapshot.version + 1
    entry = LogEntry(battle_id=snapshot.battle_id, version=version, side=actor.side or "")
    if (kind := command.get("type")) in ("undo", "redo"):
        (snapshot.history.undo if kind == "undo" else snapshot.history.redo)(entry, actor)
        return entry, with_changes(battle, entry.changes)
    if kind == "rewind":
        after, events = parse(command, Rewind, "Rewind").apply(snapshot, actor)
    elif kind == "rename":
        after, events = parse(command, Rename, "Rename").apply(battle, actor)
    else:
        after, events = rules.apply(battle, rules.parse_command(battle, command), dice, actor)
    _check_pictures_are_stored(snapshot, after)
    entry.changes = changes_between(battle, after)
    entry.events = [to_log(event) for event in as_witnessed(battle, after, events)]
    entry.undo_top = version
    entry.joins = version if kind == "delegate" else None
    if kind == "rename" or is_free_roll(entry):
        snapshot.history.pass_over(entry)
    return entry, after


def _check_pictures_are_stored(before: Snapshot, after: AnyBattle) -> None:
    if not (new := pictures_named(after) - pictures_named(before.battle)):
        return
    stored = MapImage.objects.filter(battle_id=before.battle_id).values_list("digest", "is_art")
    if not new.issubset(stored):
        raise rules.Malformed("unknown_picture", "No such picture was uploaded to this battle.")
