"""A battle's log read from the start, as one audience may read it."""

from collections.abc import Iterator
from typing import NamedTuple

from battlemap.access.audience import View
from battlemap.models import LogEntry
from battlemap.storage.log_events import LoggedEvent, from_log
from rules.common.free_roll import Rolled
from rules.common.rounds import RoundBegan


class Step(NamedTuple):
    version: int
    events: list[LoggedEvent]

    @property
    def begins_a_round(self) -> bool:
        return any(event.kind is RoundBegan for event in self.events)


class _Chain(NamedTuple):
    """A step, linked to the steps that led to it."""

    step: Step
    before: "_Chain | None"


def every_step(view: View) -> list[Step]:
    """Every entry in order, including undos and rewinds."""
    steps = (Step(entry.version, view.events(entry)) for entry in _entries(view))
    return [step for step in steps if step.events]


def steps_in_force(view: View) -> list[Step]:
    """The steps that led to the battle as it is: none that was undone or rewound."""
    chains: dict[int, _Chain | None] = {}
    for entry in _entries(view):
        version, restored = entry.version, from_log(entry.events)[0].restored_version
        if restored is None:
            chains[version] = _Chain(Step(version, view.events(entry)), chains.get(version - 1))
        else:
            chain = chains.get(restored)
            if entry.kind != LogEntry.Kind.STEP:
                for roll in _free_rolls_since(restored, chains.get(version - 1)):
                    chain = _Chain(roll, chain)
            chains[version] = chain
    steps, chain = [], chains.get(view.version)
    while chain:
        steps.append(chain.step)
        chain = chain.before
    return [step for step in reversed(steps) if step.events]


def _free_rolls_since(version: int, chain: _Chain | None) -> list[Step]:
    """Oldest first. A rewind takes them back, but undo and redo do not."""
    rolls = []
    while chain and chain.step.version > version:
        if all(event.kind is Rolled for event in chain.step.events):
            rolls.append(chain.step)
        chain = chain.before
    return rolls[::-1]


def _entries(view: View) -> Iterator[LogEntry]:
    return view.log.order_by("version").only("version", "kind", "start", "events").iterator()
