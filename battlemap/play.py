"""The one path that changes a battle."""

from random import SystemRandom
from threading import Lock
from typing import Annotated, Any, NamedTuple
from uuid import UUID
from weakref import WeakValueDictionary

from django.db import IntegrityError
from msgspec import Meta, Struct

import rules
from battlemap import store
from battlemap.audience import Audience, PlainEvent
from battlemap.live import notices
from battlemap.models import LogEntry, MapImage
from battlemap.past import Rewind, battle_at
from battlemap.staging import staging_of
from battlemap.store import Snapshot
from rules.battle import AnyBattle
from rules.changes import changes_between, with_changes
from rules.events import Event
from rules.parsing import parse, to_plain

DICE = rules.RandomDice(SystemRandom())

_locks: WeakValueDictionary[UUID, Lock] = WeakValueDictionary()


class Outcome(NamedTuple):
    version: int
    events: list[PlainEvent]


class Seen(NamedTuple):
    """What a request has just read of its battle, and need not read again."""

    version: int
    is_paused: bool


class Envelope(Struct):
    """What any command may carry besides its own fields."""

    id: Annotated[str, Meta(max_length=200, pattern=r"\A[^\x00]*\Z")] | int | None = None
    expect: int | None = None


def play(battle_id: UUID, audience: Audience, raw: Any, seen: Seen | None = None) -> Outcome:
    """Carries out a command in its JSON form, or raises a `Refusal` and changes nothing."""
    actor = audience.require_actor()
    envelope, command = open_envelope(raw)
    command_id = "" if envelope.id is None else str(envelope.id)[:200]
    version, is_paused = seen or (None, staging_of(battle_id).paused)
    # The lock only saves wasted work. `commit` is what keeps other processes out.
    with _locks.setdefault(battle_id, Lock()):
        try:
            check_not_paused(audience, is_paused)
            while True:
                snapshot = store.current(battle_id, version)
                check_expected(snapshot, envelope)
                entry, after = _draft(snapshot, actor, command)
                entry.command_id, version = command_id, None
                if _commit(snapshot, entry, after):
                    break
        except (rules.Refusal, IntegrityError):
            # A command that was carried out before is refused now, or breaks the log's constraint.
            log = LogEntry.objects.filter(battle_id=battle_id, side=actor.side or "")
            if not command_id or (first := log.filter(command_id=command_id).first()) is None:
                raise
            _finish_the_run_of(first)
            return Outcome(first.version, audience.events(first.events))
        if _calls_the_commander(snapshot.battle, entry, after):
            _play_delegated_sides(battle_id, entry.joins)
    return Outcome(entry.version, audience.events(entry.events))


def open_envelope(raw: Any) -> tuple[Envelope, dict[str, Any]]:
    """Parts `id` and `expect` from the command itself."""
    envelope, command = _unwrap(raw)
    if command.get("type") == "batch" and isinstance(command.get("commands"), list):
        inner = [_unwrap(step) for step in command["commands"]]
        command["commands"] = [step for _, step in inner]
        expected = {outer.expect for outer in (envelope, *(e for e, _ in inner))} - {None}
        if len(expected) > 1:
            raise rules.Malformed("invalid", "A batch is one step, so it can expect one version.")
        envelope = Envelope(envelope.id, next(iter(expected), None))
    if command.get("type") in ("undo", "redo") and len(command) > 1:
        raise rules.Malformed("invalid", "Undo and redo take no fields but “id” and “expect”.")
    return envelope, command


def _unwrap(raw: Any) -> tuple[Envelope, dict[str, Any]]:
    envelope = parse(raw, Envelope, "A command")
    return envelope, {name: raw[name] for name in raw if name not in Envelope.__struct_fields__}


def check_not_paused(audience: Audience, is_paused: bool) -> None:
    if audience.side and is_paused:
        raise rules.Illegal("paused", "The GM has paused the game.")


