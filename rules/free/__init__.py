"""Any game: formations, reach, ground, goals and fog, for a table with combat rules of its own."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules.common.gates import Batter, Battering
from rules.common.house_rules import adjusted
from rules.common.side_turns import end_side_turn
from rules.core.formula import parse_formula
from rules.core.options import GridOptions
from rules.core.ruleset import ANY_DISTANCE, RuleSet
from rules.errors import Illegal, Malformed
from rules.free import advice, health
from rules.free.army_layout import FreeArmyLayout
from rules.free.troop import FreeBattle, FreeScene, FreeTroop


class FreeRules(RuleSet[FreeTroop, GridOptions], Battering[FreeTroop, GridOptions]):
    id = "free"
    title = "Any game"
    summary = "Formations, reach, ground, goals and fog. Your own rules settle the fights."
    shoots_in_contact = True
    commands = (health.OwnDamage, health.OwnHeal, Batter)
    sheet = ("health", "maximum", "speed", "range", "stats", "rolls")
    layout = FreeArmyLayout()
    troop_type = FreeTroop
    options_type = GridOptions

    range_of = staticmethod(advice.range_of)
    harm = staticmethod(health.harm)
    heal = staticmethod(health.heal)
    end_turn = staticmethod(end_side_turn)
    summarize = staticmethod(advice.summarize)
    facing = staticmethod(advice.facing)
    targets = staticmethod(advice.targets)
    turn_status = staticmethod(advice.turn_status)

    def check_troop(
        self, battle: FreeBattle, troop: FreeTroop, before: FreeTroop | None
    ) -> FreeTroop:
        if not troop.health and not troop.destroyed:
            raise Malformed("invalid", f"Give {troop.name} some health.")
        for roll in troop.rolls:
            if not parse_formula(roll.formula, f"{troop.name}: the roll {roll.name}").pools:
                raise Malformed("bad_formula", f"{troop.name}: the roll {roll.name} has no dice.")
        # In set-up, editing the health of an unhurt troop does not wound it.
        if before and battle.in_setup and before.health == before.maximum == troop.maximum:
            return replace(troop, maximum=troop.health)
        if before and troop.health == before.health and troop.maximum:
            return replace(troop, health=min(troop.health, troop.maximum))
        return replace(troop, maximum=max(troop.health, troop.maximum))

    def state(self, battle: FreeBattle, troop: FreeTroop) -> Mapping[str, Any]:
        movement = None if troop.speed is None else self.speed(battle, troop)
        return {"movement": movement, "offered_rolls": advice.rolls_to_offer(troop)}

    def speed(self, battle: FreeBattle, troop: FreeTroop) -> int:
        if troop.speed is None:
            return ANY_DISTANCE
        return adjusted(battle, troop, "speed", troop.speed)

    def check_can_batter(self, battle: FreeBattle, troop: FreeTroop, *, from_range: bool) -> None:
        if troop.has_battered:
            raise Illegal("already_acted", f"{troop.name} already battered a gate this round.")

    def use_attack(self, scene: FreeScene, troop: FreeTroop) -> None:
        scene.put(replace(troop, has_battered=True))

    def begin_round(self, scene: FreeScene) -> None:
        busy = (troop for troop in scene.battle.on_field if troop.has_battered)
        scene.put(*(replace(troop, has_battered=False) for troop in busy))
