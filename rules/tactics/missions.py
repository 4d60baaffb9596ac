"""Shares a team's goals out among its troops."""

from collections.abc import Callable
from enum import Enum
from math import ceil, dist, inf
from typing import NamedTuple

from rules.common.goals import Goal, holders
from rules.core.battle import AnyBattle
from rules.core.unit import Unit
from rules.grid.movement import costs_to, distances
from rules.grid.squares import Box, Formation, Square, nearest_square
from rules.tactics.breaching import Breach, gate_in_the_way
from rules.tactics.scouting import Scouting
from rules.tactics.stakes import TARGET, Stakes, threat_range

BESIDE = 3
"""How near a place a troop stands to cover it, and yet leave room there."""
SPARE_ROUNDS = 1
"""How early a troop sets out, in case it is held up."""


class Task(Enum):
    """Each value finishes the sentence “The commander would …”."""

    FIGHT = "seek out the enemy"
    GUARD = "make for the place to guard"
    HUNT = "go after {}"
    RUN = "make for {}"
    OCCUPY = "take and hold {}"
    COVER = "cover {}"
    SHELTER = "keep out of harm's way"
    BREACH = "make for the gate"
    ESCORT = "scout ahead of {}"
    TRACK = "make for the last sighting of {}"
    SCOUT = "scout {}"


class Mission(NamedTuple):
    task: Task = Task.FIGHT
    area: Formation = frozenset()
    """Where the troop is going. With none, it goes towards the enemy."""
    name: str = ""
    """What is there."""
    near_enough: int = 0
    is_urgent: bool = False
    """There is no time left for caution."""
    breach: Breach | None = None


