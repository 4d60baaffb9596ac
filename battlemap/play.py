"""The one path that changes a battle."""

from random import SystemRandom
from threading import Lock
from typing import Annotated, Any, NamedTuple
from uuid import UUID
from weakref import WeakValueDictionary

from msgspec import Meta, Struct

import rules
from battlemap import store
from battlemap.audience import Audience, PlainEvent
from battlemap.live import notices
from battlemap.models import LogEntry
from battlemap.past import Rewind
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


class Envelope(Struct):
    """What any command may carry besides its own fields."""

    id: Annotated[str, Meta(max_length=200, pattern=r"\A[^\x00]*\Z")] | int | None = None
    expect: int | None = None


def play(battle_id: UUID, audience: Audience, raw: Any) -> Outcome:
    """Carries out a command in its JSON form, or raises a `Refusal` and changes nothing."""
    actor = audience.require_actor()
    envelope, command = open_envelope(raw)
    command_id = "" if envelope.id is None else str(envelope.id)[:200]
    sent_before = LogEntry.objects.filter(
        battle_id=battle_id, side=actor.side or "", command_id=command_id
    )
    # The lock only saves wasted work. `commit` is what keeps other processes out.
    with _locks.setdefault(battle_id, Lock()):
        while True:
            snapshot = store.current(battle_id)
            if command_id and (entry := sent_before.first()):
                break
            check_not_paused(battle_id, audience)
            check_expected(snapshot, envelope)
            entry, after = _draft(snapshot, actor, command)
            entry.command_id = command_id
            if _commit(snapshot, entry, after):
                if _calls_the_commander(snapshot.battle, entry, after):
                    _play_delegated_sides(battle_id, joins=entry.joins)
                break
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


def check_not_paused(battle_id: UUID, audience: Audience) -> None:
    if audience.side and staging_of(battle_id).paused:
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
        entry.changes = changes_between(battle, after)
        entry.events = [_plain_event(event) for event in events]
        entry.undo_top = version
        entry.joins = version if command["type"] == "delegate" else None
        return entry, after
    return entry, with_changes(battle, entry.changes)


def _plain_event(event: Event) -> PlainEvent:
    """With its sentence, so that an old log can be read without the class that wrote it."""
    plain = {**to_plain(event), "text": event.text, "roll": event.is_roll}
    if event.is_roll:
        plain |= {"account": event.account, "blows": event.blows, "between": list(event.troops)}
    return plain | {"about": list(event.troops)}
