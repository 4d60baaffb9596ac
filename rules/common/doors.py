"""Opening and closing doors, and making them gates."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from rules.common.map_edits import MapCommand, set_field
from rules.core.events import Event
from rules.core.knowledge import knowledge
from rules.core.scene import AnyScene, Command
from rules.core.sides import Side
from rules.errors import Forbidden, Illegal, Malformed, objection
from rules.grid.doors import MAX_HEALTH, Doorway
from rules.grid.field import (
    Field,
)
from rules.grid.formation import check_formation
from rules.grid.squares import Edge, edge_between
from rules.parsing import Name


class GateSwung(Event, frozen=True, kw_only=True, tag="gate_swung"):
    player_may_undo = True
    side: str
    name: str
    gate: Edge
    open: bool

    @property
    def text(self) -> str:
        return f"{self.name} {'opened' if self.open else 'closed'} the gate"


class SwingDoor(Command, frozen=True, kw_only=True, tag="door"):
    """Opens or closes a door. The GM can also give it health or a side, or null for none."""

    between: Edge
    open: bool | UnsetType = UNSET
    health: Annotated[int, Meta(ge=1, le=MAX_HEALTH)] | UnsetType | None = UNSET
    side: Name | UnsetType | None = UNSET

    def perform(self, scene: AnyScene) -> None:
        field, edge = scene.battle.field, edge_between(*self.between)
        is_edit = self.health is not UNSET or self.side is not UNSET
        if is_edit or not any(gate.side and edge in gate.edges for gate in field.gates):
            scene.require_gm(MapCommand.gm_only)
        if self.open is UNSET and not is_edit:
            raise Malformed("invalid", "Give the door's “open”, “health” or “side”.")
        old = doorway_at(field, edge)
        if not scene.actor.commands(old.side):
            owner = scene.side(old.side or "").name
            raise Forbidden("not_yours", f"Only {owner} and the GM can open or close that gate.")
        new = old._replace(
            open=old.open if self.open is UNSET else self.open,
            health=old.health if self.health is UNSET else self.health,
            side=old.side if self.side is UNSET else self.side and scene.side(self.side).id,
        )
        if new.is_broken and not new.open:
            raise Illegal("gate_broken", "That gate is broken, and cannot be closed.")
        if scene.actor.side is not None:
            _swing_own_gate(scene, scene.side(scene.actor.side), new)
        elif is_edit:
            set_field(scene, field.with_doorway(new), _gate_edit_in_words(scene, new))
        else:
            words = f"{'opened' if new.open else 'closed'} a {'gate' if new.is_gate else 'door'}"
            set_field(scene, field.with_doorway(new), words)


def doorway_at(field: Field, between: Edge) -> Doorway:
    edge = edge_between(*between)
    for doorway in field.doorways:
        if edge in doorway.edges:
            return doorway
    raise Malformed("no_door", f"There is no door between {list(edge[0])} and {list(edge[1])}.")


def _gate_edit_in_words(scene: AnyScene, gate: Doorway) -> str:
    if not gate.is_gate:
        return "made a gate a plain door"
    health = "" if gate.health is None else f" with {gate.health} health"
    return f"made a gate{health}" + (f" for {scene.side(gate.side).name}" if gate.side else "")


def _swing_own_gate(scene: AnyScene, side: Side, gate: Doorway) -> None:
    """A hidden troop in the gateway is revealed and keeps it open; a refusal would leak it."""
    field, known = scene.battle.field.with_doorway(gate), knowledge(scene.battle, side.id)
    in_the_way = [
        troop
        for troop in scene.battle.on_field
        if objection(check_formation, field, troop.formation, troop.name)
    ]
    if seen := [troop.name for troop in in_the_way if known.sees(troop)]:
        raise Illegal("strands", f"The gate cannot close on {', '.join(seen)}.")
    scene.reveal(in_the_way, to=[side.id])
    if not in_the_way:
        scene.change(field=field)
        scene.tell(GateSwung(side=side.id, name=side.name, gate=gate.edges[0], open=gate.open))
