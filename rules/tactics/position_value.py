"""What it is worth to a troop to stand in a place, short of fighting."""

from collections.abc import Sequence
from enum import Enum
from functools import partial
from math import inf, sqrt

from msgspec.structs import replace

from rules.common.house_rules import HOUSE_RULES, imagined_at
from rules.common.marching import charge_range
from rules.core.battle import AnyBattle
from rules.core.team_sight import seen_by_troop
from rules.core.unit import March, Unit
from rules.grid.movement import distances
from rules.grid.sight import can_see
from rules.grid.squares import Box, Formation, Square, central_square
from rules.tactics.missions import Mission, Task
from rules.tactics.stakes import threat_range

STEP = 0.02
"""The worth of coming one square nearer to where the troop is going."""
CAUGHT = 0.7
"""The cost of standing well inside an enemy's charge."""
UNDER_FIRE = 0.25
"""The share of an enemy's volley that it is worth going out of the way to avoid."""
GOOD_GROUND = 0.6
"""How much the melee that a place would give counts, as it may never be fought there."""
USUAL_FRONT = 3
SAFE_MARGIN = 6
"""How far beyond the enemy's reach a troop that must survive would like to be."""


class Stance(Enum):
    DISTANT = "It keeps out of reach of two moves, and gives ground to do so"
    SHY = "It keeps out of reach, and gives ground to do so"
    WARY = "It stops short of the enemy's charge, but gives no ground"
    BOLD = "It steps into the enemy's reach, just far enough to charge next time"
    FREE = "It goes as far as it can"


