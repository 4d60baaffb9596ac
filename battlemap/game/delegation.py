"""Says when the commander plays the delegated sides, and drafts its orders for `play` to save."""

from typing import NamedTuple
from uuid import UUID

import rules
from battlemap.game.drafts import draft
from battlemap.models import LogEntry
from battlemap.storage import store
from battlemap.storage.log_events import from_log
from battlemap.storage.rewind import battle_at
from battlemap.storage.store import Snapshot
from rules.common.standing_orders import Delegated
from rules.core.battle import AnyBattle
from rules.parsing import to_plain
from rules.tactics.commander import has_become_able_to_play


class Order(NamedTuple):
    before: Snapshot
    entry: LogEntry
    after: AnyBattle


class Run:
    """The commander's orders, until it has no more. Consecutive ones are undone together."""

    def __init__(self, battle_id: UUID, version: int, joins: int | None) -> None:
        self.battle_id = battle_id
        self.gives_way = False
        """Whether it ends when another run begins, as it may if no request waits for it."""
        self._version, self._joins = version, joins
        self._commanders: dict[str, rules.Commander] = {}

    def next_order(self) -> Order | None:
        now = store.current(self.battle_id)
        if (last := now.history.last_step) is None or self._is_called_off(now):
            return None
        self._version = now.version
        for side in now.battle.turn.delegated:
            commander = self._commanders.setdefault(side, rules.Commander(side))
            if command := commander.next_order(now.battle):
                entry, after = draft(now, rules.Actor(side), to_plain(command))
                entry.joins = (
                    last.joins if last.joins and last.joins == self._joins else entry.version
                )
                return Order(now, entry, after)
        return None

    def note(self, order: Order, *, is_saved: bool) -> None:
        if is_saved:
            self._version, self._joins = order.entry.version, order.entry.joins
        else:
            self._commanders.clear()

    def _is_called_off(self, now: Snapshot) -> bool:
        """Whether an undo, a rewind or a newer run has been logged since its last order."""
        if now.version == self._version:
            return False
        since = LogEntry.objects.filter(battle_id=self.battle_id, version__gt=self._version)
        return any(_goes_back(entry) or (self.gives_way and entry.joins) for entry in since)


def calls_the_commander(before: AnyBattle, entry: LogEntry, after: AnyBattle) -> bool:
    if _goes_back(entry):
        return False
    is_delegating = any(event.kind is Delegated for event in from_log(entry.events))
    return is_delegating or has_become_able_to_play(before, after)


def run_to_resume(entry: LogEntry) -> Run | None:
    """The run after that step, if a crash or a full disk stopped it and nobody has acted since."""
    now = store.current(entry.battle_id)
    if not now.battle.turn.delegated or (last := now.history.last_step) is None:
        return None
    if last.version != entry.version and last.joins not in (entry.version, entry.version + 1):
        return None
    before, after = battle_at(now, entry.version - 1), battle_at(now, entry.version)
    is_called = calls_the_commander(before, entry, after)
    return Run(entry.battle_id, last.version, last.joins) if is_called else None


def _goes_back(entry: LogEntry) -> bool:
    """The commander waits after an undo, redo or rewind, so that a person can take over."""
    return from_log(entry.events)[0].restored_version is not None
