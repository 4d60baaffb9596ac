"""How the commander fights under the Companies rules."""

from functools import lru_cache

from rules.common.house_rules import may_have_bonuses
from rules.common.side_turns import still_to_act, troops_to_act
from rules.companies.attack import Attack
from rules.companies.attack_damage import AttackDamage
from rules.companies.defense import Defense
from rules.companies.derived_stats import value
from rules.companies.odds import rally_odds, successes_of
from rules.companies.powers import SwitchAnima, SwitchCharm
from rules.companies.rally import Rally, check_can_rally
from rules.companies.strength import strength_of
from rules.companies.targeting import check_can_attack, check_sharing, check_target, most_attacks_on
from rules.companies.turns import units_to_act
from rules.companies.unit import Company, CompanyBattle, CompanyOptions
from rules.core.doctrine import Doctrine, Weight, evenly
from rules.core.scene import Command
from rules.core.sides import Actor
from rules.errors import objection
from rules.tactics.stakes import threat_range

RETURN_ATTACK = 0.3
"""The weight of the enemy's return attack. It is low because moving seldom avoids that attack."""
LIKELY_RALLY = 0.5
ROUTING_PRIORITY = 0.2


class CompanyDoctrine(Doctrine[Company, CompanyOptions]):
    def has_more_to_do(self, battle: CompanyBattle, side: str) -> bool:
        if battle.options.fast:
            return side in still_to_act(battle)
        return any(unit.side == side for unit in units_to_act(battle))

    def to_act(self, battle: CompanyBattle, side: str) -> list[Company] | None:
        if battle.options.fast:
            return troops_to_act(battle, Actor(side)) if side in still_to_act(battle) else None
        up = battle.troops.get(battle.turn.active or "")
        return [up] if up and up.side == side else None

    def required_order(self, battle: CompanyBattle, troop: Company) -> Command | None:
        if troop.status == "organized" or objection(check_can_rally, battle, troop):
            return None
        is_likely = rally_odds(troop).outcomes[0].value >= LIKELY_RALLY
        if troop.status == "routing" or is_likely or not self.best_attack(battle, troop):
            return Rally(troop=troop.id)
        return None

    def best_attack(
        self, battle: CompanyBattle, troop: Company, weight: Weight = evenly
    ) -> Command | None:
        """Gives the best target as many attacks as can reach it, and the rest to the next best."""
        if objection(check_can_attack, battle, troop):
            return None
        near = battle.enemies_near(troop, battle.rules.range_of(battle, troop) or 1)
        near.sort(key=lambda target: -self.shot_worth(battle, troop, target) * weight(target))
        shares: dict[str, int] = {}
        for target in near:
            left = value(troop, battle.options, "attacks") - sum(shares.values())
            if not left or objection(check_target, battle, troop, target):
                continue
            for attacks in range(min(left, most_attacks_on(battle, troop, target)), 0, -1):
                wider = shares | {target.id: attacks}
                if not objection(check_sharing, battle, troop, wider, override=False):
                    shares = wider
                    break
        return Attack(troop=troop.id, targets=shares) if shares else None

    def power_to_use(self, battle: CompanyBattle, troop: Company) -> Command | None:
        """Powers cost nothing, but one that is idle would only fill the log."""
        charms = [
            charm
            for charm in troop.charms
            if charm.value > 0 and not charm.active and (charm.extended or not battle.options.fast)
        ]
        has_anima = troop.kind == "hero" and not troop.anima
        if troop.status == "routing" or not (charms or has_anima):
            return None
        enemies = battle.enemies_of(troop.side)
        threats = [e for e in enemies if troop.box.gap_to(e.box) <= threat_range(battle, e)]
        attack = self.best_attack(battle, troop)
        for charm in charms:
            if attack if charm.stat in ("attack", "damage") else threats:
                return SwitchCharm(troop=troop.id, charm=charm.name, active=True)
        opponents = enemies if attack else threats
        if has_anima and any(e.kind != "hero" and not e.fearless for e in opponents):
            return SwitchAnima(troop=troop.id, active=True)
        return None

    def shot_worth(self, battle: CompanyBattle, troop: Company, target: Company) -> float:
        attacks = value(troop, battle.options, "attacks")
        loss = _expected_loss(battle, troop, target, attacks)
        return loss * self.priority(battle, troop, target)

    def melee_worth(
        self, battle: CompanyBattle, troop: Company, enemy: Company, ours: int, theirs: int
    ) -> float:
        options = battle.options
        dealt = _expected_loss(battle, troop, enemy, _close_attacks(options, troop, enemy, ours))
        taken = _expected_loss(battle, enemy, troop, _close_attacks(options, enemy, troop, theirs))
        return dealt - (0 if enemy.status == "routing" else RETURN_ATTACK * taken)

    def priority(self, battle: CompanyBattle, troop: Company, enemy: Company) -> float:
        return ROUTING_PRIORITY if enemy.status == "routing" else 1


def _close_attacks(options: CompanyOptions, unit: Company, target: Company, front: int) -> int:
    attacks = 1 if target.kind == "hero" else value(unit, options, "attacks")
    return min(attacks, front) if options.frontage == "touching" else attacks


def _expected_loss(battle: CompanyBattle, unit: Company, target: Company, attacks: int) -> float:
    """The share of its remaining health that the target can expect to lose."""
    options = battle.options
    advantage = Defense.of(battle, unit, target).advantage if may_have_bonuses(battle) else 0
    strength = strength_of(target, options)
    life = strength.health + strength.max_health.value * max(len(target.living_squads) - 1, 0)
    blow = AttackDamage.of(options, unit, target, attacks, advantage)
    return _expected_share(blow, value(unit, options, "attack"), unit.extras, life)


@lru_cache(maxsize=8192)
def _expected_share(blow: AttackDamage, pool: int, extras: bool, life: int) -> float:
    rolls = successes_of(pool, extras).items()
    return sum(chance * min(blow.total(rolled) / life, 1) for rolled, chance in rolls)