class PositionValue:
    """Scores places for one troop. Distances are by path, so rivers and walls count."""

    def __init__(
        self,
        battle: AnyBattle,
        troop: Unit,
        enemies: Sequence[Unit],
        budget: int,
        stance: Stance,
        mission: Mission,
    ) -> None:
        self._battle, self._troop, rules = battle, troop, battle.rules
        doctrine, ground = rules.doctrine, battle.empty_ground
        is_wary = stance in (Stance.DISTANT, Stance.SHY, Stance.WARY)
        self._range = rules.range_of(battle, troop)
        self._radius = sqrt(len(troop.squares)) / 2
        ranges = [(enemy, rules.range_of(battle, enemy)) for enemy in enemies]
        self._has_house_rules = bool(HOUSE_RULES.of(battle))
        fighters = [enemy for enemy, reach in ranges if not reach]
        self._archers = [
            (enemy, reach, UNDER_FIRE * doctrine.shot_worth(battle, enemy, troop))
            for enemy, reach in ranges
            if reach and is_wary
        ]
        self._targets = [
            (
                enemy,
                _reach_at(battle, troop, enemy),
                STEP + doctrine.shot_worth(battle, troop, enemy),
            )
            for enemy in (enemies if self._range else ())
        ]
        self._targets.sort(key=lambda target: -target[2])
        beyond = budget + max(troop.box.width, troop.box.height)
        measure = partial(distances, ground, until=troop.formation, beyond=beyond)
        moves = 2 if stance is Stance.DISTANT else 1
        self._threat = 1 + moves * max((charge_range(battle, foe) for foe in fighters), default=0)
        safe = self._threat + self._radius + 1
        self._to_foes = measure(_squares_of(fighters), most=safe) if is_wary and fighters else {}
        self._goal = Box.around(mission.area) if mission.area else enemies[0].box
        self._to_goal = measure(mission.area or _squares_of(enemies))
        if troop.formation.isdisjoint(self._to_goal):
            self._to_goal = {}
        charge_gap = charge_range(battle, troop) if stance is Stance.BOLD else 0
        reach = _reach_at(battle, troop, enemies[0]) if self._range and enemies else self._range
        self._near_enough = reach - 2 if reach else charge_gap
        if mission.area and mission.task is not Task.HUNT:
            self._near_enough = mission.near_enough
        self._far_enough = 0
        if mission.task is Task.SHELTER:
            self._far_enough = max(threat_range(battle, enemy) for enemy in enemies) + SAFE_MARGIN
        is_near = (f for f in fighters if troop.box.gap_to(f.box) <= budget + 2 * self._threat)
        self._next_opponent = None if self._range else next(is_near, None)
        self._by_ground: dict[object, float] = {}
        self._furthest = self._to_go(troop.central_square) if stance is Stance.WARY else inf

    def in_bounds(self, middles: list[Square]) -> list[Square]:
        if self._furthest == inf:
            return middles
        return [middle for middle in middles if self._to_go(middle) <= self._furthest]

    def estimate(self, middle: Square) -> float:
        """A quick guess at the worth of a formation centred there."""
        worth = -STEP * self._to_go(middle)
        if self._to_foes:
            worth -= self._danger(self._to_foes.get(middle, 999) - self._radius)
        if self._has_house_rules:
            worth += self._ground_estimate(middle)
        if self._targets:
            x, y, radius = *middle, int(self._radius)
            worth += self._volley(Box(x - radius, y - radius, x + radius, y + radius), middle)
        return worth

    def worth(self, formation: Formation) -> float:
        box, middle = Box.around(formation), central_square(formation)
        to_go = sum(map(self._to_go, formation)) / len(formation)
        nearest = min(self._to_foes.get(square, 999) for square in formation)
        if self._has_house_rules:
            volley, fire = self._shots_at(formation)
            volley += self._melee_at(tuple(formation))
        else:
            volley = self._volley(box, middle)
            fire = sum(w for foe, reach, w in self._archers if self._sees(box, middle, foe, reach))
        return volley - STEP * to_go - self._danger(nearest) - fire

    def _melee_at(self, squares: Sequence[Square]) -> float:
        """The worth of meeting the nearest enemy from there, whoever charges."""
        if self._next_opponent is None:
            return 0
        # Counted as having moved even if it stays, or a bonus for standing still would stall it.
        troop, front = self._troop, min(len(squares), USUAL_FRONT)
        there = replace(troop, squares=tuple(squares), march=March(origin=troop.squares))
        melee_worth = self._battle.rules.doctrine.melee_worth
        return GOOD_GROUND * melee_worth(self._battle, there, self._next_opponent, front, front)

    def _ground_estimate(self, middle: Square) -> float:
        """What such ground is worth in a fight. It is worked out once for each kind and height."""
        battle, field = self._battle, self._battle.field
        if (ground := (field.raised.get(middle), field.kinds.get(middle))) not in self._by_ground:
            squares = (middle,) * len(self._troop.squares)
            there = replace(self._troop, squares=squares)
            shots = (battle.rules.doctrine.shot_worth(battle, there, t[0]) for t in self._targets)
            self._by_ground[ground] = self._melee_at(squares) + max(shots, default=0)
        return self._by_ground[ground]

    def _shots_at(self, formation: Formation) -> tuple[float, float]:
        """Its best shot from there, and the fire that it draws. House rules vary both by place."""
        battle, doctrine = self._battle, self._battle.rules.doctrine
        there = imagined_at(battle, self._troop, formation)
        sees = partial(self._sees, there.box, there.central_square)
        shots = (
            doctrine.shot_worth(battle, there, foe)
            for foe, _, _ in self._targets
            if sees(foe, _reach_at(battle, there, foe))
        )
        fire = (
            doctrine.shot_worth(battle, foe, there)
            for foe, its_reach, _ in self._archers
            if sees(foe, its_reach)
        )
        return max((STEP + shot for shot in shots), default=0), UNDER_FIRE * sum(fire)

    def _to_go(self, square: Square) -> float:
        if self._to_goal:
            steps = self._to_goal.get(square, 999)
        else:
            steps = self._goal.gap_to(Box(*square, *square))
        left = self._far_enough - steps if self._far_enough else steps - self._near_enough
        return left if left > 0 else 0

    def _danger(self, gap: float) -> float:
        """It rises deeper inside an enemy's charge range, where the enemy can also wrap round."""
        inside = self._threat - gap + 1
        return 0 if inside <= 0 else CAUGHT * min(0.4 + 0.1 * inside, 1.5)

    def _volley(self, box: Box, middle: Square) -> float:
        for enemy, reach, worth in self._targets:
            if self._sees(box, middle, enemy, reach):
                return worth
        return 0

    def _sees(self, box: Box, middle: Square, enemy: Unit, reach: int) -> bool:
        """Only between their middles, which is near enough to choose by."""
        field = self._battle.field
        return box.gap_to(enemy.box) <= reach and can_see(field, middle, enemy.central_square)


def _reach_at(battle: AnyBattle, troop: Unit, enemy: Unit) -> int:
    """How far off it can shoot that enemy. In fog, only a friend's eyes extend its own."""
    reach = battle.rules.range_of(battle, troop)
    sight = battle.rules.sight_of(battle, troop) if battle.has_fog else None
    if sight is None or sight >= reach or troop.side in enemy.exposed_to:
        return reach
    friends = (other for other in battle.friends_of(troop.side) if other.id != troop.id)
    is_spotted = any(seen_by_troop(battle, t).overlaps_formation(enemy.formation) for t in friends)
    return reach if is_spotted else sight


def _squares_of(troops: Sequence[Unit]) -> Formation:
    return frozenset(square for troop in troops for square in troop.squares)
