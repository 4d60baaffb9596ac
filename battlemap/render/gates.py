"""What the map, its panel and a troop's card show of gates."""

from typing import Any, NamedTuple

from rules.common.gates import check_batter, check_can_be_battered, dice_against, gates_in_reach
from rules.core.battle import AnyBattle
from rules.core.sides import Actor
from rules.core.unit import Unit
from rules.errors import objection
from rules.grid.doors import Doorway
from rules.grid.field import Field
from rules.grid.squares import Square, centre

MAX_LISTED = 40
PLACES = (
    ("North-west", "North", "North-east"),
    ("West", "Middle", "East"),
    ("South-west", "South", "South-east"),
)


class BatterOffer(NamedTuple):
    gate: Doorway
    place: str
    dice: int
    objection: str
    """Why the troop cannot batter it now; empty if it can."""

    @property
    def corners(self) -> tuple[Square, Square]:
        return _middle_corners(self.gate)


def gates_context(battle: AnyBattle, actor: Actor | None) -> dict[str, Any]:
    """The context of board/gates.html."""
    return {"gates": [_marker(battle, gate, actor) for gate in battle.field.gates]}


def _marker(battle: AnyBattle, gate: Doorway, actor: Actor | None) -> dict[str, Any]:
    return {
        "gate": gate,
        "side": battle.sides_by_id.get(gate.side or ""),
        "corners": _middle_corners(gate),
        "may_swing": actor is not None and actor.commands(gate.side) and not gate.is_broken,
    }


def squares_under_marker(gate: Doorway) -> list[Square]:
    count = len(gate.edges)
    return [*gate.edges[(count - 1) // 2], *gate.edges[count // 2]]


def _middle_corners(gate: Doorway) -> tuple[Square, Square]:
    """The two squares between which the gate's marker is centred."""
    count = len(gate.edges)
    return min(gate.edges[(count - 1) // 2]), max(gate.edges[count // 2])


def batter_offers(battle: AnyBattle, troop: Unit) -> list[BatterOffer]:
    """The closed gates of other teams that the troop reaches from where it stands."""
    return [
        BatterOffer(
            gate, _place_of(battle.field, gate), dice, objection(check_batter, battle, troop, gate)
        )
        for gate in battle.field.gates
        if not objection(check_can_be_battered, battle, troop, gate)
        and (dice := dice_against(battle, troop, gate))
    ]


def yet_to_batter(battle: AnyBattle, actor: Actor | None) -> str:
    """Warns of the attacks on gates that the actor would lose by ending the turn or round."""
    if actor is None or not battle.field.gates:
        return ""
    names = [
        troop.name
        for troop in battle.on_field
        if actor.leads(troop)
        and _is_last_chance(battle, troop, actor)
        and gates_in_reach(battle, troop)
    ]
    who = names[0] if len(names) == 1 else f"{len(names)} troops"
    return f"{who} can still batter" if names else ""


def _is_last_chance(battle: AnyBattle, troop: Unit, actor: Actor) -> bool:
    """Whether ending this turn or round would waste the troop's attack."""
    if actor.is_gm and battle.turn.active is None:
        return troop.side not in battle.turn.delegated
    return not objection(battle.rules.check_turn, battle, troop)


def listed_doorways(field: Field) -> list[tuple[Doorway, str]]:
    """The doors for the Map panel, each with its place: gates first if many, then the widest."""
    chosen = sorted(field.doorways, key=lambda door: (not door.is_gate, -len(door.edges)))
    in_order = sorted(chosen[:MAX_LISTED], key=lambda door: (-len(door.edges), door.edges))
    return [(door, _place_of(field, door)) for door in in_order]


def _place_of(field: Field, door: Doorway) -> str:
    """Where it lies on the map, as a point of the compass."""
    x, y = centre(door.squares)
    return PLACES[int(3 * y / field.height)][int(3 * x / field.width)]
