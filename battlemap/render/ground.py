"""The shapes of a field's terrain and walls."""

from typing import NamedTuple

from battlemap.render.outline import borders, outline
from rules.grid.field import Field, TerrainKind
from rules.grid.squares import Square

# Shallows are drawn under the deep water too, so that a river has one pair of banks.
LAYERS: dict[TerrainKind, tuple[TerrainKind, ...]] = {
    "rough": ("rough",),
    "shallows": ("shallows", "water"),
    "water": ("water",),
    "forest": ("forest",),
    "rock": ("rock",),
}


class GroundShapes(NamedTuple):
    patches: list[tuple[str, str]]
    walls: str
    objects: str
    closed_doors: str
    open_doors: str


def ground_shapes(field: Field) -> GroundShapes:
    patches = []
    for kind, kinds in LAYERS.items():
        if field.terrain.get(kind):
            squares = {square for part in kinds for square in field.terrain.get(part, ())}
            patches.append((str(kind), outline(_bled(field, squares), radius=34)))
    return GroundShapes(
        patches,
        walls=borders(field.walls),
        objects=borders(field.objects if field.objects_block else ()),
        closed_doors=borders(door.between for door in field.doors if not door.open),
        open_doors=borders(door.between for door in field.doors if door.open),
    )


def _bled(field: Field, squares: set[Square]) -> set[Square]:
    """Carried past the map's edge, where it is clipped, so a river runs off instead of ending."""
    past_x, past_y = {0: -1, field.width - 1: field.width}, {0: -1, field.height - 1: field.height}
    wider = squares | {(past_x[x], y) for x, y in squares if x in past_x}
    return wider | {(x, past_y[y]) for x, y in wider if y in past_y}
