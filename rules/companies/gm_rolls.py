"""Rolls that the GM calls for: a Virtue, or work done as a group."""

from typing import Annotated

from msgspec import Meta

from rules.companies.derived_stats import derived_stats
from rules.companies.pools import PoolResult, PoolRoll
from rules.companies.profile import MAX_POOL, Virtue
from rules.companies.strength import PEOPLE_PER_SQUAD, strength_of
from rules.companies.unit import Company, CompanyOptions, CompanyScene
from rules.core.scene import Command
from rules.errors import Illegal
from rules.parsing import Name
from rules.wording import counted

MAX_CREWS = 101
Difficulty = Annotated[int, Meta(ge=1, le=2 * MAX_POOL)]


class VirtueRolled(PoolRoll, frozen=True, kw_only=True, tag="virtue"):
    wording = "{name} rolled {virtue}"
    virtue: str
    passed: bool


class WorkDone(PoolRoll, frozen=True, kw_only=True, tag="group_work"):
    wording = "{name} worked as a group"
    scope: int


class RollVirtue(Command, frozen=True, kw_only=True, tag="roll_virtue"):
    gm_only = "call for a Virtue roll"
    troop: Name
    virtue: Virtue
    difficulty: Difficulty

    def perform(self, scene: CompanyScene) -> None:
        unit, title = scene.living(self.troop), self.virtue.capitalize()
        pool = derived_stats(unit, scene.battle.options)[self.virtue]
        throw = PoolResult.of(scene.dice.roll(unit.id, pool.value), extras=unit.extras)
        passed = throw.successes >= self.difficulty
        scene.tell(
            VirtueRolled.of(
                unit,
                throws=(throw,),
                virtue=title,
                passed=passed,
                against=f"Difficulty {self.difficulty}.",
                outcomes=("Passed" if passed else "Botched" if throw.botch else "Failed",),
                is_grim=not passed,
                rule=f"{title} pool {pool.value}: {pool.how}.",
            )
        )


class GroupWork(Command, frozen=True, kw_only=True, tag="group_work"):
    gm_only = "call for group work"
    troop: Name
    pool: Annotated[int, Meta(ge=1, le=MAX_POOL)]
    quality: Difficulty
    squads: Annotated[int, Meta(ge=1, le=MAX_CREWS)] | None = None
    """The number of Squads that take part. The default is all of them."""

    def perform(self, scene: CompanyScene) -> None:
        unit = scene.living(self.troop)
        most = crews_in(unit, scene.battle.options)
        if (crews := self.squads or most) > most:
            message = f"{unit.name} can put {counted(most, 'Squad')} to work, not {crews}."
            raise Illegal("too_many_squads", message)
        dice = scene.dice.roll(unit.id, crews * self.pool)
        throws = tuple(
            PoolResult.of(dice[start : start + self.pool], extras=unit.extras)
            for start in range(0, len(dice), self.pool)
        )
        reached = [throw.successes >= self.quality for throw in throws]
        scope = sum(reached) if reached[0] else 0
        done = f"Quality {self.quality}, Scope {scope}"
        scene.tell(
            WorkDone.of(
                unit,
                throws=throws,
                scope=scope,
                against=f"Quality {self.quality} sought, by {counted(crews, 'Squad')}.",
                outcomes=(done if scope else "The first Squad fell short, so the work fails",),
                is_grim=not scope,
                rule="Group work: the first Squad must reach the quality; each other adds Scope.",
            )
        )


def crews_in(unit: Company, options: CompanyOptions) -> int:
    in_fives = strength_of(unit, options).people // PEOPLE_PER_SQUAD
    return len(unit.living_squads) or min(max(in_fives, 1), MAX_CREWS)
