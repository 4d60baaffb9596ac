"""What the goals that a team knows of still ask of it."""

from math import inf

from rules.common.goals import GOALS, LAST_ROUND, Goal, is_met, progress, record_of, troops_of
from rules.common.marching import charge_range
from rules.common.zones import ZONES
from rules.core.battle import AnyBattle
from rules.core.unit import Unit
from rules.grid.squares import Formation
from rules.wording import mid_sentence

TARGET, INTRUDER = 3, 1.5
"""How many ordinary enemies it is worth to hurt one that decides a goal, and one in its way."""


class Stakes:
    """The undecided goals, the greatest first. Give it only what the side knows."""

    def __init__(self, battle: AnyBattle, side: str) -> None:
        self._battle, self._team = battle, battle.teams[side]
        self._areas: dict[str | None, Formation] = {}
        last_round = LAST_ROUND.of(battle)
        self.rounds_left = max(last_round - battle.turn.round + 1, 1) if last_round else inf
        """This one included."""
        self.goals = sorted(
            filter(self._is_open, GOALS.of(battle).values()),
            key=lambda goal: (not goal.decisive, -goal.points, not self.is_ours(goal)),
        )
        self.protected = self._named(ours="survive", theirs="destroy")
        """The ids of the troops that must not be lost."""
        self.targets = self._named(ours="destroy", theirs="survive")
        """The ids of the troops whose loss would meet a goal, or deny one."""

    @property
    def can_wait(self) -> bool:
        """Whether the team gains by the battle's running on, so that the enemy must come to it."""
        gains = (goal.kind in ("hold", "survive") and self.is_ours(goal) for goal in self.goals)
        return self.rounds_left < inf and any(gains)

    def is_ours(self, goal: Goal) -> bool:
        return goal.side in self._team

    def area_of(self, goal: Goal) -> Formation:
        """The squares of its zone on which a troop can stand."""
        if goal.zone not in self._areas:
            zone = ZONES.of(self._battle).get(goal.zone or "")
            area = zone.area if zone else frozenset()
            self._areas[goal.zone] = area - self._battle.field.impassable
        return self._areas[goal.zone]

    def zone_name(self, goal: Goal) -> str:
        zone = ZONES.of(self._battle).get(goal.zone or "")
        return mid_sentence(zone.name) if zone else ""

    def still_needed(self, goal: Goal) -> int:
        so_far = progress(self._battle, goal)
        return so_far.needed - so_far.done

    def runners(self, goal: Goal) -> list[Unit]:
        """The troops that could yet count towards a goal to reach a zone."""
        reached = record_of(self._battle, goal).reached
        return [t for t in troops_of(self._battle, goal) if t.held_squares and t.id not in reached]

    def weight(self, enemy: Unit) -> float:
        """What harm to that enemy is worth, where 1 is usual."""
        if enemy.id in self.targets:
            return TARGET
        for goal in self.goals:
            if goal.kind == "reach" and enemy.id in goal.troops:
                return TARGET
        zones = (self.area_of(goal) for goal in self.goals if goal.kind == "hold")
        is_intruding = any(not area.isdisjoint(enemy.squares) for area in zones)
        return INTRUDER if is_intruding or self._threatens_protected(enemy) else 1

    def _threatens_protected(self, enemy: Unit) -> bool:
        battle = self._battle
        troops = (t for t in battle.on_field if t.id in self.protected) if self.protected else ()
        return any(troop.box.gap_to(enemy.box) <= threat_range(battle, enemy) for troop in troops)

    def _is_open(self, goal: Goal) -> bool:
        if is_met(self._battle, goal) or progress(self._battle, goal).is_lost:
            return False
        if goal.waits_for_last_round and self.rounds_left == inf:
            return False
        return goal.kind not in ("hold", "reach") or bool(self.area_of(goal))

    def _named(self, ours: str, theirs: str) -> set[str]:
        return {
            troop
            for goal in self.goals
            if goal.kind == (ours if self.is_ours(goal) else theirs)
            for troop in goal.troops
        }


def threat_range(battle: AnyBattle, troop: Unit) -> int:
    """How far away it can attack with one move."""
    return charge_range(battle, troop) + (battle.rules.range_of(battle, troop) or 1)
