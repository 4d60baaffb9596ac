"""The house rules that most tables want, with numbers that suit the battle."""

from rules.common.house_rule_definition import HouseRule
from rules.core.battle import AnyBattle


def ready_made_rules(battle: AnyBattle) -> tuple[HouseRule, ...]:
    bonus = battle.rules.small_bonus(battle.options)
    distance = battle.rules.small_distance(battle.options)
    return (
        HouseRule(name="High ground", when=("higher",), bonus=bonus),
        HouseRule(name="Cover in woods", terrain=("forest",), when=("shot_at",), bonus=2 * bonus),
        HouseRule(name="Flank", when=("melee", "flanking"), bonus=2 * bonus),
        HouseRule(name="Charge", when=("melee", "charging"), bonus=bonus),
        HouseRule(name="Braced", when=("melee", "unmoved"), bonus=bonus),
        HouseRule(
            name="Spears against horse",
            tags=("spears",),
            against=("cavalry",),
            when=("melee",),
            bonus=2 * bonus,
        ),
        HouseRule(name="Fast cavalry", tags=("cavalry",), speed=2 * distance),
        HouseRule(name="Marching on roads", terrain=("road",), speed=distance),
    )
