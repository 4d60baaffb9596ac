"""Chooses one troop's move, under its standing order and its team's goals."""

import dataclasses
from functools import cached_property
from itertools import islice, takewhile
from math import inf

from msgspec.structs import replace

from rules.common.attacking import check_line_of_fire
from rules.common.marching import charge_range, check_free_to_move
from rules.core.battle import AnyBattle
from rules.core.unit import March, Unit
from rules.errors import objection
from rules.grid.squares import Box, Formation
from rules.tactics.breaching import gate_order
from rules.tactics.charge import Charge, Fronts, best_charge
from rules.tactics.entering import footholds, formations_inside
from rules.tactics.missions import Mission, Task, mission_for
from rules.tactics.position_value import USUAL_FRONT, PositionValue, Stance
from rules.tactics.positioning import INERTIA, best_position
from rules.tactics.reachable import Reachable
from rules.tactics.search_settings import SearchSettings
from rules.tactics.stakes import Stakes

ENEMIES_CONSIDERED = 6
GUARD_RADIUS = 5
"""How near its post an enemy must come for a guard to attack it."""
WORTH_A_CHARGE, WORTH_A_SKIRMISHERS_CHARGE, WORTH_A_GAMBLE = -0.02, 0.35, -0.3
"""The least worth for which a troop charges: normally, as a skirmisher, and out of patience."""
WORTH_RESHAPING = 0.01
WORTH_TWO_MOVES = 0.05
"""How much better a place must be for a troop to go there by way of an advance and a retreat."""
WORTH_A_KILL = 0.9
ROOM_FOR = 2
"""How many troops can usually get at one enemy."""


def best_move(battle: AnyBattle, troop: Unit, search: SearchSettings) -> Formation | None:
    """None to stay. Give it only what the troop's side knows."""
    if troop.order == "hold" or objection(check_free_to_move, battle, troop):
        return None
    formation = Manoeuvre(battle, troop, search).best()
    return None if formation == troop.formation else formation


