"""A battle at one moment. It never changes: a command makes a new one."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeVar

from msgspec import Struct

from rules.core.figure import Figure
from rules.core.occupancy import Occupancy, OccupancyCache
from rules.core.options import GridOptions
from rules.core.parts import Part
from rules.core.sides import Side
from rules.core.unit import Unit
from rules.grid.contact import contact_between
from rules.grid.field import Field
from rules.grid.flood import Ground
from rules.grid.squares import Square

if TYPE_CHECKING:
    from rules.core.ruleset import RuleSet

U = TypeVar("U", bound=Unit)
Opts = TypeVar("Opts", bound=GridOptions)

MAX_TROOPS = 500
LAST_STANDING = "the last team standing"

_serial = attrgetter("serial")


class Verdict(Struct, frozen=True):
    """A result that does not come from being the last team standing. It stands if play goes on."""

    winners: tuple[str, ...]
    """Empty in a draw."""
    by: Literal["goal", "last_round", "gm"]
    why: str


class Turn(Struct, frozen=True):
    round: int = 0
    """Round 0 is set-up."""
    active: str | None = None
    """The id of whoever is to act: a side or a troop, as the rule set has it."""
    done: tuple[str, ...] = ()
    ready: tuple[str, ...] = ()
    """The troops whose own players are done, while the rest of their side is not."""
    delegated: tuple[str, ...] = ()
    """The sides that the commander plays for the rest of the round."""
    unopposed: bool = False
    """No enemy has taken the field since the start, so there is nobody to beat."""
    rallying: tuple[tuple[str, int], ...] = ()
    """The routing troops that have yet to try a rally, each with the last round of its chance."""
    won_in: int | None = None
    """The round in which the battle was won or drawn."""
    between_rounds: bool = False
    """The round's end decided the battle. The next is ready, but begins only if play goes on."""
    verdict: Verdict | None = None
    fog_lifted: bool = False


