"""How far a troop may go this round, and what a move leaves it having spent."""

from math import inf

from rules.core.battle import AnyBattle
from rules.core.ruleset import ANY_DISTANCE
from rules.core.unit import Unit
from rules.errors import Illegal
from rules.grid.flood import Ground, Obstacle
from rules.grid.long_moves import TooLong
from rules.grid.movement import move_cost, reach
from rules.grid.squares import Formation
from rules.grid.work import Work

WORK_OF_AN_OBSTACLE = 6_000

Starts = list[tuple[Formation, int]]
"""Where a move may be measured from, each with what was spent to be there."""


def check_not_halted(battle: AnyBattle, troop: Unit) -> None:
    if troop.march.halted_by_sighting:
        raise halted_by_sighting(battle, troop.name)
    if troop.march.halted:
        called = battle.rules.round_word
        raise Illegal(
            "halted",
            f"{troop.name} moved and then fought, shot or found an unseen enemy, "
            f"and so must stay until the next {called}.",
            brief=f"Done moving until the next {called}",
        )


def halted_by_sighting(battle: AnyBattle, name: str) -> Illegal:
    until = f"until the next {battle.rules.round_word}"
    message = f"{name} sighted an enemy, and so must stay {until}."
    return Illegal("halted", message, brief=f"Sighted an enemy: halted {until}")


def check_free_to_move(battle: AnyBattle, troop: Unit) -> None:
    battle.rules.check_can_move(battle, troop)
    check_not_halted(battle, troop)


def speed_limit(battle: AnyBattle, troop: Unit) -> int | None:
    """Its speed, or None if it may move any distance."""
    speed = battle.rules.speed(battle, troop)
    return None if speed == ANY_DISTANCE else speed


def spent_after(
    battle: AnyBattle, troop: Unit, formation: Formation, work: Work | None = None
) -> int:
    """What the troop will have spent this round once it stands there. Refuses if too much."""
    ground, speed = ground_for(battle, troop), battle.rules.speed(battle, troop)
    return least_spent(ground, _starts(troop), formation, speed, troop.name, work or Work())


def least_spent(
    ground: Ground, starts: Starts, end: Formation, speed: int, name: str, work: Work
) -> int:
    """The least that a troop or figure can have spent to stand at `end`. Refuses if too much."""
    totals, is_too_long = [], False
    work.done += WORK_OF_AN_OBSTACLE * len(ground.obstacles)
    for start, spent in starts:
        try:
            if (cost := move_cost(ground, start, end, speed, work)) is not None:
                totals.append(spent + cost)
        except TooLong:
            is_too_long = True
    if is_too_long and min(totals, default=speed + 1) > speed:
        message = f"That way is too long to measure for {name}. Make the move in shorter parts."
        raise Illegal("too_long", message, brief="Too long to measure: move in shorter parts")
    if not totals:
        raise Illegal("no_way", f"{name} can find no way there.", brief="There is no way through")
    if (total := min(totals)) > speed:
        message = f"{name} would need {total} movement, and can spend {speed}."
        raise Illegal("too_far", message, brief=f"Needs {total} movement, has {speed}", cost=total)
    return total


def within_reach(battle: AnyBattle, troop: Unit, limit: int | None = None) -> Formation:
    """The free squares that some square of the troop can still get to, at its speed or `limit`."""
    ground = ground_for(battle, troop)
    speed = battle.rules.speed(battle, troop) if limit is None else limit
    areas = [reach(ground, start, speed - spent) for start, spent in _starts(troop)]
    return troop.formation.union(*areas).difference(*(o.squares for o in ground.obstacles))


def _starts(troop: Unit) -> Starts:
    starts = [(troop.formation, troop.march.spent)]
    if troop.has_moved and not troop.march.committed:
        starts.append((frozenset(troop.march.origin), 0))
    return starts


def ground_for(battle: AnyBattle, troop: Unit, within: float = inf) -> Ground:
    """`within` leaves out the troops that are further away, which a short search cannot meet."""
    obstacles = [
        Obstacle(other.formation, other.box, _cost_to_enter(battle, troop, other))
        for other in battle.on_field
        if other.id != troop.id and (within == inf or troop.box.gap_to(other.box) <= within)
    ]
    return Ground(battle.field, obstacles, battle.options.diagonals)


def _cost_to_enter(battle: AnyBattle, mover: Unit, other: Unit) -> int | None:
    """A visible troop crosses a hidden friend free, or the move's cost would give that away."""
    if other.hidden and not mover.hidden and not battle.are_enemies(mover, other):
        return 0
    return battle.rules.cost_to_enter(battle, mover, other)


def charge_range(battle: AnyBattle, troop: Unit) -> int:
    """How far it can go and still attack."""
    stride = battle.rules.stride(battle, troop)
    return battle.rules.speed(battle, troop) if stride is None else stride
