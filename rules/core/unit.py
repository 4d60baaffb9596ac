"""What every rule set's troops have in common: a name, a side and a place on the map."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.core.tags import Tags, tag_key
from rules.grid.squares import (
    Box,
    Formation,
    Square,
    central_square,
)
from rules.parsing import Name

MAX_NOTE = 2000
MAX_ARRIVAL = 999
Arrival = Annotated[int, Meta(ge=1, le=MAX_ARRIVAL)] | Literal["called"]
Emblem = Literal[
    "",
    "swords",
    "shield",
    "bow",
    "axe",
    "horse",
    "banner",
    "crown",
    "tower",
    "skull",
    "flame",
    "paw",
    "anchor",
    "pike",
    "monster",
    "engine",
    "crowd",
]
EMBLEMS: tuple[Emblem, ...] = get_args(Emblem)


Order = Literal["advance", "hold", "skirmish", "guard"]
ORDERS: tuple[Order, ...] = get_args(Order)


class March(Struct, frozen=True, omit_defaults=True):
    """A troop's movement so far this round."""

    origin: tuple[Square, ...] = ()
    """Where it stood before its first move; empty until then."""
    spent: int = 0
    committed: bool = False
    """An enemy has acted since it first moved, so it can no longer measure from `origin`."""
    halted: bool = False
    halted_by_sighting: bool = False
    charged: tuple[str, ...] = ()
    """The enemies that its last move ended touching."""


class Unit(Struct, frozen=True, kw_only=True, dict=True):
    public_fields: ClassVar[tuple[str, ...]] = (
        *("id", "name", "side", "squares", "hidden", "destroyed", "escaped", "arrives", "waiting"),
        *("siege", "emblem", "tags", "indirect", "serial", "march", "fell_on"),
    )
    """For anyone who sees the troop. A field in neither list is the GM's, and needs a default."""
    team_fields: ClassVar[tuple[str, ...]] = ("order", "post")

    id: Name
    name: Name
    side: Name
    squares: tuple[Square, ...]
    hidden: bool = False
    destroyed: bool = False
    escaped: bool = False
    """It left the map to meet a goal. It is `destroyed` too, but is no loss."""
    arrives: Arrival | None = None
    """The round in which a reserve enters, or `called` if the GM is to bring it on."""
    waiting: bool = False
    """It has yet to enter. It holds no ground: its `squares` are where it will come on."""
    siege: bool = False
    """It batters a gate with all its squares, and from range if it has one."""
    emblem: Emblem = ""
    note: Annotated[str, Meta(max_length=MAX_NOTE, pattern=r"\A[^\x00]*\Z")] = ""
    """For the GM alone."""
    tags: Tags = ()
    indirect: bool = False
    """It can shoot at whatever some troop of its team has in sight."""
    order: Order | None = None
    """What the commander is to do with it; it advances if told nothing. Enemies never know."""
    post: Square | None = None
    """The place that it guards."""
    serial: int = 0
    """Troops are listed in this order, which is the order in which they were added."""
    march: March = March()
    fell_on: tuple[Square, ...] = ()
    """Where it was destroyed. A troop that fled leaves nothing behind."""
    exposed_to: tuple[str, ...] = ()
    """Under fog, the sides that see it wherever they are, until it next moves."""
    lost_unseen_by: tuple[str, ...] = ()
    """Under fog, the sides that did not see it leave the field."""

    @cached_property
    def formation(self) -> Formation:
        return frozenset(self.squares)

    @cached_property
    def tag_keys(self) -> frozenset[str]:
        return frozenset(map(tag_key, self.tags))

    @cached_property
    def box(self) -> Box:
        return Box.around(self.squares)

    @cached_property
    def central_square(self) -> Square:
        return central_square(self.squares)

    @cached_property
    def surroundings(self) -> Formation:
        widened = {(x + dx, y) for x, y in self.squares for dx in (-1, 0, 1)}
        around = {(x, y + dy) for x, y in widened for dy in (-1, 0, 1)}
        return frozenset(around - self.formation)

    @property
    def held_squares(self) -> tuple[Square, ...]:
        return () if self.waiting else self.squares

    @property
    def is_secret(self) -> bool:
        """Whether only its own team and the GM know of it."""
        return self.hidden or self.waiting

    @property
    def is_lost(self) -> bool:
        """Whether it was destroyed or has fled."""
        return self.destroyed and not self.escaped

    @property
    def waits_for_a_round(self) -> bool:
        return self.waiting and isinstance(self.arrives, int)

    @property
    def waits_to_be_called(self) -> bool:
        """Such a reserve may never come, so it does not keep its team in the battle."""
        return self.waiting and self.arrives == "called"

    @property
    def has_moved(self) -> bool:
        return bool(self.march.origin)

    def with_march(self, **fields: Any) -> Self:
        return replace(self, march=replace(self.march, **fields))
