"""The one path that changes a battle."""

import logging
from math import inf
from threading import RLock
from time import monotonic
from typing import Annotated, Any, NamedTuple
from uuid import UUID
from weakref import WeakValueDictionary

from django.db import IntegrityError, close_old_connections
from msgspec import Meta, Struct
from msgspec.structs import replace

import rules
from battlemap.access.audience import Audience
from battlemap.game.delegation import Run, calls_the_commander, run_to_resume
from battlemap.game.drafts import draft
from battlemap.game.needed_dice import Faces
from battlemap.models import LogEntry
from battlemap.storage import notices, store
from battlemap.storage.staging import staging_of
from battlemap.storage.store import Snapshot
from battlemap.util.threads import FOR_COMMANDERS
from rules.core.battle import AnyBattle
from rules.parsing import parse

logger = logging.getLogger(__name__)

SHORT_RUN_SECONDS = 0.5
"""Even without `wait`, a request stays this long, so that nobody acts amid an ordinary run."""
ORDERS_AT_ONCE = 4
"""After this many the commander waits for the room, or its pushes would pile up."""

_playing: WeakValueDictionary[UUID, RLock] = WeakValueDictionary()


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
    wait: bool = True
    """Whether the answer waits for all the commander's orders that follow from the command."""

    @property
    def command_id(self) -> str:
        """As the log stores it; empty if there is none."""
        return "" if self.id is None else str(self.id)[:200]


def split_envelope(raw: Any) -> tuple[Envelope, dict[str, Any]]:
    """Separates `id`, `expect` and `wait` from the command."""
    envelope, command = _unwrap(raw)
    if command.get("type") == "batch" and isinstance(command.get("commands"), list):
        inner = [_unwrap(step) for step in command["commands"]]
        command["commands"] = [step for _, step in inner]
        expected = {outer.expect for outer in (envelope, *(e for e, _ in inner))} - {None}
        if len(expected) > 1:
            raise rules.Malformed("invalid", "A batch is one step, so it can expect one version.")
        envelope = replace(envelope, expect=next(iter(expected), None))
    if command.get("type") in ("undo", "redo") and len(command) > 1:
        message = "Undo and redo take no fields but “id”, “expect” and “wait”."
        raise rules.Malformed("invalid", message)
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
    command_id = envelope.command_id
    version, is_paused = seen or (None, staging_of(battle_id).paused)
    with _lock_of(battle_id):
        try:
            check_not_paused(audience, is_paused)
            while True:
                snapshot = store.current(battle_id, version)
                if not _undoes_the_expected_run(snapshot, envelope, command):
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
            if run := run_to_resume(first):
                _begin(run, wait=envelope.wait)
            return Outcome.of(first, audience)
        if calls_the_commander(snapshot.battle, entry, after):
            _begin(Run(battle_id, entry.version, entry.joins), wait=envelope.wait)
    return Outcome.of(entry, audience)


def check_not_paused(audience: Audience, is_paused: bool) -> None:
    if audience.side and is_paused:
        raise rules.Illegal("paused", "The GM has paused the game.")


def _commit(before: Snapshot, entry: LogEntry, after: AnyBattle) -> bool:
    if saved := store.commit(before, entry, after):
        notices.announce(before.battle_id, store.Step(entry, saved))
    return saved is not None


def _lock_of(battle_id: UUID) -> RLock:
    """It only saves wasted work. `store.commit` is what keeps other processes out."""
    return _playing.setdefault(battle_id, RLock())


def _undoes_the_expected_run(now: Snapshot, envelope: Envelope, command: dict[str, Any]) -> bool:
    """A client that does not wait cannot know how far the commander has got."""
    last, expect = now.history.last_step, envelope.expect
    if envelope.wait or command.get("type") != "undo" or expect is None or last is None:
        return False
    return last.joins is not None and last.joins <= expect <= last.version


def _begin(run: Run, *, wait: bool) -> None:
    if not _give_orders(run, until=inf if wait else monotonic() + SHORT_RUN_SECONDS):
        FOR_COMMANDERS.submit(_finish_in_background, run)


def _give_orders(run: Run, until: float) -> bool:
    """Logs each of the commander's orders as a step. Returns whether it has given them all."""
    while monotonic() < until:
        if (order := run.next_order()) is None:
            return True
        with _lock_of(run.battle_id):
            run.note(order, is_saved=_commit(*order))
        if order.entry.version % ORDERS_AT_ONCE == 0:
            notices.wait_for_room(run.battle_id)
    return False


def _finish_in_background(run: Run) -> None:
    """It holds the lock only to save, so that other commands get in between its orders."""
    run.gives_way = True
    close_old_connections()
    try:
        _give_orders(run, until=inf)
    except Exception:
        logger.exception("The commander stopped before the end of its turn.")
