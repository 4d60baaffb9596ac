"""Troops: three stats, and a die for every square in contact."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules.common.gates import Batter, Battering
from rules.common.house_rules import adjusted, rules_in_force
from rules.core.ruleset import RuleSet
from rules.errors import Illegal, Malformed, objection
from rules.troops import advice, damage, melee, modifiers, odds, turns, volley
from rules.troops.army_layout import TroopArmyLayout
from rules.troops.doctrine import TroopDoctrine
from rules.troops.troop import Stats, Troop, TroopBattle, TroopOptions, TroopScene, after_edit


class TroopRules(RuleSet[Troop, TroopOptions], Battering[Troop, TroopOptions]):
    id = "troops"
    title = "Troops"
    summary = "Three stats, and a die for every square in contact. Fast and harsh."
    automatic_means = "An Auto side takes the suggested spread of damage without being asked."
    fewest_squares = 2
    shoots_in_contact = True
    commands = (melee.Fight, volley.Shoot, damage.Spread, damage.SpreadSuggested, Batter)
    sheet = ("attack", "talent", "discipline", "morale", "range", "leader", "modifiers")
    layout = TroopArmyLayout()
    doctrine = TroopDoctrine()
    troop_type = Troop
    options_type = TroopOptions

    range_of = staticmethod(volley.range_of)
    harm = staticmethod(damage.harm)
    heal = staticmethod(damage.heal)
    check_turn = staticmethod(turns.check_takes_orders)
    check_can_resume = staticmethod(turns.check_turn)
    end_turn = staticmethod(turns.end_turn)
    summarize = staticmethod(advice.summarize)
    facing = staticmethod(advice.facing)
    targets = staticmethod(advice.targets)
    odds_against = staticmethod(odds.against)
    odds_of = staticmethod(odds.of_command)
    turn_status = staticmethod(advice.turn_status)

    def small_bonus(self, options: TroopOptions) -> int:
        # A usual front rolls three dice.
        return 1 if options.bonus == "each_die" else 3

    def check_troop(self, battle: TroopBattle, troop: Troop, before: Troop | None) -> Troop:
        if not any(troop.stats) and not troop.destroyed:
            raise Malformed("invalid", f"Give {troop.name} some Talent, Discipline or Morale.")
        if troop.owed and troop.owed >= sum(troop.stats):
            damage.check_owes_nothing(troop)
        if before:
            return after_edit(troop, before, in_setup=battle.in_setup)
        return replace(troop, starting=Stats(*map(max, troop.starting, troop.stats)))

    def state(self, battle: TroopBattle, troop: Troop) -> Mapping[str, Any]:
        in_any_fight = (
            r.value for r in rules_in_force(battle, troop) if r.effect == "bonus" and not r.fight
        )
        return {
            "owed": troop.owed,
            # Leave out rolls against troops that the viewer cannot see.
            "owed_for": [
                words for by, words in troop.owed_for if troop.owed and by in battle.troops
            ],
            "suggested": damage.suggested_spread(troop)._asdict() if troop.owed else None,
            "starting": troop.starting._asdict(),
            "speed": self.speed(battle, troop),
            "bonus": troop.bonus + sum(in_any_fight),
            "fled": troop.fled,
            "has_shot": troop.has_shot,
            "cannot_shoot": objection(volley.check_can_shoot, battle, troop)
            if troop.is_ranged
            else "",
            "pinned": melee.pinned_by(battle, troop) is not None,
        }

    def fate(self, troop: Troop) -> str:
        return "fled" if troop.fled else super().fate(troop)

    def speed(self, battle: TroopBattle, troop: Troop) -> int:
        return adjusted(battle, troop, "speed", troop.speed)

    def cost_to_enter(self, battle: TroopBattle, mover: Troop, other: Troop) -> int:
        return other.speed

    def check_can_move(self, battle: TroopBattle, troop: Troop) -> None:
        damage.check_owes_nothing(troop)
        if enemy := melee.pinned_by(battle, troop):
            raise Illegal(
                "pinned",
                f"{troop.name} cannot move: pinned by {enemy.name} until their melee is fought.",
                brief=f"Pinned by {enemy.name} until they fight",
            )

    def check_can_batter(self, battle: TroopBattle, troop: Troop, *, from_range: bool) -> None:
        damage.check_owes_nothing(troop)
        if troop.has_attacked:
            raise Illegal("already_acted", f"{troop.name} already attacked this round.")
        if from_range:
            volley.check_can_shoot(battle, troop)

    def use_attack(self, scene: TroopScene, troop: Troop) -> None:
        scene.put(replace(troop, has_battered=True))

    def begin_round(self, scene: TroopScene) -> None:
        busy = (troop for troop in scene.battle.troops.values() if troop.has_attacked)
        scene.put(*(replace(t, fought=(), has_shot=False, has_battered=False) for t in busy))

    def finish_round(self, scene: TroopScene) -> None:
        delegated = scene.battle.turn.delegated
        damage.spread_for(scene, delegated)
        for troop in scene.battle.on_field:
            damage.check_owes_nothing(troop)
        melee.resolve(scene, melee.pending_melees(scene.battle))
        damage.spread_for(scene, delegated)
        modifiers.count_down(scene)

    def settle(self, scene: TroopScene) -> None:
        automatic = (side.id for side in scene.battle.sides if side.automatic)
        damage.spread_for(scene, {*automatic, *scene.battle.turn.delegated})
        turns.pass_turn_on(scene)
