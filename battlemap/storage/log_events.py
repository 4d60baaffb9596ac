"""Events as the log stores them, and the events of going back in it."""

import builtins
from typing import Any, ClassVar

import msgspec

from rules.core.events import Cue, Event, event_class
from rules.parsing import to_plain

WITHOUT_FOG = {"details_for": None, "is_in_fog": False}
"""Fields that are stored only when they have another value."""
NOT_SENT = ("known_to", "about", *WITHOUT_FOG)


class Undone(Event, frozen=True, kw_only=True, tag="undone"):
    wording = "A step was undone"
    cue: ClassVar[Cue] = "taken_back"
    first: int
    """The version of the first step, as the commander's orders are undone together."""
    step: int


class Redone(Undone, frozen=True, tag="redone"):
    wording = "A step was redone"
    cue = ""


class Rewound(Event, frozen=True, kw_only=True, tag="rewound"):
    wording = "The GM returned the battle to an earlier moment, in {moment}"
    cue = "taken_back"
    to: int
    moment: str


class LoggedEvent(msgspec.Struct):
    """The fields that the server reads from any event. Old logs may hold unknown types."""

    type: str
    known_to: list[str] | None
    details_for: list[str] | None = None
    is_in_fog: bool = False
    about: list[str] = []
    text: str = ""
    name: str = ""
    roll: bool = False
    account: str = ""
    result: str = ""
    first: int | None = None
    step: int = 0
    to: int = 0
    stored: dict[str, Any] = {}
    """Every field, including those that only its own type has."""

    @property
    def kind(self) -> builtins.type[Event]:
        return event_class(self.type)

    @property
    def restored_version(self) -> int | None:
        """The version that an undo, redo or rewind brought back."""
        if self.kind is Undone:
            return (self.first or self.step) - 1
        return {Redone: self.step, Rewound: self.to}.get(self.kind)

    def is_known_to(self, side: str) -> bool:
        return self.known_to is None or side in self.known_to

    def has_details_for(self, side: str) -> bool:
        return self.details_for is None or side in self.details_for

    def without_details(self) -> "LoggedEvent":
        stored = self.stored | dict.fromkeys(self.kind.details)
        text = self.kind.wording_without_details.format_map(stored)
        return msgspec.structs.replace(self, stored=stored, text=text)

    def as_json(self) -> dict[str, Any]:
        public = {k: v for k, v in self.stored.items() if k not in NOT_SENT}
        facts = {"effect": self.kind.effect, "cue": self.kind.cue}
        return public | {"text": self.text} | {name: fact for name, fact in facts.items() if fact}


def to_log(event: Event) -> dict[str, Any]:
    """Stores the event's sentence too, so that an old log can be read without its class."""
    stored = {k: v for k, v in to_plain(event).items() if (k, v) not in WITHOUT_FOG.items()}
    stored |= {"text": event.text, "roll": event.is_roll}
    if event.is_roll:
        stored |= {"account": event.account, "blows": event.blows, "between": list(event.troops)}
    return stored | {"about": list(event.troops)}


def from_log(events: list[dict[str, Any]]) -> list[LoggedEvent]:
    read = msgspec.convert(events, list[LoggedEvent])
    for event, stored in zip(read, events, strict=True):
        # Release 0.1 stored no text for an undo or redo.
        event.stored, event.text = stored, event.text or event.kind.wording
    return read
