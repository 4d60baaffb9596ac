"""Whom a unit can attack, and with how many of its attacks."""

from collections.abc import Mapping
from functools import reduce
from operator import or_

from rules.common.attacking import check_enemies, check_line_of_fire
from rules.common.house_rules import adjusted
from rules.companies.derived_stats import value
from rules.companies.orders import check_can_act, check_not_routing
from rules.companies.unit import Company, CompanyBattle
from rules.errors import Illegal
from rules.grid.pairing import Pairing
from rules.wording import counted


def range_of(battle: CompanyBattle, troop: Company) -> int:
    if not troop.range:
        return 0
    return adjusted(battle, troop, "range", battle.options.in_squares(troop.range))


def check_can_attack(battle: CompanyBattle, unit: Company) -> None:
    check_not_routing(battle, unit)
    check_can_act(battle, unit)
    if unit.slow and unit.turn.reloading and not battle.options.fast:
        raise Illegal("reloading", f"{unit.name} attacked last Turn and, being slow, must wait.")


def check_target(battle: CompanyBattle, unit: Company, target: Company) -> None:
    check_enemies(battle, unit, target)
    if battle.contact(unit, target):
        return
    if not unit.range:
        raise Illegal("not_touching", f"{unit.name} and {target.name} do not touch.")
    check_line_of_fire(battle, unit, target, range_of(battle, unit))


def most_attacks_on(battle: CompanyBattle, unit: Company, target: Company) -> int:
    attacks, front = value(unit, battle.options, "attacks"), _front(battle, unit, target)
    if front and target.kind == "hero":
        return 1
    return min(attacks, front.bit_count()) if front and _is_narrow(battle) else attacks


def check_sharing(
    battle: CompanyBattle, unit: Company, shares: Mapping[str, int], *, override: bool
) -> None:
    """The GM's override lifts the limits on close attacks, but gives no more of them."""
    attacks, asked = value(unit, battle.options, "attacks"), sum(shares.values())
    if asked > attacks:
        message = f"{unit.name} can make {counted(attacks, 'attack')}, not {asked}."
        raise Illegal("too_many_attacks", message)
    if override:
        return
    fronts = {id_: _front(battle, unit, battle.troops[id_]) for id_ in shares}
    for id_, front in fronts.items():
        if front and shares[id_] > 1 and (target := battle.troops[id_]).kind == "hero":
            message = f"Only one close attack can reach {target.name}, unless the GM overrides."
            raise Illegal("one_on_a_hero", message)
    close = [front for id_, front in fronts.items() if front for _ in range(shares[id_])]
    if _is_narrow(battle) and not _each_has_a_square(close):
        raise Illegal(
            "narrow_front",
            f"Each close attack needs its own square touching its target, and {unit.name} "
            f"cannot find {len(close)}.",
        )


def _is_narrow(battle: CompanyBattle) -> bool:
    return battle.options.frontage == "touching"


def _front(battle: CompanyBattle, unit: Company, target: Company) -> int:
    """The unit's squares that touch the target, one bit each."""
    touching = battle.front(unit, target)
    return sum(1 << index for index, square in enumerate(unit.squares) if square in touching)


def _each_has_a_square(fronts: list[int]) -> bool:
    pairing = Pairing(len(fronts), places=reduce(or_, fronts, 0))
    for attack, front in enumerate(fronts):
        pairing.allow(attack, front)
    return pairing.is_complete()
