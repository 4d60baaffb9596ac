"""Judges the goals as a round ends, and keeps their records in step with the GM's edits."""

from msgspec.structs import replace

from rules.common.goal_wording import goal_title
from rules.common.goals import (
    GOAL_RECORDS,
    GOALS,
    LAST_ROUND,
    Goal,
    GoalRecord,
    holders,
    is_met,
    record_of,
    troops_of,
    without_blanks,
)
from rules.common.zones import ZONES
from rules.core.battle import AnyBattle
from rules.core.events import Event, TroopEvent
from rules.core.knowledge import WATCHERS, common_knowledge, knowledge, sides_seeing
from rules.core.scene import AnyScene
from rules.core.witnesses import with_fog_lifted


class GoalMet(Event, frozen=True, kw_only=True, tag="goal_met"):
    wording = "{name} met a goal: {title}"
    details = ("title",)
    wording_without_details = "{name} met a goal"
    is_major = True
    cue = "announcement"
    goal: str
    side: str
    name: str
    title: str
    points: int


class Escaped(TroopEvent, frozen=True, tag="escaped"):
    wording = "{name} escaped"
    is_major = True
    cue = "announcement"


def is_last_round(battle: AnyBattle) -> bool:
    """A last round that was set in the past makes this one the last."""
    last, now = LAST_ROUND.of(battle), battle.turn.round
    return last is not None and (now == last or (now > last and not battle.turn.won_in))


def judge_goals(scene: AnyScene) -> None:
    """All goals are judged on the same position. Only then do troops leave the map."""
    battle = scene.battle
    if not (goals := GOALS.of(battle).values()):
        return
    scene.set(GOAL_RECORDS, without_blanks({goal.id: _judged(battle, goal) for goal in goals}))
    leaving = (id_ for goal in goals if goal.leave for id_ in _wholly_inside(battle, goal))
    for id_ in dict.fromkeys(leaving):
        scene.destroy(replace(battle.troops[id_], escaped=True), Escaped)
    # Made once, so that the titles share what is known of it.
    without_fog = with_fog_lifted(scene.battle)
    for goal in goals:
        if is_met(scene.battle, goal) and not is_met(battle, goal):
            event = GoalMet(
                goal=goal.id,
                side=goal.side,
                name=battle.sides_by_id[goal.side].name,
                title=public_title(without_fog, goal),
                points=goal.points,
                details_for=sides_given_title(scene.battle, goal),
            )
            scene.tell(event)


def public_title(battle: AnyBattle, goal: Goal) -> str:
    """The title of a goal that is met, naming no hidden troop."""
    public = common_knowledge(with_fog_lifted(battle)).battle
    return goal_title(public, GOALS.of(public)[goal.id])


def sides_given_title(battle: AnyBattle, goal: Goal) -> tuple[str, ...] | None:
    """The sides that see every troop in the goal's `public_title`; None if everybody does."""
    if not battle.has_fog or goal.name.strip():
        return None
    named = (battle.troops[troop] for troop in goal.troops)
    return sides_seeing(battle, [troop for troop in named if not troop.is_secret])


def revise_records(scene: AnyScene, before: AnyBattle) -> None:
    """Forgets what no longer applies after a command, because ids can be used again."""
    battle = scene.battle
    is_unchanged = battle.parts is before.parts and len(battle.troops) >= len(before.troops)
    if is_unchanged or not (records := GOAL_RECORDS.of(battle)):
        return
    old, kept = GOALS.of(before), {}
    is_put_off = LAST_ROUND.of(battle) != LAST_ROUND.of(before)
    for goal in GOALS.of(battle).values():
        if goal.id not in old or _identity(old[goal.id]) != _identity(goal):
            continue
        record = record_of(battle, goal)
        if is_put_off and goal.waits_for_last_round and ends_after(battle, record.met_in):
            record = replace(record, met_in=None)
        reached = tuple(troop for troop in record.reached if troop in battle.troops)
        kept[goal.id] = replace(record, reached=reached)
    if (revised := without_blanks(kept)) != records:
        scene.set(GOAL_RECORDS, revised)


def ends_after(battle: AnyBattle, round_: int | None) -> bool:
    """Whether the battle's last round is later than that one, or it has none."""
    last = LAST_ROUND.of(battle)
    return last is None or last > (round_ or 0)


def _identity(goal: Goal) -> tuple[object, ...]:
    """What makes it the same goal, whatever its name, worth and numbers."""
    return goal.side, goal.kind, goal.zone, goal.kind == "reach" or set(goal.troops)


def _judged(battle: AnyBattle, goal: Goal) -> GoalRecord:
    record = record_of(battle, goal)
    if record.met_in is not None:
        return record
    troops = troops_of(battle, goal)
    if goal.kind == "hold":
        holding = holders(battle, goal)
        viewers = {side: knowledge(battle, side) for side in battle.sides_by_id}
        viewers[WATCHERS] = common_knowledge(battle)
        saw = (viewer for viewer, known in viewers.items() if any(map(known.sees, holding)))
        record = GoalRecord(
            held=record.held + 1 if holding else 0,
            seen_held={viewer: record.seen_held.get(viewer, 0) + 1 for viewer in saw},
        )
        is_done = record.held >= (goal.rounds or 1)
    elif goal.kind == "reach":
        reached = dict.fromkeys([*record.reached, *_wholly_inside(battle, goal)])
        record = GoalRecord(reached=tuple(reached))
        is_done = sum(troop.id in reached for troop in troops) >= goal.count
    elif goal.kind == "destroy":
        is_done = all(troop.is_lost for troop in troops)
    else:
        is_done = not any(troop.is_lost for troop in troops)
    is_due = is_last_round(battle) or not goal.waits_for_last_round
    return replace(record, met_in=battle.turn.round) if is_done and is_due else record


def _wholly_inside(battle: AnyBattle, goal: Goal) -> list[str]:
    area = ZONES.of(battle)[goal.zone or ""].area
    return [t.id for t in troops_of(battle, goal) if t.held_squares and t.formation <= area]
