"""How the commander fights under the Troops rules."""

from functools import lru_cache

from rules.common.attacking import check_line_of_fire
from rules.common.house_rules import bonuses
from rules.common.side_turns import still_to_act, troops_to_act
from rules.core.doctrine import Doctrine, Weight, evenly
from rules.core.scene import Command
from rules.core.sides import Actor
from rules.errors import objection
from rules.troops.damage import SpreadSuggested
from rules.troops.melee import Fight, check_can_fight, has_melee_pending
from rules.troops.odds import margin_of, sum_of
from rules.troops.rolls import Pool
from rules.troops.troop import Troop, TroopBattle, TroopOptions
from rules.troops.turns import check_turn, next_opener
from rules.troops.volley import Shoot, check_can_shoot, check_target, range_of

WOUND_WORTH = 0.9
"""The worth of damage that does not destroy. It is high because damage weakens later rolls."""
GOOD_SHOT = 0.05
"""The least worth of a shot that is taken before moving, or from hiding."""
NEXT_ROUND = 0.4
"""The priority of an enemy that cannot be fought until the next round."""


class TroopDoctrine(Doctrine[Troop, TroopOptions]):
    def has_more_to_do(self, battle: TroopBattle, side: str) -> bool:
        return side in still_to_act(battle)

    def to_act(self, battle: TroopBattle, side: str) -> list[Troop] | None:
        if side in battle.turn.done or objection(check_turn, battle, side):
            return None
        return troops_to_act(battle, Actor(side))

    def required_order(self, battle: TroopBattle, troop: Troop) -> Command | None:
        return SpreadSuggested() if troop.owed else None

    def must_wait(self, battle: TroopBattle, troops: list[Troop]) -> bool:
        """Only a volley is worth waiting for, because melees are fought at the round's end."""
        owing = [enemy for enemy in battle.enemies_of(troops[0].side) if enemy.owed]
        return bool(owing) and any(self._waits_to_shoot(battle, troop, owing) for troop in troops)

    def best_attack(
        self, battle: TroopBattle, troop: Troop, weight: Weight = evenly
    ) -> Command | None:
        for enemy in () if troop.is_ranged else battle.enemies_touching(troop):
            if not objection(check_can_fight, battle, troop, enemy):
                return Fight(troop=troop.id, target=enemy.id)
        # A hidden troop does not reveal itself for a poor shot.
        return self._shot(battle, troop, GOOD_SHOT if troop.hidden else 0, weight)

    def shot_before_moving(
        self, battle: TroopBattle, troop: Troop, weight: Weight = evenly
    ) -> Command | None:
        return self._shot(battle, troop, GOOD_SHOT, weight)

    def shot_worth(self, battle: TroopBattle, troop: Troop, target: Troop) -> float:
        defence = len(target.squares) if battle.options.volley_defence == "size" else 0
        shot = Pool.of(
            battle, troop, len(troop.squares), bonuses(battle, troop, target, "shooting")
        )
        cover = Pool.of(battle, target, defence, bonuses(battle, target, troop, "shot_at"))
        return _expected_loss(battle, shot, cover)

    def melee_worth(
        self, battle: TroopBattle, troop: Troop, enemy: Troop, ours: int, theirs: int
    ) -> float:
        us = Pool.of(battle, troop, ours, bonuses(battle, troop, enemy, "melee"))
        them = Pool.of(battle, enemy, theirs, bonuses(battle, enemy, troop, "melee"))
        taken = 0 if enemy.is_ranged else _expected_loss(battle, them, us)
        return _expected_loss(battle, us, them) - taken

    def priority(self, battle: TroopBattle, troop: Troop, enemy: Troop) -> float:
        return 1 if has_melee_pending(troop, enemy) else NEXT_ROUND

    def moves_again_first(self, battle: TroopBattle, troop: Troop) -> bool:
        opens_next = next_opener(battle) == troop.side
        takes_turns = battle.options.turn_order == "sides"
        return takes_turns and opens_next and still_to_act(battle) == [troop.side]

    def enemy_moves_twice(self, battle: TroopBattle, troop: Troop) -> bool:
        opener = next_opener(battle)
        is_enemy_to_come = opener in still_to_act(battle) and opener not in battle.teams[troop.side]
        return battle.options.turn_order == "sides" and is_enemy_to_come

    def risks_standoff(self, battle: TroopBattle) -> bool:
        """With turns, the side that ends a round may open the next, and so can close safely."""
        options = battle.options
        alternates = options.turn_order == "sides" and options.opener == "alternate"
        return not alternates or len(battle.sides) > 2

    def _waits_to_shoot(self, battle: TroopBattle, troop: Troop, owing: list[Troop]) -> bool:
        if not troop.is_ranged or objection(check_can_shoot, battle, troop):
            return False
        reach = range_of(battle, troop)
        near = (enemy for enemy in owing if troop.box.gap_to(enemy.box) <= reach)
        in_reach = (not objection(check_line_of_fire, battle, troop, e, reach) for e in near)
        return any(in_reach) and not self._shot(battle, troop, least=GOOD_SHOT)

    def _shot(
        self, battle: TroopBattle, troop: Troop, least: float, weight: Weight = evenly
    ) -> Shoot | None:
        if not troop.is_ranged or objection(check_can_shoot, battle, troop):
            return None
        enemies = battle.enemies_near(troop, range_of(battle, troop))
        near = [(self.shot_worth(battle, troop, enemy), enemy) for enemy in enemies]
        for worth, target in sorted(near, key=lambda pair: -pair[0] * weight(pair[1])):
            if worth >= least and not objection(check_target, battle, troop, target):
                return Shoot(troop=troop.id, target=target.id)
        return None


def _expected_loss(battle: TroopBattle, ours: Pool, theirs: Pool) -> float:
    """The share that the enemy can expect to take of the damage that would remove it."""
    return _expected_share(*margin_of(ours, theirs), theirs.troop.endurance(battle.options))


@lru_cache(maxsize=8192)
def _expected_share(dice: int, lead: int, life: int) -> float:
    return sum(
        chance * (1 if total + lead >= life else WOUND_WORTH * (total + lead) / life)
        for total, chance in sum_of(dice).items()
        if total + lead > 0
    )
