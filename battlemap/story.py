"""A battle's log read from the start, as one audience may read it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from battlemap.audience import PlainEvent, View
from battlemap.models import LogEntry


class Step(NamedTuple):
    version: int
    events: list[PlainEvent]

    @property
    def begins_a_round(self) -> bool:
        return any(event["type"] == "round_began" for event in self.events)


class _Thread(NamedTuple):
    """A step, and all that stood before it."""

    step: Step
    before: "_Thread | None"


def all_that_was_seen(view: View) -> list[Step]:
    """Undoings and rewinds too, as they happened."""
    steps = (Step(version, view.events(events)) for version, _, events in _entries(view))
    return [step for step in steps if step.events]


def what_stands(view: View) -> list[Step]:
    """The steps that led to the battle as it is: none that was undone or rewound."""
    threads: dict[int, _Thread | None] = {0: None}
    for version, kind, events in _entries(view):
        if kind == LogEntry.Kind.UNDO:
            threads[version] = threads.get(events[0].get("first", events[0].get("step", 0)) - 1)
        elif kind == LogEntry.Kind.REDO:
            threads[version] = threads.get(events[0].get("step", 0))
        elif events[0]["type"] == "rewound":
            threads[version] = threads.get(events[0].get("to", 0))
        else:
            threads[version] = _Thread(Step(version, view.events(events)), threads[version - 1])
    steps, thread = [], threads[view.version]
    while thread:
        steps.append(thread.step)
        thread = thread.before
    return [step for step in reversed(steps) if step.events]


def _entries(view: View) -> Iterator[tuple[int, str, Any]]:
    log = LogEntry.objects.filter(battle_id=view.battle_id, version__lte=view.version)
    return log.order_by("version").values_list("version", "kind", "events").iterator()
