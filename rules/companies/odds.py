"""The exact chances of an attack, a Valor check and a rally."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from math import fsum

import icepool

from rules.common.rounds import EndRound
from rules.companies.attack import Attack, resolve_declared
from rules.companies.attack_damage import AttackDamage
from rules.companies.defense import Defense
from rules.companies.derived_stats import value
from rules.companies.pools import PoolResult
from rules.companies.rally import Rally
from rules.companies.targeting import most_attacks_on
from rules.companies.unit import Company, CompanyBattle
from rules.companies.unit_checks import rally_pool
from rules.companies.valor import check_due, valor_result
from rules.companies.wounds import harm
from rules.core.dice import FACES
from rules.core.odds import Chance, Odds, Spread, one_of, spread_of
from rules.core.scene import Command, Scene


def of_command(battle: CompanyBattle, command: Command) -> dict[str, object] | None:
    if isinstance(command, Rally):
        return rally_odds(battle.troops[command.troop]).as_json()
    if isinstance(command, EndRound):
        resolve_declared(scene := Scene(battle))
        checks = ((unit, valor_odds(scene.battle, unit)) for unit in scene.battle.on_field)
        return {"valor": {unit.id: odds.as_json() for unit, odds in checks if odds}}
    if not isinstance(command, Attack):
        return None
    unit = battle.troops[command.troop]
    targets = {
        target: attack_odds(battle, unit, battle.troops[target], attacks).as_json()
        for target, attacks in command.targets.items()
        if attacks
    }
    return {**next(iter(targets.values())), "targets": targets}


def against(battle: CompanyBattle, troop: Company, enemy: Company) -> Odds | None:
    if not (troop.range or battle.contact(troop, enemy)):
        return None
    return attack_odds(battle, troop, enemy, most_attacks_on(battle, troop, enemy))


def of_share(battle: CompanyBattle, troop: Company, enemy: Company, attacks: int) -> Odds | None:
    has_them = 0 < attacks <= value(troop, battle.options, "attacks")
    return attack_odds(battle, troop, enemy, attacks) if has_them else None


def own_roll_odds(battle: CompanyBattle, troop: Company) -> dict[str, Odds]:
    found = {"Valor check": valor_odds(battle, troop)}
    if troop.captain and troop.status != "organized":
        found["Rally"] = rally_odds(troop)
    return {name: odds for name, odds in found.items() if odds}


@cache
def successes_of(pool: int, extras: bool) -> Spread:
    die: icepool.Die[int] = icepool.d(FACES).map(
        lambda face: PoolResult.of([face], extras=extras).successes
    )
    return spread_of(pool @ die)


def attack_odds(battle: CompanyBattle, unit: Company, target: Company, attacks: int) -> Odds:
    """Includes the target's Valor check, assuming that nothing else hurts it this Turn."""
    defense = Defense.of(battle, unit, target)
    blow = AttackDamage.of(battle.options, unit, target, attacks, defense.advantage)
    damage: dict[int, float] = defaultdict(float)
    for rolled, chance in successes_of(value(unit, battle.options, "attack"), unit.extras).items():
        damage[blow.total(rolled)] += chance
    fates = dict.fromkeys(("destroy", "hold", "break", "rout"), 0.0)
    if unit.anima or any(enemy.anima for enemy in battle.enemies_touching(target)):
        target = target.with_turn(faced_anima=True)
    alone = replace(battle, troops={target.id: target})
    for amount, chance in damage.items():
        for fate, share in _fates(alone, target, amount).items():
            fates[fate] += chance * share
    miss = damage.pop(0, 0.0)
    labels = {"destroy": "Destroy them", "hold": "They hold", "break": "Break", "rout": "Rout"}
    return Odds(
        outcomes=one_of(Chance("hit", "Hit", fsum(damage.values())), Chance("miss", "Miss", miss)),
        extras=one_of(*(Chance(fate, labels[fate], chance) for fate, chance in fates.items())),
        dealt=dict(damage),
        our_rules=defense.attackers_rules,
        their_rules=defense.targets_rules,
    )


def valor_odds(battle: CompanyBattle, unit: Company) -> Odds | None:
    if unit.fearless or (difficulty := check_due(battle, unit)) is None:
        return None
    results = dict.fromkeys(("hold", "break", "rout"), 0.0)
    for rolled, chance in successes_of(value(unit, battle.options, "valor"), unit.extras).items():
        results[valor_result(rolled, difficulty.value)] += chance
    return Odds(one_of(*(Chance(result, result.title(), p) for result, p in results.items())))


def rally_odds(unit: Company) -> Odds:
    rolls = successes_of(rally_pool(unit), False).items()
    rally = fsum(chance for rolled, chance in rolls if rolled >= unit.failed_at)
    fail = fsum(chance for rolled, chance in rolls if rolled < unit.failed_at)
    return Odds(one_of(Chance("rally", "Rally", rally), Chance("fail", "Fail", fail)))


def _fates(battle: CompanyBattle, target: Company, damage: int) -> dict[str, float]:
    scene = Scene(battle)
    if damage:
        harm(scene, target, damage)
    if (hurt := scene.battle.troops[target.id]).destroyed:
        return {"destroy": 1}
    if check := valor_odds(scene.battle, hurt):
        return {outcome.name: outcome.value for outcome in check.outcomes}
    return {"rout" if hurt.status == "routing" else "hold": 1}
