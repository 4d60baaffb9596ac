"""What happened. Events carry names as they were, so a log still reads true after a rename."""

from typing import Any, ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import asdict

from rules.core.battle import LAST_STANDING
from rules.core.unit import Unit

Effect = Literal["", "move", "damage", "heal", "sighting", "no_fight", "overview"]
Cue = Literal["", "announcement", "result", "play_goes_on", "taken_back", "fog_gone", "new_art"]


class Event(Struct, frozen=True, kw_only=True, tag_field="type"):
    wording: ClassVar[str] = ""
    is_roll: ClassVar[bool] = False
    player_may_undo: ClassVar[bool] = False
    """A player may undo their step only if all its events allow it, which no roll does."""
    names_its_step: ClassVar[bool] = False
    """The Undo button gives this event, and not the step's first."""
    in_log: ClassVar[bool] = True
    in_report: ClassVar[bool] = True
    in_gif: ClassVar[bool] = True
    is_major: ClassVar[bool] = False
    """A GIF frame's caption shows only rolls and major events, if it has any."""
    follows_fights: ClassVar[bool] = False
    """At the start of a round, the report tells it under the round before."""
    is_sighting: ClassVar[bool] = False
    """Those who are told keep it, even if they lose sight again within the same step."""
    effect: ClassVar[Effect] = ""
    """How the map shows it. On `overview`, the table screen returns to the whole map."""
    cue: ClassVar[Cue] = ""
    """What it means for a page's panels and dialogs. Scripts read this, and not the type."""
    details: ClassVar[tuple[str, ...]] = ()
    """The fields that only `details_for` are given. Others read `wording_without_details`."""
    wording_without_details: ClassVar[str] = ""

    known_to: tuple[str, ...] | None = None
    """The sides that may hear of it besides the GM, or None for everybody."""
    details_for: tuple[str, ...] | None = None
    """Under fog, the sides that are given its `details`. All are once the fog is lifted."""
    is_in_fog: bool = False
    """Only the fog keeps it from everybody, so they hear of it once the fog is lifted."""

    @property
    def text(self) -> str:
        return self.wording.format_map(asdict(self))

    @property
    def purpose(self) -> str:
        """For a roll, what its dice are for."""
        return str(self.__struct_config__.tag).replace("_", " ")

    @property
    def account(self) -> str:
        """For a roll, its dice and what came of them, in sentences."""
        return ""

    @property
    def blows(self) -> dict[str, int]:
        """For a roll, the damage that it deals, by troop id."""
        return {}

    @property
    def troops(self) -> tuple[str, ...]:
        """The ids of the troops that the event names. Only those who see them all are told."""
        return ()

    @property
    def figures(self) -> tuple[str, ...]:
        """The ids of the figures that the event names."""
        return ()


_classes: dict[str, type[Event]] = {}


def event_class(tag: str) -> type[Event]:
    """An unknown tag, from another release's log, gets `Event` and so its defaults."""
    unlisted = [] if tag in _classes else Event.__subclasses__()
    for kind in unlisted:
        _classes.setdefault(str(kind.__struct_config__.tag), kind)
        unlisted += kind.__subclasses__()
    return _classes.get(tag, Event)


class TroopEvent(Event, frozen=True, kw_only=True):
    troop: str
    name: str
    side: str

    @classmethod
    def of(cls, troop: Unit, **fields: Any) -> Self:
        return cls(troop=troop.id, name=troop.name, side=troop.side, **fields)

    @property
    def troops(self) -> tuple[str, ...]:
        return (self.troop,)


class Revealed(TroopEvent, frozen=True, tag="revealed"):
    wording = "{name} came out of hiding"


class Destroyed(TroopEvent, frozen=True, tag="destroyed"):
    wording = "{name} destroyed"
    is_major = player_may_undo = True


class Damaged(TroopEvent, frozen=True, kw_only=True, tag="damaged"):
    wording = "{name} took {amount} damage"
    in_log = in_report = False
    player_may_undo = True
    effect = "damage"
    amount: int


class Won(Event, frozen=True, kw_only=True, tag="won"):
    follows_fights = True
    effect = "overview"
    cue = "result"
    sides: tuple[str, ...]
    names: str
    why: str = LAST_STANDING

    @property
    def text(self) -> str:
        return f"Victory for {self.names}" + ("" if self.why == LAST_STANDING else f": {self.why}")


class Drawn(Event, frozen=True, kw_only=True, tag="drawn"):
    wording = "A draw: {why}"
    follows_fights = True
    effect = "overview"
    cue = "result"
    why: str
