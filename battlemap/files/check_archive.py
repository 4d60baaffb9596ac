"""Checks that an imported battle can be played, and undone all the way back."""

from collections.abc import Callable

import msgspec
from django.core.exceptions import ObjectDoesNotExist

from battlemap.files.records import Log, LogEntryRecord, Records, needs_upgrade
from battlemap.models import LOG_SCHEMA
from battlemap.storage.log_events import LoggedEvent
from battlemap.storage.store import pictures_named
from rules import Malformed, read_battle, write_battle
from rules.catalogue import RULE_SETS
from rules.core.battle import AnyBattle, Turn
from rules.core.changes import reversed_changes, with_changes


class _Damaged(ValueError):
    """An error whose message can be shown to the GM."""


class _Roll(msgspec.Struct):
    side: str


class _Event(LoggedEvent):
    rolls: list[_Roll] = []


def check_archive(found: Records, log: Log, read: Callable[[], AnyBattle]) -> AnyBattle:
    if found.battle.rules not in RULE_SETS:
        message = f"That battle is played under “{found.battle.rules}”, rules that are not here."
        raise needs_upgrade(message, "unknown_rules")
    try:
        _check_log(log, found.battle.version)
        battle = earlier = read()
        pictures = {(image.digest, image.is_art) for image in found.images}
        _check_pictures(battle, pictures)
        for entry in reversed(log):
            earlier = with_changes(earlier, reversed_changes(entry.changes))
            _check_pictures(earlier, pictures)
        # Both ends of its history must be battles that a battle file could describe.
        for state in (battle, earlier):
            read_battle(write_battle(state))
    except (ValueError, LookupError, TypeError, AttributeError, ObjectDoesNotExist) as error:
        cause = f": {error}" if isinstance(error, _Damaged) else ""
        raise Malformed("bad_file", f"That exported battle is damaged{cause}.") from None
    return battle


def _check_pictures(battle: AnyBattle, pictures: set[tuple[str, bool]]) -> None:
    if not pictures_named(battle) <= pictures:
        raise _Damaged("a picture is missing")


def _check_log(log: Log, version: int) -> None:
    kinds: list[str] = []
    commands: set[tuple[str, str]] = set()
    for entry in log:
        if (schema := entry.schema) > LOG_SCHEMA:
            message = f"That battle's log is in format {schema}; this Battlemap reads {LOG_SCHEMA}."
            raise needs_upgrade(message)
        kinds.append(entry.kind)
        if entry.version != len(kinds):
            raise _Damaged("its log has gaps")
        if entry.command_id and (entry.side, entry.command_id) in commands:
            raise _Damaged("its log has a command twice")
        commands.add((entry.side, entry.command_id))
        _check_entry(entry, kinds)
    if len(kinds) != version:
        raise _Damaged("its log has gaps")


def _check_entry(entry: LogEntryRecord, kinds: list[str]) -> None:
    msgspec.convert([c["after"] for c in entry.changes if c["part"] == "turn"], list[Turn])
    msgspec.convert(entry.events, list[_Event])
    is_step = entry.kind == "step"
    if is_step and not all({"text", "roll"} <= event.keys() for event in entry.events):
        raise _Damaged(f"entry {entry.version} has an event with no text")
    links = [(to, "step") for to in (entry.step, entry.undo_top, entry.joins)]
    links.append((entry.redo_top, "undo"))
    is_wrong = any(to and (to > entry.version or kinds[to - 1] != kind) for to, kind in links)
    if is_wrong or is_step == bool(entry.step):
        raise _Damaged(f"entry {entry.version} points at the wrong entry")