class Manoeuvre:
    """The search for one move. Its steps answer None when they have nothing to offer."""

    def __init__(self, battle: AnyBattle, troop: Unit, search: SearchSettings) -> None:
        self._battle, self._troop, self._search = battle, troop, search
        rules, stakes = battle.rules, Stakes(battle, troop.side)
        self._mission = mission_for(battle, troop, stakes)
        self._speed, self._stride = rules.speed(battle, troop), charge_range(battle, troop)
        self._range = rules.range_of(battle, troop)
        gap_to = troop.box.gap_to
        everyone = sorted(battle.enemies_of(troop.side), key=lambda enemy: gap_to(enemy.box))
        standing = islice(filter(rules.stands, everyone), ENEMIES_CONSIDERED)
        self._enemies = list(standing) or everyone[:1]
        near = list(takewhile(lambda enemy: gap_to(enemy.box) <= self._speed + 1, everyone))
        self._fronts = Fronts(battle, troop, near, stakes.weight)
        task = self._mission.task
        self._can_wait = task in (Task.RUN, Task.SHELTER) or (
            stakes.can_wait and task is not Task.GUARD
        )
        self._has_deadline = stakes.rounds_left < inf
        round_offset = battle.turn.round + list(battle.sides_by_id).index(troop.side)
        self._is_bold = troop.order in (None, "advance") and search.is_out_of_patience(round_offset)

    def best(self) -> Formation | None:
        mission = self._mission
        if not self._enemies and not mission.area:
            return None
        match mission.task:
            case Task.RUN:
                return self._run()
            case Task.SHELTER:
                return self._fight(WORTH_A_SKIRMISHERS_CHARGE) or self._position()
            case Task.OCCUPY if mission.is_urgent:
                return self._foothold() or self._position() or self._fight()
            case Task.BREACH:
                return self._fight() or self._at_the_gate() or self._position()
            case Task.SCOUT | Task.TRACK:
                return self._scout()
        return self._fight() or self._position()

    @cached_property
    def _charging(self) -> Reachable:
        return Reachable(self._battle, self._troop, self._stride)

    @cached_property
    def _marching(self) -> Reachable:
        if self._speed <= self._stride:
            return self._charging
        return Reachable(self._battle, self._troop, self._speed)

    @cached_property
    def _charge(self) -> Charge | None:
        if self._range:
            return None
        targets = _targets(self._mission, self._enemies)
        return best_charge(self._troop, self._charging, self._fronts, targets, self._search)

    def _fight(self, at_least: float | None = None) -> Formation | None:
        """Where to fight, if anywhere. `at_least` is for a troop that has better things to do."""
        if self._range:
            return None
        troop, charge = self._troop, self._charge
        least = WORTH_A_SKIRMISHERS_CHARGE if troop.order == "skirmish" else WORTH_A_CHARGE
        least = WORTH_A_GAMBLE if self._is_bold or self._mission.is_urgent else least
        least = at_least or least
        standing = self._fronts.worth(troop.formation)
        to_beat = least if standing is None else max(least, standing + WORTH_RESHAPING)
        if charge and charge.worth > to_beat:
            return charge.formation
        stays = standing is not None and standing > (at_least or WORTH_A_GAMBLE)
        return troop.formation if stays else None

    def _run(self) -> Formation | None:
        """It fights on the way only at good odds with time to spare, or when the way is barred."""
        troop, area = self._troop, self._mission.area
        if troop.formation <= area:
            return troop.formation
        if inside := list(formations_inside(troop, self._marching, area)):
            return max(inside, key=lambda formation: self._fronts.worth(formation) or 0)
        easy_fight = None if self._mission.is_urgent else self._fight(WORTH_A_SKIRMISHERS_CHARGE)
        return easy_fight or self._position() or self._fight()

    def _foothold(self) -> Formation | None:
        """The best place with a square in the zone, be it in a fight or where the troop stands."""
        troop, area = self._troop, self._mission.area
        places = list(footholds(troop, self._charging, area))
        places = places or list(footholds(troop, self._marching, area))
        others = [troop.formation, *([self._charge.formation] if self._charge else [])]
        value = self._position_value(self._marching, self._stance())

        def worth(formation: Formation) -> float:
            kept = INERTIA if formation == troop.formation else 0
            return (self._fronts.worth(formation) or 0) + value.worth(formation) + kept

        return max((f for f in others + places if not area.isdisjoint(f)), key=worth, default=None)

    def _scout(self) -> Formation | None:
        """It stands on the very square if it can, since the view may differ from the next."""
        troop, area = self._troop, self._mission.area
        # Archers keep their shot for whatever comes into sight.
        reachable = self._charging if self._range else self._marching
        value = self._position_value(reachable, Stance.FREE)
        place = best_position(troop, reachable, value, (), self._search)
        if place and not area.isdisjoint(place):
            return place
        return next(footholds(troop, reachable, area), place)

    def _at_the_gate(self) -> Formation | None:
        """The widest front on the gate. A siege engine has only to be in reach."""
        troop, approach = self._troop, self._mission.area
        if troop.siege and gate_order(self._battle, troop, self._mission.breach):
            return troop.formation
        places = [troop.formation, *footholds(troop, self._charging, approach)]
        best = max(places, key=lambda formation: len(formation & approach))
        return best if best & approach and not (troop.siege and self._range) else None

    def _position(self) -> Formation | None:
        """It does not advance with one move only to retreat with the next."""
        place = self._best_place(self._stance())
        if not (retreat := place and self._retreat_after(place)):
            return place
        here, safe = self._troop.formation, self._best_place(Stance.DISTANT)
        worth = self._position_value(self._marching, Stance.DISTANT).worth
        if worth(retreat) > worth(safe or here) + WORTH_TWO_MOVES:
            return place
        # Giving ground can wait for its second move.
        headway = self._position_value(self._marching, Stance.FREE).worth
        return safe if safe and headway(safe) > headway(here) else None

    def _retreat_after(self, place: Formation) -> Formation | None:
        """Where it would withdraw to, if it went there and then had nothing to attack or hold."""
        battle, troop = self._battle, self._troop
        if not (self._can_wait and battle.rules.doctrine.moves_again_first(battle, troop)):
            return None
        if self._mission.task in (Task.OCCUPY, Task.BREACH) and place & self._mission.area:
            return None
        there = replace(troop, squares=tuple(sorted(place)), march=March())
        opening = replace(battle.turn, round=battle.turn.round + 1, active=troop.side, done=())
        then = dataclasses.replace(battle.with_troops(there), turn=opening)
        targets = self._enemies if self._range else ()
        if any(not objection(check_line_of_fire, then, there, e, self._range) for e in targets):
            return None
        second = Manoeuvre(then, there, self._search)
        if second._stance() is not Stance.DISTANT:
            return None
        end = second.best()
        if end and (met := then.enemies_touching(replace(there, squares=tuple(end)))):
            is_needed = any(not _is_left_to_friends(battle, there, enemy) for enemy in met)
            return None if is_needed else second._best_place(Stance.DISTANT)
        return end

    def _best_place(self, stance: Stance) -> Formation | None:
        troop, mission = self._troop, self._mission
        in_range = (troop.box.gap_to(e.box) <= self._range + self._stride for e in self._enemies)
        keeps_its_shot = self._range and not mission.is_urgent and any(in_range)
        reachable = self._charging if keeps_its_shot else self._marching
        value = self._position_value(reachable, stance)
        return best_position(troop, reachable, value, self._fronts.touched, self._search)

    def _position_value(self, reachable: Reachable, stance: Stance) -> PositionValue:
        return PositionValue(
            self._battle, self._troop, self._enemies, reachable.budget, stance, self._mission
        )

    def _stance(self) -> Stance:
        battle, troop, task = self._battle, self._troop, self._mission.task
        doctrine = battle.rules.doctrine
        if self._mission.is_urgent or task is Task.BREACH:
            return Stance.FREE
        if task in (Task.RUN, Task.OCCUPY) and self._is_bold and not self._has_deadline:
            return Stance.FREE
        if self._can_wait and doctrine.enemy_moves_twice(battle, troop):
            return Stance.DISTANT
        if troop.order == "skirmish" or self._range or task is Task.SHELTER:
            return Stance.SHY
        if task is Task.GUARD or doctrine.moves_again_first(battle, troop):
            return Stance.FREE
        if battle.enemies_touching(troop):
            return Stance.SHY
        is_team_fighting = any(
            not battle.are_enemies(troop, t) for front in battle.fronts for t in front
        )
        steps_in = (self._is_bold or is_team_fighting) and doctrine.risks_standoff(battle)
        return Stance.BOLD if steps_in and task is not Task.RUN else Stance.WARY


def _targets(mission: Mission, enemies: list[Unit]) -> list[Unit]:
    if mission.task is not Task.GUARD:
        return enemies
    post = Box.around(mission.area)
    return [enemy for enemy in enemies if post.gap_to(enemy.box) <= GUARD_RADIUS]


def _is_left_to_friends(battle: AnyBattle, troop: Unit, enemy: Unit) -> bool:
    """Whether nearer friends, who charge first, are likely to leave no enemy or no room."""
    doctrine, gap = battle.rules.doctrine, troop.box.gap_to(enemy.box)
    worths = [
        doctrine.melee_worth(battle, friend, enemy, len(friend.squares), USUAL_FRONT)
        for friend in battle.friends_of(troop.side)
        if friend.id != troop.id
        and not battle.rules.range_of(battle, friend)
        and friend.box.gap_to(enemy.box) <= min(gap, charge_range(battle, friend))
    ]
    return len(worths) >= ROOM_FOR or max(worths, default=0) >= WORTH_A_KILL
