"""Scenarios that fill in a zone, goals and a last round on any map."""

from collections.abc import Callable, Sequence
from heapq import nlargest
from math import ceil
from typing import Any, NamedTuple

from rules.common.house_rules import HOUSE_RULES
from rules.common.scenario_places import NamedArea, Places
from rules.common.siege_positions import siege_positions
from rules.common.zones import ZONES, Zone
from rules.core.battle import AnyBattle
from rules.core.unit import Unit
from rules.errors import Illegal, Malformed
from rules.grid.doors import MAX_HEALTH, Doorway
from rules.grid.squares import distance
from rules.parsing import to_plain

ZONE_ID = "objective"
USUAL_ROUNDS, SIEGE_ROUNDS = 8, 12
SPARE_ROUNDS = 4
"""Allowed for fighting, beyond the march to the zone."""
MOST_ROUNDS = 99
LEAST_GATE_HEALTH = 30
GATE_HEALTH_PER_DIE = 14
"""Two and a half average d10s, so that a gate most often breaks in the third round."""

Json = dict[str, Any]


class Plan(NamedTuple):
    ours: Sequence[Json]
    theirs: Sequence[Json]
    """Goals, without their id and side."""
    area: NamedArea | None = None
    rounds: int = USUAL_ROUNDS
    """At least; a long march adds more."""
    gates: Sequence[Doorway] = ()
    moved: Sequence[Unit] = ()
    """The troops that change places, as they are afterwards."""


class Scenario(NamedTuple):
    name: str
    summary: str
    plan: Callable[[AnyBattle, str], Plan]
    usual_side: int = 0
    """Its place among the sides. A generated keep stands where the first side forms up."""


def _hold(rounds: int | None = None, *, decisive: bool = False) -> Json:
    return {"kind": "hold", "zone": ZONE_ID, "rounds": rounds, "decisive": decisive}


def _hold_the_line(battle: AnyBattle, side: str) -> Plan:
    return Plan([_hold(3)], [_hold(2, decisive=True)], Places(battle, side).line())


def _break_through(battle: AnyBattle, side: str) -> Plan:
    half = ceil(len(_troops(battle, side)) / 2)
    escape = {"kind": "reach", "zone": ZONE_ID, "count": half, "leave": True, "decisive": True}
    return Plan([escape], [_hold()], Places(battle, side).way_out())


def _escort(battle: AnyBattle, side: str) -> Plan:
    convoy = {"troops": [_rearmost(battle, side).id], "decisive": True}
    escape = {"kind": "reach", "zone": ZONE_ID, "leave": True} | convoy
    return Plan([escape], [{"kind": "destroy"} | convoy, _hold()], Places(battle, side).way_out())


def _take_the_hill(battle: AnyBattle, side: str) -> Plan:
    goals = [_hold(3, decisive=True), _hold()]
    return Plan(goals, goals, Places(battle, side).hill())


def _kill_the_leader(battle: AnyBattle, side: str) -> Plan:
    enemy = _enemy_of(battle, side)
    led = {figure.troop for figure in battle.figures.values()}
    marked = (t for t in _troops(battle, enemy) if t.id in led or t.emblem == "crown")
    leader = {"troops": [(next(marked, None) or _rearmost(battle, enemy)).id]}
    return Plan([{"kind": "destroy", "decisive": True} | leader], [{"kind": "survive"} | leader])


def _siege(battle: AnyBattle, side: str) -> Plan:
    keep = Places(battle, side).stronghold()
    moved = siege_positions(battle, _enemy_of(battle, side), keep)
    return Plan([_hold(2, decisive=True)], [_hold()], keep.middle, SIEGE_ROUNDS, keep.gates, moved)


SCENARIOS = {
    "hold_the_line": Scenario("Hold the line", "keep a bridge or line", _hold_the_line),
    "break_through": Scenario("Break through", "get half the army past", _break_through),
    "escort": Scenario("Escort", "get one troop across", _escort),
    "take_the_hill": Scenario("Take the hill", "be first to hold it", _take_the_hill),
    "kill_the_leader": Scenario("Kill the leader", "destroy one troop", _kill_the_leader),
    "siege": Scenario("Siege", "break in and take the keep", _siege, usual_side=1),
}


