"""How a battle ended, for the page, the report and the GIF alike."""

from typing import NamedTuple

from battlemap.access.audience import View
from battlemap.render.region import Region
from battlemap.render.scenario import worth_of
from battlemap.util.text import fingerprint
from rules.common.goal_wording import goal_title
from rules.common.goals import GOALS, LAST_ROUND, counts_as_met
from rules.common.side_turns import names_of
from rules.common.sightings import last_seen
from rules.core.battle import LAST_STANDING, AnyBattle
from rules.core.sides import Side

MAX_NAMED = 6


class GoalOutcome(NamedTuple):
    title: str
    is_met: bool
    worth: str


class SideResult(NamedTuple):
    side: Side
    goals: list[GoalOutcome]
    losses: str
    """Such as “2 of 5 lost, 1 escaped”."""
    fallen: str


class Result(NamedTuple):
    headline: str
    winners: list[Side]
    why: str
    when: str
    sides: list[SideResult]


def ends_as_a_scenario(view: View) -> bool:
    """Whether there is more to tell than who was left standing."""
    battle = view.battle
    has_terms = bool(GOALS.of(battle) or LAST_ROUND.of(battle))
    return view.is_decided and (has_terms or view.why != LAST_STANDING)


def headline_of(view: View) -> str:
    if view.winners:
        return f"Victory for {names_of(view.battle, view.winners)}"
    return "A draw" if view.drawn else "Undecided"


def result_of(view: View) -> Result:
    battle = view.battle
    won_in = battle.turn.won_in
    winners_first = sorted(battle.sides, key=lambda side: side.id not in view.winners)
    sides = (_side_result(battle, side) for side in winners_first)
    return Result(
        headline=headline_of(view),
        winners=[battle.sides_by_id[side] for side in view.winners],
        why=view.why[:1].upper() + view.why[1:],
        when=f"{battle.rules.round_name} {won_in}" if won_in else "",
        sides=[side for side in sides if side.goals or side.losses],
    )


def result_region(view: View, *, is_table: bool) -> Region:
    if not view.is_decided:
        return Region("scenario/result.html", {})
    turn = view.battle.turn
    # The GM is prompted to lift the fog, or the table screen might end on an empty field.
    can_lift_fog = view.audience.is_gm and view.battle.has_fog
    is_news = (ends_as_a_scenario(view) or can_lift_fog) and turn.won_in in (None, turn.round)
    context = {
        "result": result_of(view),
        # A page opens each result by itself once, unless play has gone on.
        "key": fingerprint((view.winners, view.why, turn.won_in)) if is_news else "",
        "is_table": is_table,
        "is_gm": view.audience.is_gm,
        "can_lift_fog": can_lift_fog,
    }
    return Region("scenario/result.html", context)


def ruling_region(view: View) -> Region:
    """The GM's choice of a winning team."""
    battle = view.battle
    teams = () if battle.in_setup else dict.fromkeys(battle.teams.values())
    choices = [
        ([battle.sides_by_id[side] for side in team], {"type": "declare_winner", "sides": team})
        for team in teams
    ]
    draw = {"type": "declare_winner", "sides": ()}
    return Region("scenario/ruling.html", {"choices": choices, "draw": draw})


def losses_of(battle: AnyBattle, side: Side) -> str:
    """Counts the troops that took the field. It is empty if none did.

    Of an enemy under fog it counts those that were seen, and says so.
    """
    troops = [t for t in battle.troops.values() if t.side == side.id and not t.waiting]
    lost, escaped = sum(t.is_lost for t in troops), sum(t.escaped for t in troops)
    got_away = f", {escaped} escaped" if escaped else ""
    if side.id in battle.in_the_fog | battle.wiped_out_in_the_fog:
        seen = len(troops) + sum(each.side == side.id for each in last_seen(battle).values())
        return f"{lost} lost{got_away} of {seen} seen" if seen else "None seen"
    return f"{lost} of {len(troops)} lost{got_away}" if troops else ""


def _side_result(battle: AnyBattle, side: Side) -> SideResult:
    goals = [
        GoalOutcome(goal_title(battle, goal), counts_as_met(battle, goal), worth_of(goal))
        for goal in GOALS.of(battle).values()
        if goal.side == side.id
    ]
    fallen = [t.name for t in battle.troops.values() if t.side == side.id and t.is_lost]
    if len(fallen) > MAX_NAMED:
        fallen[MAX_NAMED - 1 :] = [f"and {len(fallen) - MAX_NAMED + 1} more"]
    return SideResult(side, goals, losses_of(battle, side), ", ".join(fallen))