def check_expected(snapshot: Snapshot, envelope: Envelope) -> None:
    if envelope.expect is not None and envelope.expect != snapshot.version:
        message = f"The battle is at version {snapshot.version}, not {envelope.expect}."
        brief = "The battle has just changed; look again"
        raise rules.Illegal("stale", message, brief=brief, version=snapshot.version)


def _commit(before: Snapshot, entry: LogEntry, after: AnyBattle) -> bool:
    if saved := store.commit(before, entry, after):
        notices.announce(before.battle_id, store.Step(entry, saved))
    return saved is not None


def _calls_the_commander(before: AnyBattle, entry: LogEntry, after: AnyBattle) -> bool:
    """Never after going back, or there would be no way to take over from it."""
    if entry.kind != LogEntry.Kind.STEP or entry.is_rewind:
        return False
    is_asked = any(event["type"] == "delegated" for event in entry.events)
    return is_asked or (bool(after.turn.delegated) and after.turn.active != before.turn.active)


def _finish_the_run_of(entry: LogEntry) -> None:
    """A crash or a full disk may have stopped the commander. If nobody took over, it goes on."""
    now = store.current(entry.battle_id)
    if not now.battle.turn.delegated or (last := now.history.last_step) is None:
        return
    if last.version == entry.version or last.joins in (entry.version, entry.version + 1):
        before, after = battle_at(now, entry.version - 1), battle_at(now, entry.version)
        if _calls_the_commander(before, entry, after):
            _play_delegated_sides(entry.battle_id, last.joins)


def _play_delegated_sides(battle_id: UUID, joins: int | None) -> None:
    """Each order is a step of its side's, and those that follow one another are undone as one."""
    commanders: dict[str, rules.Commander] = {}
    while True:
        snapshot = store.current(battle_id)
        battle = snapshot.battle
        if (last := snapshot.history.last_step) is None or last.version != snapshot.version:
            return  # Another process has just undone it.
        for side in battle.turn.delegated:
            if order := commanders.setdefault(side, rules.Commander(side)).next_order(battle):
                break
        else:
            return
        entry, after = _draft(snapshot, rules.Actor(side), to_plain(order))
        entry.joins = joins = joins if joins and last.joins == joins else entry.version
        if not _commit(snapshot, entry, after):
            commanders.clear()


def _draft(
    snapshot: Snapshot, actor: rules.Actor, command: dict[str, Any]
) -> tuple[LogEntry, AnyBattle]:
    """The unsaved log entry for a command, and the battle that it leaves."""
    battle, version = snapshot.battle, snapshot.version + 1
    entry = LogEntry(battle_id=snapshot.battle_id, version=version, side=actor.side or "")
    if command.get("type") == "undo":
        snapshot.history.undo(entry, actor)
    elif command.get("type") == "redo":
        snapshot.history.redo(entry, actor)
    else:
        if command.get("type") == "rewind":
            after, events = parse(command, Rewind, "Rewind").apply(snapshot, actor)
        else:
            after, events = rules.apply(battle, rules.parse_command(battle, command), DICE, actor)
        _check_picture_is_held(snapshot, after)
        entry.changes = changes_between(battle, after)
        entry.events = [_plain_event(event) for event in events]
        entry.undo_top = version
        entry.joins = version if command["type"] == "delegate" else None
        return entry, after
    return entry, with_changes(battle, entry.changes)


def _check_picture_is_held(before: Snapshot, after: AnyBattle) -> None:
    new = after.field.backdrop
    if not new or new is before.battle.field.backdrop:
        return
    if not MapImage.objects.filter(battle_id=before.battle_id, digest=new.image).exists():
        raise rules.Malformed("unknown_picture", "No such picture was uploaded to this battle.")


def _plain_event(event: Event) -> PlainEvent:
    """With its sentence, so that an old log can be read without the class that wrote it."""
    plain = {**to_plain(event), "text": event.text, "roll": event.is_roll}
    if event.is_roll:
        plain |= {"account": event.account, "blows": event.blows, "between": list(event.troops)}
    return plain | {"about": list(event.troops)}