def scenario_command(battle: AnyBattle, id: str, side: str) -> Json:
    """The one command that sets a scenario up for a side, against its first enemy.

    It replaces the goals and the last round. The GM's own zones stay.
    """
    if id not in SCENARIOS:
        raise Malformed("invalid", f"There is no ready-made scenario “{id}”.")
    if side not in battle.sides_by_id:
        raise Malformed("unknown_side", f"There is no side “{side}”.")
    enemy, plan = _enemy_of(battle, side), SCENARIOS[id].plan(battle, side)
    battle = battle.with_troops(*plan.moved)
    goals = [goal | {"side": side} for goal in plan.ours]
    goals += [goal | {"side": enemy} for goal in plan.theirs]
    zones = dict(ZONES.of(battle))
    if plan.area:
        zones[ZONE_ID] = Zone(ZONE_ID, plan.area.name, tuple(sorted(plan.area.squares)))
    elif all(rule.zone != ZONE_ID for rule in HOUSE_RULES.of(battle)):
        zones.pop(ZONE_ID, None)
    rounds = min(
        max(plan.rounds, _rounds_of_marching(battle, side, plan) + SPARE_ROUNDS), MOST_ROUNDS
    )
    configure = {
        "type": "configure",
        "scenario": SCENARIOS[id].name,
        "zones": ZONES.to_json(zones),
        "goals": [goal | {"id": f"{id}-{place}"} for place, goal in enumerate(goals, 1)],
        "last_round": max(battle.turn.round - 1, 0) + rounds,
    }
    steps = [{"type": "move", "troop": t.id, "squares": to_plain(t.squares)} for t in plan.moved]
    steps += [_as_gate(battle, door, side, enemy) for door in plan.gates]
    return {"type": "batch", "commands": [configure, *steps]} if steps else configure


def _as_gate(battle: AnyBattle, door: Doorway, besieger: str, defender: str) -> Json:
    """It is shut, unless a troop stands in it. Health that the GM gave it is kept."""
    at = battle.occupants.get
    is_in_use = any(at(a) is not None and at(a) == at(b) for a, b in door.edges)
    suited = GATE_HEALTH_PER_DIE * _battering_dice(battle, door, besieger)
    health = door.health or min(max(suited, LEAST_GATE_HEALTH), MAX_HEALTH)
    gate = {"side": defender, "health": health, "open": is_in_use}
    return {"type": "door", "between": to_plain(door.edges[0])} | gate


def _battering_dice(battle: AnyBattle, door: Doorway, besieger: str) -> int:
    """The most dice that the besiegers' team can roll against the gate in one round."""
    team = [t for t in battle.troops.values() if t.side in battle.teams[besieger]]
    from_range, at_the_gate = 0, []
    for troop in team:
        if not troop.siege:
            at_the_gate += [1] * len(troop.squares)
        elif troop.squares and battle.rules.range_of(battle, troop):
            from_range += len(troop.squares)
        else:
            at_the_gate.append(len(troop.squares))
    return from_range + sum(nlargest(len(door.edges), at_the_gate))


def _rounds_of_marching(battle: AnyBattle, side: str, plan: Plan) -> int:
    """The rounds that the side's slowest troop needs to get to the zone, going straight."""
    if plan.area is None:
        return 0
    marches = (
        ceil(min(distance(troop.central_square, s) for s in plan.area.squares) / speed)
        for troop in battle.on_field
        if troop.side == side and (speed := battle.rules.speed(battle, troop))
    )
    return max(marches, default=0)


def _enemy_of(battle: AnyBattle, side: str) -> str:
    for other in battle.sides_by_id:
        if other not in battle.teams[side]:
            return other
    raise Illegal("no_enemy", "A scenario needs two teams, and every side is on the same one.")


def _troops(battle: AnyBattle, side: str) -> list[Unit]:
    if troops := [t for t in battle.troops.values() if t.side == side and not t.destroyed]:
        return troops
    name = battle.sides_by_id[side].name
    raise Illegal("no_troops", f"This scenario needs troops. Add those of {name} first.")


def _rearmost(battle: AnyBattle, side: str) -> Unit:
    """The side's troop that is farthest from any enemy. Reserves come last."""
    enemies = battle.enemies_of(side)

    def safety(troop: Unit) -> tuple[bool, int]:
        return not troop.waiting, min((troop.box.gap_to(e.box) for e in enemies), default=0)

    return max(_troops(battle, side), key=safety)
