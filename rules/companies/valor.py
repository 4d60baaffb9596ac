"""A unit that lost a Squad or faced an anima makes one Valor check at the Turn's end."""

from typing import Literal

from msgspec.structs import replace

from rules.companies.derived_stats import value
from rules.companies.explained import Explained
from rules.companies.pools import PoolResult, PoolRoll
from rules.companies.strength import strength_of
from rules.companies.unit import Company, CompanyBattle, CompanyScene, Status
from rules.core.events import TroopEvent
from rules.wording import counted

ValorResult = Literal["hold", "break", "rout"]

PER_EXTRA_SQUAD = 2
RULE = "Valor: too few successes disorganize; a botch, or under half of those needed, routs."


class ValorChecked(PoolRoll, frozen=True, kw_only=True, tag="valor"):
    wording = "{name} checked Valor"
    difficulty: int
    status: Status

    @property
    def purpose(self) -> str:
        return super().purpose.capitalize()


class Unshaken(TroopEvent, frozen=True, tag="unshaken"):
    wording = "{name}, being fearless, passed a Valor check without a roll"


def check_due(battle: CompanyBattle, unit: Company) -> Explained | None:
    """The difficulty of the check that the unit would make if the Turn ended now."""
    if battle.in_setup or unit.kind == "hero" or unit.status == "routing" or unit.destroyed:
        return None
    turn = unit.turn
    is_whole = battle.options.valor_trigger == "squad_falls" or turn.losses >= turn.whole_squad
    faces_anima = turn.faced_anima or any(enemy.anima for enemy in battle.enemies_touching(unit))
    lost = strength_of(unit, battle.options).squads_lost
    # The GM may have edited this Turn's losses away.
    lost_this_turn = min(turn.squads_lost, lost)
    if not (lost_this_turn and is_whole) and not faces_anima:
        return None
    difficulty = Explained(lost, f"{counted(lost, 'Squad')} lost")
    if (beyond := lost_this_turn - 1) > 0:
        which = "the second" if beyond == 1 else f"the {beyond} after the first"
        difficulty = difficulty.plus(PER_EXTRA_SQUAD * beyond, f"for {which} this Turn")
    if not difficulty.value:
        difficulty = difficulty.then(1, "but at least 1")
    return difficulty.then(difficulty.value, "facing an anima") if faces_anima else difficulty


def check_valor(scene: CompanyScene) -> None:
    battle = scene.battle
    for unit in battle.on_field:
        if (difficulty := check_due(battle, unit)) is None:
            continue
        if unit.fearless:
            scene.tell(Unshaken.of(unit))
            continue
        dice = scene.dice.roll(unit.id, value(unit, battle.options, "valor"))
        throw = PoolResult.of(dice, extras=unit.extras)
        status, outcome = _result(unit, throw, difficulty.value)
        if status != unit.status:
            scene.put(replace(unit, status=status, failed_at=difficulty.value))
        scene.tell(
            ValorChecked.of(
                unit,
                throws=(throw,),
                difficulty=difficulty.value,
                status=status,
                against=f"Difficulty {difficulty.value}: {difficulty.how}.",
                outcomes=(f"{unit.name} {outcome}",),
                is_grim=status != unit.status,
                rule=RULE,
            )
        )


def valor_result(successes: int, difficulty: int) -> ValorResult:
    """Under half the successes needed is a rout, so a botch always routs."""
    if successes >= difficulty:
        return "hold"
    return "rout" if 2 * successes < difficulty else "break"


def _result(unit: Company, throw: PoolResult, difficulty: int) -> tuple[Status, str]:
    if (result := valor_result(throw.successes, difficulty)) == "hold":
        return unit.status, "held"
    if result == "rout":
        return "routing", "routed"
    if unit.kind == "mob" or unit.status == "disorganized":
        return unit.status, "failed, but had no order to lose"
    return "disorganized", "became disorganized"