def mission_for(battle: AnyBattle, troop: Unit, stakes: Stakes) -> Mission:
    """A standing order to guard comes before any goal, and a gate before what lies behind it."""
    if troop.order == "guard" and troop.post:
        return Mission(Task.GUARD, frozenset([troop.post]))
    mission = _for_goals(battle, troop, stakes) if stakes.goals else Mission()
    may_open = bool(mission.area)
    if mission.task is Task.FIGHT and battle.has_fog and not battle.enemies_of(troop.side):
        mission = _escort(battle, troop, stakes) or _search(battle, troop, stakes) or mission
    if not battle.field.gates or mission.task is Task.SHELTER:
        return mission
    destination = mission.area or _ground_to_win(battle, troop, stakes)
    breach = gate_in_the_way(battle, troop, destination, may_open=may_open)
    if breach is None or not (breach.gate.side == troop.side or _is_fit_to_batter(battle, troop)):
        return mission
    reach = battle.rules.range_of(battle, troop) if troop.siege else 0
    # Half its range, because a gate is seldom in sight from the very limit.
    return Mission(Task.BREACH, breach.approach, near_enough=reach // 2, breach=breach)


def _ground_to_win(battle: AnyBattle, troop: Unit, stakes: Stakes) -> Formation:
    """The zones to hold or, with none, wherever the enemy stands."""
    zones = [stakes.area_of(goal) for goal in stakes.goals if goal.kind == "hold"]
    enemies = (enemy.formation for enemy in battle.enemies_of(troop.side))
    return frozenset[Square]().union(*(zones or enemies))


def _is_fit_to_batter(battle: AnyBattle, troop: Unit) -> bool:
    """Archers go on shooting, unless there is nobody else to do it."""
    friends = battle.friends_of(troop.side)
    fit = [other.id for other in friends if other.siege or not battle.rules.range_of(battle, other)]
    return troop.id in fit or not fit


def _free_troops(battle: AnyBattle, troop: Unit) -> list[Unit]:
    """Those of its team that no standing order keeps in place."""
    friends = battle.friends_of(troop.side)
    return [t for t in friends if t.order not in ("hold", "guard") and battle.rules.stands(t)]


def _for_goals(battle: AnyBattle, troop: Unit, stakes: Stakes) -> Mission:
    free = _free_troops(battle, troop)
    for goal in stakes.goals:
        if goal.kind == "reach" and stakes.is_ours(goal):
            runners = _chosen_runners(battle, goal, stakes, free)
            free = [other for other in free if other.id not in runners]
            if troop.id in runners:
                return _run(battle, troop, goal, stakes)
    free = [other for other in free if other.id not in stakes.protected]
    if troop.id in stakes.protected and (free or stakes.rounds_left < inf):
        return Mission(Task.SHELTER)
    return (
        _occupy(battle, troop, stakes, free)
        or _cover(battle, troop, stakes)
        or _hunt(battle, troop, stakes)
        or Mission()
    )


def _chosen_runners(battle: AnyBattle, goal: Goal, stakes: Stakes, free: list[Unit]) -> set[str]:
    """All that the goal names or, if it names none, the soonest there."""
    box, free_ids = Box.around(stakes.area_of(goal)), {troop.id for troop in free}
    runners = [troop for troop in stakes.runners(goal) if troop.id in free_ids]
    runners.sort(key=lambda troop: troop.box.gap_to(box) / _pace(battle, troop))
    chosen = runners if goal.troops else runners[: stakes.still_needed(goal)]
    return {troop.id for troop in chosen}


def _run(battle: AnyBattle, troop: Unit, goal: Goal, stakes: Stakes) -> Mission:
    area = stakes.area_of(goal)
    is_late = _rounds_to(battle, troop, area, max) + SPARE_ROUNDS >= stakes.rounds_left
    return Mission(Task.RUN, area, stakes.zone_name(goal), is_urgent=is_late)


def _occupy(battle: AnyBattle, troop: Unit, stakes: Stakes, free: list[Unit]) -> Mission | None:
    """The nearest troop takes each zone that either team must hold, once the clock calls for it."""
    taken: set[str | None] = set()
    for goal in stakes.goals:
        if goal.kind != "hold" or goal.zone in taken or not free:
            continue
        area = stakes.area_of(goal)
        keeper = _nearest(battle, free, area)
        due_in = _due_in(battle, goal, stakes, keeper)
        is_late = _rounds_to(battle, keeper, area, min) + SPARE_ROUNDS >= due_in
        # Two moves running are better spent on a charge.
        may_strike = battle.rules.doctrine.moves_again_first(battle, keeper)
        starts_count = goal.rounds and stakes.is_ours(goal) and not may_strike
        if not is_late and not starts_count:
            continue
        if keeper.id == troop.id:
            return Mission(Task.OCCUPY, area, stakes.zone_name(goal), is_urgent=is_late)
        taken.add(goal.zone)
        free = [other for other in free if other is not keeper]
    return None


def _due_in(battle: AnyBattle, goal: Goal, stakes: Stakes, keeper: Unit) -> float:
    """In how many rounds a troop must be in the zone, to meet that goal or deny it."""
    if not goal.rounds:
        return stakes.rounds_left
    needed = stakes.still_needed(goal)
    if not stakes.is_ours(goal):
        if holders(battle, goal):
            return needed
        # A keeper that gave ground now could not be back in time to break the count.
        would_retreat = stakes.can_wait and battle.rules.doctrine.enemy_moves_twice(battle, keeper)
        return _rounds_before_entry(battle, goal, stakes) + goal.rounds if would_retreat else inf
    return 0 if needed < goal.rounds else stakes.rounds_left - needed + 1


def _rounds_before_entry(battle: AnyBattle, goal: Goal, stakes: Stakes) -> float:
    """How many rounds must end before the enemy can begin its count."""
    enemies, area = battle.friends_of(goal.side), stakes.area_of(goal)
    first = _nearest(battle, enemies, area) if enemies else None
    if first is None or gate_in_the_way(battle, first, area, may_open=False):
        return inf
    return max(_rounds_to(battle, first, area, min) - 1, 0)


def _cover(battle: AnyBattle, troop: Unit, stakes: Stakes) -> Mission | None:
    """It waits by what the enemy must come to, and fights as usual once they come near."""
    places = [place for goal in stakes.goals if (place := _place_to_cover(battle, goal, stakes))]
    if not places or (stakes.targets and not any(goal.kind == "hold" for goal in stakes.goals)):
        return None
    place = min(places, key=lambda place: troop.box.gap_to(Box.around(place.area)))
    box, pace = Box.around(place.area), _pace(battle, troop)
    for enemy in filter(battle.rules.stands, battle.enemies_of(troop.side)):
        gap = min(enemy.box.gap_to(box), enemy.box.gap_to(troop.box))
        if gap <= threat_range(battle, enemy) + pace:
            return None
    return place


def _place_to_cover(battle: AnyBattle, goal: Goal, stakes: Stakes) -> Mission | None:
    area, name = stakes.area_of(goal), stakes.zone_name(goal)
    if goal.kind == "hold":
        return Mission(Task.COVER, area, name)
    if goal.kind != "reach" or stakes.is_ours(goal):
        return None
    if runners := stakes.runners(goal):
        first = _nearest(battle, runners, area).central_square
        area = frozenset([nearest_square(area, first)])
    return Mission(Task.COVER, area, name, BESIDE)


def _hunt(battle: AnyBattle, troop: Unit, stakes: Stakes) -> Mission | None:
    if not (wanted := [e for e in battle.enemies_of(troop.side) if stakes.weight(e) == TARGET]):
        return None
    target = min(wanted, key=lambda enemy: troop.box.gap_to(enemy.box))
    is_late = _rounds_to(battle, troop, target.formation, min) + SPARE_ROUNDS >= stakes.rounds_left
    return Mission(Task.HUNT, target.formation, target.name, is_urgent=is_late)


def _escort(battle: AnyBattle, troop: Unit, stakes: Stakes) -> Mission | None:
    """It keeps a move ahead of the nearest friend that is making for a zone."""
    free = _free_troops(battle, troop)
    journeys = [
        (battle.troops[id_], stakes.area_of(goal))
        for goal in stakes.goals
        if goal.kind == "reach" and stakes.is_ours(goal)
        for id_ in sorted(_chosen_runners(battle, goal, stakes, free))
    ]
    if not journeys:
        return None
    runner, zone = min(journeys, key=lambda journey: troop.box.gap_to(journey[0].box))
    way = distances(battle.empty_ground, zone, runner.formation, beyond=0)
    lead = BESIDE + (0 if runner.has_moved else _pace(battle, runner))
    near = (square for square in way if runner.box.gap_to(Box(*square, *square)) <= lead)
    ahead = min(near, key=lambda s: (way[s], dist(s, runner.central_square), s), default=None)
    return Mission(Task.ESCORT, frozenset([ahead]), runner.name, BESIDE) if ahead else None


def _search(battle: AnyBattle, troop: Unit, stakes: Stakes) -> Mission | None:
    """A team that wins by waiting does not go looking for a fight."""
    if stakes.can_wait and not any(g.kind == "destroy" and stakes.is_ours(g) for g in stakes.goals):
        return None
    scouts = [other for other in _free_troops(battle, troop) if other.id not in stakes.protected]
    scouting = Scouting(battle, troop, scouts)
    if sighting := scouting.sighting_to_check():
        return Mission(Task.TRACK, frozenset(sighting.squares), sighting.name)
    if not (lookout := scouting.best_lookout()):
        return None
    is_higher = battle.field.height_of([lookout]) > battle.field.height_of(troop.squares)
    where = "from higher ground" if is_higher else "ground that is out of sight"
    return Mission(Task.SCOUT, frozenset([lookout]), where)


def _nearest(battle: AnyBattle, troops: list[Unit], area: Formation) -> Unit:
    box = Box.around(area)
    return min(
        troops,
        key=lambda t: (area.isdisjoint(t.squares), t.box.gap_to(box) / _pace(battle, t)),
    )


def _rounds_to(
    battle: AnyBattle, troop: Unit, area: Formation, which: Callable[[list[int]], int]
) -> int:
    """The moves that it takes to bring the troop's nearest (`min`) or furthest square there."""
    steps = costs_to(battle.empty_ground, area, troop.formation, beyond=len(troop.squares))
    return ceil(which(steps or [troop.box.gap_to(Box.around(area))]) / _pace(battle, troop))


def _pace(battle: AnyBattle, troop: Unit) -> int:
    return max(battle.rules.speed(battle, troop), 1)
