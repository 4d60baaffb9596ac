"""A goal in words, naming only the troops in the battle that it is given."""

from rules.common.goals import LAST_ROUND, Goal, names_troops, record_of
from rules.common.zones import ZONES
from rules.core.battle import AnyBattle
from rules.wording import joined_with_and, mid_sentence, shortened

MAX_NAMED = 4


def goal_title(battle: AnyBattle, goal: Goal) -> str:
    return goal.name.strip() or goal_in_words(battle, goal)


def goal_in_words(battle: AnyBattle, goal: Goal) -> str:
    """What the goal asks, as an order to its side: “Hold The Bridge for 3 rounds running”."""
    called, last = battle.rules.round_word, LAST_ROUND.of(battle)
    the_end = f"the end of {called} {last}" if last else "the end"
    if goal.kind == "destroy":
        return f"Destroy {_troops_in_words(battle, goal)}"
    if goal.kind == "survive":
        return f"Keep {_troops_in_words(battle, goal)} alive until {the_end}"
    zone = mid_sentence(ZONES.of(battle)[goal.zone or ""].name)
    if goal.kind == "hold":
        if goal.rounds is None:
            return f"Hold {zone} at {the_end}"
        if goal.rounds == 1:
            return f"Hold {zone} at the end of any {called}"
        return f"Hold {zone} for {goal.rounds} {called}s running"
    record = record_of(battle, goal)
    if not names_troops(battle, goal):
        who = "a troop" if goal.count == 1 else f"{goal.count} troops"
    elif goal.count == len(goal.troops) + record.unseen_count and not record.names_unseen:
        who = _troops_in_words(battle, goal)
    elif not (goal.troops or record.out_of_sight):
        who = "an unseen troop" if goal.count == 1 else f"{goal.count} unseen troops"
    else:
        who = f"{goal.count} of {_troops_in_words(battle, goal)}"
    return f"Get {who} {'off the map through' if goal.leave else 'into'} {zone}"


def _troops_in_words(battle: AnyBattle, goal: Goal) -> str:
    record = record_of(battle, goal)
    seen = (battle.troops[troop].name for troop in goal.troops)
    names = shortened([mid_sentence(name) for name in (*seen, *record.out_of_sight)], MAX_NAMED)
    if record.names_unseen:
        names.append("unseen troops")
    return joined_with_and(names)
