"""A Captain rallies a disorganized or routing unit."""

from msgspec.structs import replace

from rules.companies.orders import check_can_act, ordered
from rules.companies.pools import PoolResult, PoolRoll
from rules.companies.strength import PEOPLE_PER_SQUAD, full_count, strength_of, with_wounds
from rules.companies.unit import Company, CompanyBattle, CompanyOptions, CompanyScene
from rules.companies.unit_checks import rally_pool
from rules.core.scene import Command
from rules.errors import Illegal
from rules.parsing import Name
from rules.wording import counted

RULE = "Rally: Presence + War + Drill. From a rout, one Squad and one more per extra success."


class Rallied(PoolRoll, frozen=True, kw_only=True, tag="rally"):
    wording = "{name} tried to rally"
    difficulty: int
    scattered: int


class Rally(Command, frozen=True, kw_only=True, tag="rally"):
    troop: Name

    def perform(self, scene: CompanyScene) -> None:
        options, unit = scene.battle.options, ordered(scene, self.troop)
        check_can_rally(scene.battle, unit)
        # The Captain's tens count twice, even in a unit of extras.
        throw = PoolResult.of(scene.dice.roll(unit.id, rally_pool(unit)), extras=False)
        extra, after = throw.successes - unit.failed_at, unit
        if extra >= 0:
            after = _gathered(unit, 1 + extra, options) if unit.status == "routing" else unit
            after = replace(after, status="organized", failed_at=0)
        scattered = strength_of(unit, options).people - strength_of(after, options).people
        outcome = f"{unit.name} rallied" if extra >= 0 else f"{unit.name} still {unit.status}"
        lost = f"{counted(scattered, 'person', 'people')} scattered"
        scene.put(after.with_turn(rallied=True))
        scene.tell(
            Rallied.of(
                unit,
                throws=(throw,),
                difficulty=unit.failed_at,
                scattered=scattered,
                against=f"Difficulty {unit.failed_at}, that of the failed Valor check.",
                outcomes=(outcome, lost) if scattered else (outcome,),
                is_grim=extra < 0,
                rule=RULE,
            )
        )


def check_can_rally(battle: CompanyBattle, unit: Company) -> None:
    if unit.captain is None:
        raise Illegal("no_captain", f"{unit.name} cannot rally without a Captain.")
    if unit.status == "organized":
        raise Illegal("organized", f"{unit.name} cannot rally, being in good order already.")
    check_can_act(battle, unit)


def _gathered(unit: Company, squads: int, options: CompanyOptions) -> Company:
    """The unit with at most that many Squads; the rest scatter."""
    if unit.kind == "company":
        fallen = max(unit.fallen, len(unit.squads) - squads)
        return with_wounds(replace(unit, fallen=fallen), unit.wounds, options)
    strength, people = strength_of(unit, options), squads * PEOPLE_PER_SQUAD
    if people >= strength.people:
        return unit
    # Keep the survivors' share of the health, raised if rounding would lose one of them.
    full, count = strength.max_health.value, full_count(unit)
    health = max(people * full // count, (people - 1) * full // count + 1)
    return replace(unit, gathered=people, wounds=full - min(health, strength.health))
