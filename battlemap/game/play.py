"""The one path that changes a battle."""

from threading import Lock
from typing import Annotated, Any, NamedTuple
from uuid import UUID
from weakref import WeakValueDictionary

from django.db import IntegrityError
from msgspec import Meta, Struct

import rules
from battlemap.access.audience import Audience
from battlemap.game.drafts import draft
from battlemap.game.needed_dice import Faces
from battlemap.models import LogEntry
from battlemap.storage import notices, store
from battlemap.storage.log_events import from_log
from battlemap.storage.rewind import battle_at
from battlemap.storage.staging import staging_of
from battlemap.storage.store import Snapshot
from rules.common.standing_orders import Delegated
from rules.core.battle import AnyBattle
from rules.parsing import parse, to_plain
from rules.tactics.commander import has_become_able_to_play

_playing: WeakValueDictionary[UUID, Lock] = WeakValueDictionary()


class Outcome(NamedTuple):
    version: int
    events: list[dict[str, Any]]

    @classmethod
    def of(cls, entry: LogEntry, audience: Audience) -> "Outcome":
        return cls(entry.version, [event.as_json() for event in audience.events(entry)])


class Seen(NamedTuple):
    """What a request has just read of its battle, and need not read again."""

    version: int
    is_paused: bool


class Envelope(Struct):
    id: Annotated[str, Meta(max_length=200, pattern=r"\A[^\x00]*\Z")] | int | None = None
    expect: int | None = None


def split_envelope(raw: Any) -> tuple[Envelope, dict[str, Any]]:
    """Separates `id` and `expect` from the command."""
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


def check_expected(snapshot: Snapshot, envelope: Envelope) -> None:
    if envelope.expect is not None and envelope.expect != snapshot.version:
        message = f"The battle is at version {snapshot.version}, not {envelope.expect}."
        brief = "The battle has just changed; look again"
        raise rules.Illegal("stale", message, brief=brief, version=snapshot.version)


def play(
    battle_id: UUID,
    audience: Audience,
    raw: Any,
    seen: Seen | None = None,
    faces: Faces | None = None,
) -> Outcome:
    """Carries out a command in its JSON form, or raises a `Refusal` and changes nothing.

    `faces` are real dice for a player's command, which the caller has allowed and checked.
    """
    actor = audience.require_actor()
    envelope, command = split_envelope(raw)
    command_id = "" if envelope.id is None else str(envelope.id)[:200]
    version, is_paused = seen or (None, staging_of(battle_id).paused)
    # The lock only saves wasted work. `commit` is what keeps other processes out.
    with _playing.setdefault(battle_id, Lock()):
        try:
            check_not_paused(audience, is_paused)
            while True:
                snapshot = store.current(battle_id, version)
                check_expected(snapshot, envelope)
                entry, after = draft(snapshot, actor, command, faces)
                entry.command_id, version = command_id, None
                if _commit(snapshot, entry, after):
                    break
        except (rules.Refusal, IntegrityError):
            # A resent command is refused, or repeats an id in the log. Give it the first answer.
            log = LogEntry.objects.filter(battle_id=battle_id, side=actor.side or "")
            if not command_id or (first := log.filter(command_id=command_id).first()) is None:
                raise
            _resume_commander_after(first)
            return Outcome.of(first, audience)
        if _calls_the_commander(snapshot.battle, entry, after):
            _play_delegated_sides(battle_id, entry.joins)
    return Outcome.of(entry, audience)


def check_not_paused(audience: Audience, is_paused: bool) -> None:
    if audience.side and is_paused:
        raise rules.Illegal("paused", "The GM has paused the game.")


def _commit(before: Snapshot, entry: LogEntry, after: AnyBattle) -> bool:
    if saved := store.commit(before, entry, after):
        notices.announce(before.battle_id, store.Step(entry, saved))
    return saved is not None


def _calls_the_commander(before: AnyBattle, entry: LogEntry, after: AnyBattle) -> bool:
    """The commander waits after an undo, redo or rewind, so that a person can take over."""
    events = from_log(entry.events)
    if events[0].restored_version is not None:
        return False
    return any(event.kind is Delegated for event in events) or has_become_able_to_play(
        before, after
    )


def _resume_commander_after(entry: LogEntry) -> None:
    """Restarts a commander that a crash or a full disk stopped, unless somebody has acted since."""
    now = store.current(entry.battle_id)
    if not now.battle.turn.delegated or (last := now.history.last_step) is None:
        return
    if last.version == entry.version or last.joins in (entry.version, entry.version + 1):
        before, after = battle_at(now, entry.version - 1), battle_at(now, entry.version)
        if _calls_the_commander(before, entry, after):
            _play_delegated_sides(entry.battle_id, last.joins)


def _play_delegated_sides(battle_id: UUID, joins: int | None) -> None:
    """Logs each of the commander's orders as a step. Consecutive ones are undone together."""
    commanders: dict[str, rules.Commander] = {}
    while True:
        snapshot = store.current(battle_id)
        battle = snapshot.battle
        if (last := snapshot.history.last_step) is None or _has_gone_back_since(last, snapshot):
            return  # Another process has just undone the last order.
        for side in battle.turn.delegated:
            if order := commanders.setdefault(side, rules.Commander(side)).next_order(battle):
                break
        else:
            return
        entry, after = draft(snapshot, rules.Actor(side), to_plain(order))
        entry.joins = joins = joins if joins and last.joins == joins else entry.version
        if not _commit(snapshot, entry, after):
            commanders.clear()


def _has_gone_back_since(step: LogEntry, now: Snapshot) -> bool:
    """A roll or a renaming after the step does not count."""
    later = LogEntry.objects.filter(battle_id=now.battle_id, version__gt=step.version)
    return step.version != now.version and later.exclude(kind=LogEntry.Kind.STEP).exists()
