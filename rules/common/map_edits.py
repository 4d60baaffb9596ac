"""The GM changes the ground: terrain, heights, walls, doors, place names and the map's size."""

from collections.abc import Iterable
from typing import Annotated, Literal, cast

from msgspec import Meta
from msgspec.structs import replace

from rules.core.battle import AnyBattle
from rules.core.events import Event
from rules.core.scene import AnyScene, Command
from rules.core.unit import Unit
from rules.errors import Illegal, Malformed
from rules.grid.doors import Door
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
from rules.grid.generation.ground import generated
from rules.grid.generation.kinds import FieldKind
from rules.grid.squares import Edge, Square, edge_between
from rules.parsing import OptionalText

MAX_EDGES = 2 * MAX_SIDE * MAX_SIDE
SEED_DIGITS = 6
WHY_STRANDED = {
    "off_map": "they would be off the map",
    "impassable": "nobody can stand on that ground",
    "split": "a wall would run through them",
}


class MapChanged(Event, frozen=True, kw_only=True, tag="map_changed"):
    wording = "The GM {deed}"
    deed: str
    """What the GM did, in words. It has nothing to do with a character's deeds."""


class MapCommand(Command, frozen=True, kw_only=True):
    gm_only = "change the map"


class Paint(MapCommand, frozen=True, kw_only=True, tag="paint"):
    terrain: TerrainKind | Literal["open"] | None = None
    height: Annotated[int, Meta(ge=0, le=MAX_HEIGHT)] | None = None
    squares: Annotated[tuple[Square, ...], Meta(min_length=1, max_length=MAX_EDGES)]

    def perform(self, scene: AnyScene) -> None:
        field, squares, changes = scene.battle.field, set(self.squares), []
        if self.terrain is not None:
            kind = None if self.terrain == "open" else self.terrain
            field = replace(field, terrain=_painted(field.terrain, kind, squares))
            changes.append(f"painted {kind}" if kind else "erased terrain")
        if self.height is not None:
            key = cast(HeightKey, str(self.height)) if self.height else None
            field = replace(field, heights=_painted(field.heights, key, squares))
            changes.append(f"set ground to height {key}" if key else "levelled ground")
        if not changes:
            raise Malformed("invalid", "Give a “terrain” to paint, a “height”, or both.")
        set_field(scene, field, " and ".join(changes))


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
        words = (
            "a window an open door" if len(windows) == 1 else f"{len(windows)} windows open doors"
        )
        set_field(scene, _with_doors(field, windows, is_open=True), f"made {words}")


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
        words = f"labelled “{text}”" if text else "removed a label"
        set_field(scene, replace(field, labels=tuple(labels)), words)


class ResizeMap(MapCommand, frozen=True, kw_only=True, tag="resize_map"):
    width: Length
    height: Length

    def perform(self, scene: AnyScene) -> None:
        field = scene.battle.field.resized(self.width, self.height)
        set_field(scene, field, f"made the map {self.width} × {self.height}")


class Generate(MapCommand, frozen=True, kw_only=True, tag="generate"):
    """Replaces the ground with one that is made up from a seed."""

    kind: FieldKind
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] | None = None
    """If it is not given, it is rolled."""

    def perform(self, scene: AnyScene) -> None:
        battle, seed = scene.battle, self.seed
        if seed is None:
            seed = int("".join(str(face % 10) for face in scene.dice.roll(None, SEED_DIGITS)))
        troops = [troop.formation for troop in battle.on_field]
        figures = [frozenset([figure.square]) for figure in battle.figures.values()]
        field = generated(battle.field, self.kind, seed, troops + figures)
        set_field(scene, field, f"generated the ground: {self.kind}, seed {seed}")


def set_field(scene: AnyScene, field: Field, words: str) -> None:
    """Replaces the map. Refuses if a troop or figure could not stay where it is."""
    field.check()
    figures = scene.battle.figures.values()
    stranded = [(figure.name, "off_map") for figure in figures if figure.square not in field]
    for troop in _perhaps_stranded(scene.battle, field):
        try:
            check_formation(field, troop.formation, troop.name)
        except Illegal as refusal:
            stranded.append((troop.name, refusal.code))
    if stranded:
        names = ", ".join(name for name, _ in stranded[:8])
        names += f" and {len(stranded) - 8} more" if stranded[8:] else ""
        causes = ", or ".join(dict.fromkeys(WHY_STRANDED[code] for _, code in stranded))
        raise Illegal("strands", f"That would strand {names}: {causes}. Move them first.")
    scene.change(field=field)
    scene.tell(MapChanged(deed=words))


def _perhaps_stranded(battle: AnyBattle, field: Field) -> list[Unit]:
    old = battle.field
    if field.width < old.width or field.height < old.height:
        return battle.on_field
    closed = (field.impassable - old.impassable).union(*(field.barriers - old.barriers))
    return [troop for troop in battle.on_field if not closed.isdisjoint(troop.squares)]
