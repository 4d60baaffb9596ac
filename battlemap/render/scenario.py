"""A scenario as one audience sees it: the briefing, the goals' progress and the clock."""

from typing import NamedTuple

from battlemap.access.audience import View
from battlemap.render.region import Region
from battlemap.render.troops import dom_id
from rules.common.goal_wording import goal_in_words, goal_title
from rules.common.goals import (
    BRIEFING,
    GOALS,
    LAST_ROUND,
    Goal,
    counts_as_met,
    is_met,
    progress,
    record_of,
)
from rules.core.battle import AnyBattle
from rules.core.sides import Side
from rules.wording import counted

MAX_PIPS = 6


class GoalRow(NamedTuple):
    key: str
    side: Side
    title: str
    worth: str
    is_secret: bool
    state: str
    """`met`, `failed`, or empty while it is open."""
    words: str
    pips: tuple[bool, ...]
    """For a short hold: whether each of its rounds is done."""


def moment_of(battle: AnyBattle) -> str:
    """“Round 4 of 8”, until play goes on past the last round."""
    last = LAST_ROUND.of(battle)
    is_timed = last is not None and 0 < battle.turn.round <= last
    return f"{battle.moment} of {last}" if is_timed else battle.moment


def worth_of(goal: Goal) -> str:
    return "decisive" if goal.decisive else counted(goal.points, "point")


def briefing_region(view: View) -> Region:
    battle = view.battle
    text = BRIEFING.of(battle).strip()
    own = [side for side in battle.sides if side.briefing.strip()]
    goals = [
        {
            "side": battle.sides_by_id[goal.side],
            "name": goal.name.strip(),
            "task": _task(battle, goal),
            "worth": worth_of(goal),
            "is_decisive": goal.decisive,
            "is_secret": goal.secret,
        }
        for goal in GOALS.of(battle).values()
    ]
    told = [text, *(side.briefing for side in own)]
    context = {
        "name": battle.name,
        "text": text,
        "own": own,
        "goals": goals,
        "last_round": LAST_ROUND.of(battle),
        "called": battle.rules.round_word,
        # A page opens each briefing by itself once. Goals alone wait to be asked for.
        "key": " ".join(dom_id(each) for each in told if each),
    }
    return Region("scenario/briefing.html", context)


def _task(battle: AnyBattle, goal: Goal) -> str:
    """Under a goal's name, “Destroy unseen troops” would only confuse."""
    is_vague = goal.name.strip() and record_of(battle, goal).names_unseen
    return "" if is_vague else goal_in_words(battle, goal)


def progress_region(view: View) -> Region:
    rows = [_row(view, goal) for goal in GOALS.of(view.battle).values()]
    return Region("scenario/progress.html", {"rows": rows})


def changed_rows(old: Region, new: Region) -> list[GoalRow] | None:
    """The rows that differ between two progress regions; None if they list other goals."""
    was, now = old.context["rows"], new.context["rows"]
    if [row.key for row in was] != [row.key for row in now]:
        return None
    return [row for row, before in zip(now, was, strict=True) if row != before]


def _row(view: View, goal: Goal) -> GoalRow:
    """Once the battle is decided, a row says what the result does."""
    battle = view.battle
    done, needed, is_lost = progress(battle, goal)
    has_met = counts_as_met(battle, goal) if view.is_decided else is_met(battle, goal)
    state = "met" if has_met else "failed" if is_lost or view.is_decided else ""
    has_pips = not state and goal.rounds is not None and needed <= MAX_PIPS
    return GoalRow(
        key=f"progress-{dom_id(goal.id)}",
        side=battle.sides_by_id[goal.side],
        title=goal_title(battle, goal),
        worth=worth_of(goal),
        is_secret=goal.secret and state != "met",
        state=state,
        words=state.capitalize() or _so_far(goal, done, needed),
        pips=tuple(place < done for place in range(needed)) if has_pips else (),
    )


def _so_far(goal: Goal, done: int, needed: int) -> str:
    if goal.kind == "survive":
        return "Alive"
    if goal.waits_for_last_round:
        return "Held" if done else "Not held"
    return f"{done} of {needed}"
