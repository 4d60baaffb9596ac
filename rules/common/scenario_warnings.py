"""What is wrong with a scenario as it is set up: chiefly, goals that can never be met."""

from collections.abc import Callable, Iterator

from rules.common.goal_wording import goal_title
from rules.common.goals import GOALS, LAST_ROUND, Goal, is_met, troops_of
from rules.common.zones import ZONES
from rules.core.battle import AnyBattle
from rules.core.unit import Unit
from rules.grid.squares import Formation
from rules.grid.walking import walkable_from
from rules.wording import mid_sentence

WalkableArea = Callable[[Unit], Formation]
"""The squares that a troop could ever walk to."""


def scenario_warnings(battle: AnyBattle) -> list[str]:
    """Sentences for the GM, who alone may read them: they name secret goals and reserves."""
    walkable_by = _walkable_areas(battle)
    warnings = [
        f"“{goal_title(battle, goal)}” ({battle.sides_by_id[goal.side].name}) "
        f"can never be met: {obstacle}."
        for goal in GOALS.of(battle).values()
        if not is_met(battle, goal) and (obstacle := _obstacle(battle, goal, walkable_by))
    ]
    return [*warnings, *_late_arrivals(battle)]


def _obstacle(battle: AnyBattle, goal: Goal, walkable_by: WalkableArea) -> str | None:
    last, called = LAST_ROUND.of(battle), battle.rules.round_word
    if last is None and goal.waits_for_last_round:
        return f"there is no last {called}"
    if last and goal.rounds and goal.rounds > last:
        return f"the battle ends with {called} {last}"
    if goal.kind == "destroy" and (
        late := [t for t in troops_of(battle, goal) if _is_late(battle, t)]
    ):
        return f"{late[0].name} would never be on the field"
    return _obstacle_at_zone(battle, goal, walkable_by) if goal.zone else None


def _obstacle_at_zone(battle: AnyBattle, goal: Goal, walkable_by: WalkableArea) -> str | None:
    zone = ZONES.of(battle)[goal.zone or ""]
    if not (ground := zone.area - battle.field.impassable):
        return f"nobody can stand in {mid_sentence(zone.name)}"
    team = [troop for troop in battle.troops.values() if troop.side in battle.teams[goal.side]]
    troops = team if goal.kind == "hold" else troops_of(battle, goal)
    if len(troops) < goal.count:
        return "there are too few troops"
    troops = [troop for troop in troops if not _is_late(battle, troop, goal.rounds or 1)]
    if len(troops) < goal.count:
        return "the troops would arrive too late"
    troops = [troop for troop in troops if not ground.isdisjoint(walkable_by(troop))]
    if len(troops) < goal.count:
        return f"the way to {mid_sentence(zone.name)} is blocked"
    if goal.kind == "reach" and sum(len(t.squares) <= len(ground) for t in troops) < goal.count:
        return f"there is no room for a whole troop in {mid_sentence(zone.name)}"
    return None


def _late_arrivals(battle: AnyBattle) -> Iterator[str]:
    called, last = battle.rules.round_word, LAST_ROUND.of(battle)
    for troop in battle.troops.values():
        if _is_late(battle, troop):
            arrival = f"{troop.name} would arrive in {called} {troop.arrives}"
            yield f"{arrival}, but the battle ends with {called} {last}."


def _is_late(battle: AnyBattle, troop: Unit, rounds_needed: int = 1) -> bool:
    last = LAST_ROUND.of(battle)
    if last is None or not troop.waiting or not isinstance(troop.arrives, int):
        return False
    return troop.arrives + rounds_needed - 1 > last


def _walkable_areas(battle: AnyBattle) -> WalkableArea:
    """Troops that can walk to each other share one search."""
    found: list[Formation] = []

    def walkable_by(troop: Unit) -> Formation:
        for squares in found:
            if not squares.isdisjoint(troop.squares):
                return squares
        found.append(walkable_from(battle.field, troop.squares))
        return found[-1]

    return walkable_by
