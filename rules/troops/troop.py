"""A troop's three stats, and the options of a Troop battle."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.common.durations import Rounds
from rules.core.battle import Battle
from rules.core.options import GridOptions, Style, explained
from rules.core.scene import Scene
from rules.core.unit import Unit
from rules.parsing import Name, OptionalText

Stat = Annotated[int, Meta(ge=0, le=999)]


class Stats(NamedTuple):
    talent: Stat
    discipline: Stat
    morale: Stat


class Modifier(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A bonus or penalty that the GM gives, such as cover."""

    name: Name
    value: Annotated[int, Meta(ge=-999, le=999)]
    rounds: Rounds | None = None
    """The rounds that it has left, this one included; None if it stays until removed."""


class Troop(Unit, frozen=True, kw_only=True):
    public_fields = (
        *Unit.public_fields,
        *("attack", "talent", "discipline", "morale", "range", "leader", "modifiers", "starting"),
        *("raised", "owed", "owed_for", "fought", "has_shot", "has_battered", "fled"),
    )

    attack: Literal["melee", "ranged"]
    talent: Stat
    discipline: Stat
    morale: Stat
    range: Annotated[int, Meta(ge=1, le=999)] = 12
    leader: OptionalText = ""
    modifiers: Annotated[tuple[Modifier, ...], Meta(max_length=20)] = ()
    starting: Stats = Stats(0, 0, 0)
    raised: Stats = Stats(0, 0, 0)
    """How much of `starting` comes from the GM's edits, which a later edit can take back."""
    owed: int = 0
    """Damage taken but not yet spread over the stats."""
    owed_for: tuple[tuple[str, str], ...] = ()
    """The lost rolls behind that damage: each winner's id, and the roll in words."""
    fought: tuple[str, ...] = ()
    """The ids of the enemies fought in melee this round."""
    has_shot: bool = False
    has_battered: bool = False
    fled: bool = False
    """It broke, and left the field with some of its stats."""

    @property
    def stats(self) -> Stats:
        return Stats(self.talent, self.discipline, self.morale)

    @property
    def life(self) -> int:
        """The damage that would destroy the troop."""
        return sum(self.stats) - self.owed

    def endurance(self, options: "TroopOptions") -> int:
        """The least damage that takes the troop off the field, broken or destroyed."""
        return max(self.life - sum(self.starting) * options.break_at // 100, 1)

    @property
    def speed(self) -> int:
        return self.talent + self.morale

    @property
    def bonus(self) -> int:
        return sum(self.stats) + sum(modifier.value for modifier in self.modifiers)

    @property
    def is_ranged(self) -> bool:
        return self.attack == "ranged"

    @property
    def has_attacked(self) -> bool:
        """Whether it has fought, shot or battered a gate this round."""
        return bool(self.fought) or self.has_shot or self.has_battered

    @property
    def only_defends(self) -> bool:
        """Whether it deals nothing when it wins a melee."""
        return self.is_ranged or self.has_battered


def after_edit(troop: Troop, before: Troop, *, in_setup: bool) -> Troop:
    """Updates `starting` after an edit. Lowering a stat first reverses earlier raises."""
    starting, raised = [], []
    for old, new, start, added in zip(
        before.stats, troop.stats, before.starting, before.raised, strict=True
    ):
        if in_setup and old == start and not added:
            starting.append(new)
            raised.append(0)
        else:
            change = max(new - start, 0) if new >= old else -min(old - new, added)
            starting.append(start + change)
            raised.append(added + change)
    return replace(troop, starting=Stats(*starting), raised=Stats(*raised))


class TroopOptions(GridOptions, frozen=True, kw_only=True):
    styles: ClassVar[Mapping[str, Style]] = {
        "written": Style("As written", "one more square in contact usually destroys a troop.", {}),
        "gentler": Style(
            "Gentler",
            "the bonus counts once a roll, and troops break at half strength.",
            {"bonus": "once", "break_at": 50},
        ),
    }

    turn_order: Annotated[
        Literal["sides", "free"],
        explained(
            "Turn order",
            "A charge pins its target, so without turns the fastest click wins.",
            sides="One side at a time",
            free="Anyone at any time",
        ),
    ] = "sides"
    bonus: Annotated[
        Literal["each_die", "once"],
        explained(
            "Stat bonus",
            "Added to each die, one extra square can destroy a troop. Once is longer and gentler.",
            each_die="On each die",
            once="Once a roll",
        ),
    ] = "each_die"
    volley_defence: Annotated[
        Literal["size", "contact"],
        explained(
            "Defence against volleys",
            "The dice that a target rolls. With touching squares only, archers are deadly.",
            size="All its squares",
            contact="Touching squares only",
        ),
    ] = "size"
    break_at: Annotated[
        int,
        Meta(ge=0, le=99),
        explained(
            "Troops break at",
            "A troop flees when damage leaves it this percentage of its starting stats, or less. "
            "At 0 it fights to the end.",
        ),
    ] = 0
    pins: Annotated[
        Literal["charge", "contact", "off"],
        explained(
            "Pinned by",
            "A pinned troop cannot move until it has fought that enemy this round.",
            charge="A charge",
            contact="Any contact",
            off="Nothing",
        ),
    ] = "charge"
    opener: Annotated[
        Literal["alternate", "first", "roll"],
        explained(
            "Who opens a round",
            "With one side at a time. The other sides follow in their listed order.",
            alternate="Each side in turn",
            first="Always the first side",
            roll="The highest d10",
        ),
    ] = "alternate"


TroopBattle = Battle[Troop, TroopOptions]
TroopScene = Scene[Troop, TroopOptions]
