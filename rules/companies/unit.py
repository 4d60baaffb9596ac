"""A Company, an Oversized Company, a Mob or a hero, and the options of their battles."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.companies.explained import Explained
from rules.companies.profile import MAX_POOL, Captain, Charm, Pool, Profile, Rating, Squad
from rules.core.battle import Battle
from rules.core.options import GridOptions, explained
from rules.core.scene import Scene
from rules.core.unit import Unit
from rules.grid.squares import Square

MAX_PEOPLE = 100_000
Status = Literal["organized", "disorganized", "routing"]


class Declaration(Struct, frozen=True):
    """An attack that waits for the Turn's end."""

    targets: tuple[tuple[str, int], ...]
    dice: tuple[int, ...] | None = None
    """The dice, if the GM typed them in."""
    unseen: tuple[int, ...] = ()
    """Otherwise, dice rolled in advance and shown to nobody until the Turn ends."""


class ThisTurn(Struct, frozen=True, omit_defaults=True):
    """What a unit has done and suffered since the Turn began."""

    initiative: tuple[int, int] | None = None
    """The unit's initiative value and its die roll."""
    attacked: bool = False
    rallied: bool = False
    reloading: bool = False
    """Whether the unit attacked in the previous Turn."""
    declared: Declaration | None = None
    squads_lost: int = 0
    losses: int = 0
    """Counted in health for a Company, and in people for the larger kinds."""
    whole_squad: int = 0
    """The size of one Squad, counted like `losses`, when the unit was first hurt this Turn."""
    faced_anima: bool = False
    routed: bool = False
    """Whether the GM routed the unit this Turn. If so, it does not flee yet."""


class Company(Unit, frozen=True, kw_only=True):
    public_fields = (
        *Unit.public_fields,
        *("kind", "captain", "drill", "heroic", "squads", "count", "profile", "anima", "celestial"),
        *("range", "extras", "fearless", "slow", "charms", "wounds", "unscaled_wounds", "fallen"),
        *("gathered", "status", "failed_at", "fled", "commander_at", "turn"),
    )

    kind: Literal["company", "oversized", "mob", "hero"]
    captain: Captain | None = None
    drill: Pool | None = None
    heroic: bool = False
    squads: Annotated[tuple[Squad, ...], Meta(max_length=MAX_POOL + 1)] = ()
    """Lost Squads stay at the end of the list."""
    count: Annotated[int, Meta(ge=1, le=MAX_PEOPLE)] | None = None
    profile: Profile | None = None
    anima: bool = False
    celestial: bool = False
    range: Rating | None = None
    """In yards."""
    extras: bool = False
    fearless: bool = False
    slow: bool = False
    charms: Annotated[tuple[Charm, ...], Meta(max_length=20)] = ()

    wounds: Annotated[int, Meta(ge=0)] = 0
    unscaled_wounds: tuple[int, int] | None = None
    """The wounds and their scale before the GM rescaled them, so that changing back is exact."""
    fallen: int = 0
    """How many of a Company's Squads are lost."""
    gathered: int | None = None
    """The number of people that an Oversized Company kept in a rally, which caps its size."""
    status: Status = "organized"
    failed_at: int = 0
    """The difficulty of the failed Valor check, which is also the difficulty to rally."""
    fled: bool = False
    commander_at: Square | None = None
    """Where a destroyed Oversized Company's Commander stands until the GM decides."""
    turn: ThisTurn = ThisTurn()

    @cached_property
    def stats_by_options(self) -> dict["CompanyOptions", Mapping[str, Explained]]:
        """The cache of `derived_stats`."""
        return {}

    @property
    def living_squads(self) -> tuple[Squad, ...]:
        return self.squads[: len(self.squads) - self.fallen]

    @property
    def has_acted(self) -> bool:
        return self.turn.attacked or self.turn.rallied

    def with_turn(self, **fields: Any) -> Self:
        return replace(self, turn=replace(self.turn, **fields))


class CompanyOptions(GridOptions, frozen=True, kw_only=True):
    fast: Annotated[
        bool,
        explained(
            "Fast Rules",
            "Minute-long Turns and simultaneous attacks, for a few hundred a side. "
            "Fixed once the battle starts.",
        ),
    ] = False
    yards_per_square: Annotated[
        Annotated[int, Meta(ge=1, le=10_000)] | None,
        explained("Yards to a square", "Left empty it is 2, or 40 under Fast Rules."),
    ] = None
    frontage: Annotated[
        Literal["unlimited", "touching"],
        explained(
            "Frontage",
            "How many close attacks a unit can bring to bear. A limit makes shape matter.",
            unlimited="All of them",
            touching="One a touching square",
        ),
    ] = "unlimited"
    valor_trigger: Annotated[
        Literal["squad_falls", "whole_squad"],
        explained(
            "Valor is checked when",
            "The second is kinder: a Squad worn down over several Turns causes no check.",
            squad_falls="Any Squad falls",
            whole_squad="A whole Squad goes in a Turn",
        ),
    ] = "squad_falls"

    @property
    def scale(self) -> int:
        return self.yards_per_square or (40 if self.fast else 2)

    def in_squares(self, yards: int) -> int:
        return max(yards // self.scale, 1)


CompanyBattle = Battle[Company, CompanyOptions]
CompanyScene = Scene[Company, CompanyOptions]
