"""The GM changes the ground: terrain, heights, walls, doors, place names and the map's size."""

from collections.abc import Iterable
from typing import Annotated, Literal, cast

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from rules.core.events import Event
from rules.core.knowledge import knowledge
from rules.core.scene import AnyScene, Command
from rules.core.sides import Side
from rules.errors import Forbidden, Illegal, Malformed, objection
from rules.grid.doors import MAX_HEALTH, Door, Doorway
from rules.grid.field import (
    MAX_HEIGHT,
    MAX_LABELS,
    MAX_SIDE,
    Field,
    HeightKey,
    K,
    Layers,
    Length,
    Place,
    TerrainKind,
    joined,
    keeping,
)
from rules.grid.formation import check_formation
from rules.grid.squares import Edge, Square, edge_between
from rules.parsing import Name, OptionalText

MAX_EDGES = 2 * MAX_SIDE * MAX_SIDE


class MapChanged(Event, frozen=True, kw_only=True, tag="map_changed"):
    wording = "The GM {deed}"
    deed: str


class MapCommand(Command, frozen=True, kw_only=True):
    gm_only = "change the map"


class Paint(MapCommand, frozen=True, kw_only=True, tag="paint"):
    terrain: TerrainKind | Literal["open"] | None = None
    height: Annotated[int, Meta(ge=0, le=MAX_HEIGHT)] | None = None
    squares: Annotated[tuple[Square, ...], Meta(min_length=1, max_length=MAX_EDGES)]

    def perform(self, scene: AnyScene) -> None:
        field, squares, deeds = scene.battle.field, set(self.squares), []
        if self.terrain is not None:
            kind = None if self.terrain == "open" else self.terrain
            field = replace(field, terrain=_painted(field.terrain, kind, squares))
            deeds.append(f"painted {kind}" if kind else "erased terrain")
        if self.height is not None:
            key = cast(HeightKey, str(self.height)) if self.height else None
            field = replace(field, heights=_painted(field.heights, key, squares))
            deeds.append(f"set ground to height {key}" if key else "levelled ground")
        if not deeds:
            raise Malformed("invalid", "Give a “terrain” to paint, a “height”, or both.")
        set_field(scene, field, " and ".join(deeds))


def _painted(layers: Layers[K], key: K | None, squares: set[Square]) -> Layers[K]:
    """With no key, the squares are only erased."""
    others = keeping(layers, lambda square: square not in squares)
    return others if key is None else joined(others, {key: tuple(sorted(squares))})


class Build(MapCommand, frozen=True, kw_only=True, tag="build"):
    barrier: Literal["wall", "low_wall", "door", "none"]
    edges: Annotated[tuple[Edge, ...], Meta(min_length=1, max_length=MAX_EDGES)]

    def perform(self, scene: AnyScene) -> None:
        edges = sorted({edge_between(*edge) for edge in self.edges})
        field = _erased(scene.battle.field, set(edges))
        if self.barrier == "wall":
            field = replace(field, walls=(*field.walls, *edges))
        elif self.barrier == "low_wall":
            field = replace(field, low_walls=(*field.low_walls, *edges))
        elif self.barrier == "door":
            field = _with_doors(field, [edges], is_open=False)
        built = f"built a {self.barrier.replace('_', ' ')}"
        set_field(scene, field, "erased walls" if self.barrier == "none" else built)


class ClearWalls(MapCommand, frozen=True, kw_only=True, tag="clear_walls"):
    def perform(self, scene: AnyScene) -> None:
        set_field(scene, scene.battle.field.without_walls(), "cleared all walls and doors")


class WindowsToDoors(MapCommand, frozen=True, kw_only=True, tag="windows_to_doors"):
    """For a map file from a program that writes an open door as others write a window."""

    def perform(self, scene: AnyScene) -> None:
        field = scene.battle.field
        if not (windows := field.windows):
            raise Illegal("no_windows", "The map has no windows from a map file.")
        field = _erased(field, {edge for window in windows for edge in window})
        deed = (
            "a window an open door" if len(windows) == 1 else f"{len(windows)} windows open doors"
        )
        set_field(scene, _with_doors(field, windows, is_open=True), f"made {deed}")


def _erased(field: Field, edges: set[Edge]) -> Field:
    def is_kept(edge: Edge) -> bool:
        return edge_between(*edge) not in edges

    return replace(
        field,
        walls=tuple(filter(is_kept, field.walls)),
        low_walls=tuple(filter(is_kept, field.low_walls)),
        objects=tuple(filter(is_kept, field.objects)),
        doors=tuple(door for door in field.doors if is_kept(door.between)),
        window_marks=tuple(
            left for marks in field.window_marks if (left := tuple(filter(is_kept, marks)))
        ),
    )


def _with_doors(field: Field, doorways: Iterable[list[Edge]], *, is_open: bool) -> Field:
    last = max((door.group or 0 for door in (*field.doors, *field.outside.doors)), default=0)
    numbered = enumerate(doorways, last + 1)
    added = (Door(edge, is_open, group) for group, edges in numbered for edge in edges)
    return replace(field, doors=(*field.doors, *added))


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
            deed = f"{'opened' if new.open else 'closed'} a {'gate' if new.is_gate else 'door'}"
            set_field(scene, field.with_doorway(new), deed)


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


class NamePlace(MapCommand, frozen=True, kw_only=True, tag="label"):
    square: Square
    text: OptionalText
    """Empty to remove the label there."""

    def perform(self, scene: AnyScene) -> None:
        field, text = scene.battle.field, self.text.strip()
        labels = [label for label in field.labels if label.square != self.square]
        labels += [Place(self.square, text)] if text else []
        if len(labels) + len(field.outside.labels) > MAX_LABELS:
            raise Illegal("too_many", f"A map holds at most {MAX_LABELS} labels.")
        deed = f"labelled “{text}”" if text else "removed a label"
        set_field(scene, replace(field, labels=tuple(labels)), deed)


class ResizeMap(MapCommand, frozen=True, kw_only=True, tag="resize_map"):
    width: Length
    height: Length

    def perform(self, scene: AnyScene) -> None:
        field = scene.battle.field.resized(self.width, self.height)
        set_field(scene, field, f"made the map {self.width} × {self.height}")


def set_field(scene: AnyScene, field: Field, deed: str) -> None:
    """Replaces the map. Refuses if a troop or figure could not stay where it is."""
    field.check()
    figures = scene.battle.figures.values()
    stranded = [(figure.name, "off_map") for figure in figures if figure.square not in field]
    for troop in scene.battle.on_field:
        try:
            check_formation(field, troop.formation, troop.name)
        except Illegal as refusal:
            stranded.append((troop.name, refusal.code))
    if stranded:
        names = ", ".join(name for name, _ in stranded[:8])
        names += f" and {len(stranded) - 8} more" if stranded[8:] else ""
        causes = ", or ".join(dict.fromkeys(CAUSES[code] for _, code in stranded))
        raise Illegal("strands", f"That would strand {names}: {causes}. Move them first.")
    scene.change(field=field)
    scene.tell(MapChanged(deed=deed))


CAUSES = {
    "off_map": "they would be off the map",
    "impassable": "nobody can stand on that ground",
    "split": "a wall would run through them",
}