@dataclass(frozen=True)
class Battle(Generic[U, Opts]):
    name: str
    rules: RuleSet[U, Opts]
    options: Opts
    field: Field
    sides: tuple[Side, ...]
    troops: Mapping[str, U]
    parts: Mapping[Part[Any], Any]
    """The value of every part in `rules.catalogue.PARTS`. Read one with `part.of(battle)`."""
    turn: Turn
    in_the_fog: frozenset[str] = frozenset()
    """In a team's known battle, the enemy sides that may have troops which it does not see."""
    wiped_out_in_the_fog: frozenset[str] = frozenset()
    """The other enemy sides. That they are wiped out is no secret, as they have no more turns."""
    occupancy_cache: OccupancyCache = dataclasses.field(
        default_factory=OccupancyCache, compare=False, repr=False
    )

    @cached_property
    def figures(self) -> Mapping[str, Figure]:
        return self.part_named("figures").of(self)  # type: ignore[no-any-return]

    @cached_property
    def leaders(self) -> Mapping[str, list[Figure]]:
        """The figures with each troop, by its id. A hidden one is left out, or it would show."""
        found: dict[str, list[Figure]] = {}
        for _, figure in sorted(self.figures.items()):
            if figure.troop and not figure.hidden:
                found.setdefault(figure.troop, []).append(figure)
        return found

    def part_named(self, name: str) -> Part[Any]:
        return {part.name: part for part in self.parts}[name]

    @cached_property
    def knowledge_by_team(self) -> dict[tuple[str, ...], Any]:
        """The cache of `knowledge()`."""
        return {}

    @cached_property
    def house_rules_by_troop(self) -> dict[tuple[str, str], Any]:
        """The cache of the house rules that fit each troop, by its id and their effect."""
        return {}

    @property
    def in_setup(self) -> bool:
        return self.turn.round == 0

    @property
    def has_fog(self) -> bool:
        return self.options.fog and not self.turn.fog_lifted

    @property
    def moment(self) -> str:
        return "Set-up" if self.in_setup else f"{self.rules.round_name} {self.turn.round}"

    @cached_property
    def sides_by_id(self) -> dict[str, Side]:
        return {side.id: side for side in self.sides}

    @cached_property
    def teams(self) -> dict[str, tuple[str, ...]]:
        """For each side's id, the ids of the sides on its team, itself included."""
        teams = {side.id: side.team and str(side.team).casefold() for side in self.sides}
        return {
            side: tuple(o for o in teams if o == side or (team and teams[o] == team))
            for side, team in teams.items()
        }

    @cached_property
    def on_field(self) -> list[U]:
        return [troop for troop in self.troops.values() if not (troop.destroyed or troop.waiting)]

    @cached_property
    def wiped_out(self) -> set[str]:
        """The sides with losses and nobody on the field. To count reserves would reveal them."""
        with_losses = {troop.side for troop in self.troops.values() if troop.destroyed}
        seen_to_be = with_losses - {troop.side for troop in self.on_field} - self.in_the_fog
        return seen_to_be | self.wiped_out_in_the_fog

    @property
    def empty_ground(self) -> Ground:
        """The field for a path search in which no troop is in the way."""
        return Ground(self.field, (), self.options.diagonals)

    @cached_property
    def _occupancy(self) -> Occupancy:
        return self.occupancy_cache.occupancy_of(self.troops)

    @property
    def occupants(self) -> Mapping[Square, str]:
        """The id of the troop on each square that has one."""
        return self._occupancy.occupants

    @cached_property
    def fronts(self) -> list[tuple[U, U]]:
        """Every pair of enemies that touch, in the order in which troops were added."""
        adjacent = (self.troops[id_] for id_, near in self._occupancy.beside.items() if near)
        return [
            (troop, enemy)
            for troop in sorted(adjacent, key=_serial)
            for enemy in self.enemies_touching(troop)
            if troop.serial < enemy.serial
        ]

    @cached_property
    def winners(self) -> tuple[str, ...]:
        """By the verdict, or else the sides of the only team that is not beaten."""
        if self.turn.verdict:
            return self.turn.verdict.winners
        if self.in_setup or self.turn.unopposed:
            return ()
        standing = (self.teams[troop.side] for troop in self.on_field if self.rules.stands(troop))
        rallying = (
            self.teams[t.side] for id_, _ in self.turn.rallying if (t := self.troops.get(id_))
        )
        everyone = self.troops.values()
        elsewhere = (self.teams[t.side] for t in everyone if t.escaped or t.waits_for_a_round)
        unbeaten = chain(standing, elsewhere, map(self.teams.__getitem__, self.in_the_fog))
        first = next(unbeaten, ())
        return first if all(team == first for team in chain(unbeaten, rallying)) else ()

    @property
    def drawn(self) -> bool:
        return self.turn.verdict is not None and not self.winners

    @property
    def is_decided(self) -> bool:
        return self.drawn or bool(self.winners)

    @property
    def why(self) -> str:
        """What decided the battle, in a few words; empty until something has."""
        if self.turn.verdict:
            return self.turn.verdict.why
        return LAST_STANDING if self.winners else ""

    def are_enemies(self, a: Unit, b: Unit) -> bool:
        return b.side not in self.teams[a.side]

    def enemies_of(self, side: str) -> list[U]:
        team = self.teams[side]
        return [troop for troop in self.on_field if troop.side not in team]

    def friends_of(self, side: str) -> list[U]:
        """The troops on the field of the side and its allies."""
        team = self.teams[side]
        return [troop for troop in self.on_field if troop.side in team]

    def enemies_near(self, troop: Unit, reach: int) -> list[U]:
        """Measured quickly, between the boxes round them, so some may be further than `reach`."""
        return [e for e in self.enemies_of(troop.side) if troop.box.gap_to(e.box) <= reach]

    def contact(self, ours: Unit, theirs: Unit) -> tuple[tuple[Square, Square], ...]:
        """Each square of one troop with each square of the other that it touches."""
        corners = self.options.contact == "corners"
        return contact_between(self.field, ours.formation, theirs.formation, corners=corners)

    def front(self, ours: Unit, theirs: Unit) -> set[Square]:
        """The squares of one troop that touch the other."""
        return {square for square, _ in self.contact(ours, theirs)}

    def enemies_touching(self, troop: Unit) -> list[U]:
        if self.troops.get(troop.id) is troop:
            near = self._occupancy.beside.get(troop.id, frozenset())
        else:
            near = frozenset(self.occupants[s] for s in troop.surroundings if s in self.occupants)
        enemies = [o for id_ in near if self.are_enemies(troop, o := self.troops[id_])]
        return [enemy for enemy in sorted(enemies, key=_serial) if self.contact(troop, enemy)]

    def with_troops(self, *troops: U) -> Self:
        return replace(self, troops={**self.troops, **{troop.id: troop for troop in troops}})

    def without(self, *ids: str) -> Self:
        if not (gone := set(ids)):
            return self
        return replace(self, troops={k: v for k, v in self.troops.items() if k not in gone})


AnyBattle = Battle[Any, Any]
