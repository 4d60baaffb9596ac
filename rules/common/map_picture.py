"""Sets the map's picture and aligns it with the grid."""

import math
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.map_edits import MapCommand, set_field
from rules.core.scene import AnyScene
from rules.errors import Illegal, Malformed
from rules.grid.doors import Door
from rules.grid.field import MAX_SIDE, MIN_SIDE, Backdrop, Digest, Field, Percent, Pixels, Theme
from rules.grid.squares import Edge
from rules.wording import counted

OVERHANG = 0.15
"""A picture may overhang the map by this part of a square without adding a row or column."""

Extent = Annotated[float, Meta(ge=0.01, le=1e9)]
Offset = Annotated[float, Meta(ge=-1e9, le=1e9)]


class _FromMapFile(MapCommand, frozen=True, kw_only=True):
    walls: tuple[Edge, ...] | None = None
    """If given, these replace every wall, door and object."""
    doors: tuple[Door, ...] = ()
    objects: tuple[Edge, ...] = ()
    windows: tuple[tuple[Edge, ...], ...] = ()

    def _with_walls(self, field: Field) -> Field:
        if self.walls is None:
            return field
        return replace(
            field.without_walls(),
            walls=self.walls,
            doors=self.doors,
            objects=self.objects,
            # Some exporters put all their walls among the objects.
            objects_block=not self.walls,
            low_walls=tuple(edge for window in self.windows for edge in window),
            window_marks=self.windows,
        )

    def _walls_in_words(self) -> str:
        windows = f", with {counted(len(self.windows), 'window')}" if self.windows else ""
        return f"size, walls and doors{windows}"


class SetPicture(_FromMapFile, frozen=True, kw_only=True, tag="set_picture"):
    """Sets a stored picture. Without `squares`, the picture is fitted into the current map.

    A picture of the same size as the last keeps its alignment, as it is probably the same map.
    """

    image: Digest
    pixels: Pixels
    squares: tuple[Extent, Extent] | None = None
    """The columns and rows that the picture covers, if known. They set the map's size."""

    def perform(self, scene: AnyScene) -> None:
        field, (across, down) = scene.battle.field, self.pixels
        x = y = 0.0
        if self.squares:
            field, (width, height) = field.resized(*size_covering(*self.squares)), self.squares
        elif (last := field.backdrop) and last.pixels == self.pixels:
            x, y, width, height = last.x, last.y, last.width, last.height
        else:
            scale = min(field.width / across, field.height / down)
            width, height = across * scale, down * scale
        rest = "" if self.walls is None else f", {self._walls_in_words()}"
        backdrop = Backdrop(self.image, self.pixels, x, y, width, height)
        field = replace(self._with_walls(field), backdrop=backdrop)
        set_field(scene, field, f"set the map's picture{rest}")


class SetWalls(_FromMapFile, frozen=True, kw_only=True, tag="set_walls"):
    """Loads a map file that has no picture. The current picture is refitted if its shape fits."""

    squares: tuple[Extent, Extent]

    def perform(self, scene: AnyScene) -> None:
        field = self._with_walls(scene.battle.field.resized(*size_covering(*self.squares)))
        if (last := field.backdrop) and is_same_shape(last.pixels, self.squares):
            field = replace(field, backdrop=Backdrop(last.image, last.pixels, 0, 0, *self.squares))
        set_field(scene, field, f"set the map's {self._walls_in_words()}")


class AlignPicture(MapCommand, frozen=True, kw_only=True, tag="align_picture"):
    """Aligns the picture by its number of columns, or by a square's size and margins in pixels."""

    columns: Extent | None = None
    square: Extent | None = None
    left: Offset | None = None
    top: Offset | None = None
    """A margin that is not given stays as it is."""

    def perform(self, scene: AnyScene) -> None:
        field = scene.battle.field
        if (backdrop := field.backdrop) is None:
            raise Illegal("no_picture", "The map has no picture to align.")
        across, down = backdrop.pixels
        if (square := across / self.columns if self.columns else self.square) is None:
            raise Malformed("invalid", "Give the picture's number of columns, or a square's size.")
        # The page rounds the columns to two decimals. If they come back unedited, keep the scale.
        if self.columns and self.columns % 1 and self.columns == round(backdrop.width, 2):
            square = backdrop.square
        left, top = backdrop.margins
        margins = (left if self.left is None else self.left, top if self.top is None else self.top)
        width, height = across / square, down / square
        # The map starts at the first grid line, unless most of a square lies before it.
        x, y = (OVERHANG - (offset / square + OVERHANG) % 1 for offset in margins)
        # Less than half a square at the far edges is margin.
        field = field.resized(*size_covering(round(x + width), round(y + height)))
        aligned = replace(backdrop, x=x, y=y, width=width, height=height)
        set_field(scene, replace(field, backdrop=aligned), "aligned the map's picture")


class StyleMap(MapCommand, frozen=True, kw_only=True, tag="style_map"):
    grid: Percent | None = None
    objects_block: bool | None = None
    remove_picture: bool = False
    theme: Theme | None = None
    mark_terrain: bool | None = None

    def perform(self, scene: AnyScene) -> None:
        field, changes = scene.battle.field, []
        if self.grid is not None:
            field = replace(field, grid=self.grid)
            changes.append(f"set the grid lines to {self.grid}%")
        if self.objects_block is not None:
            field = replace(field, objects_block=self.objects_block)
            changes.append(
                f"made objects {'count' if self.objects_block else 'not count'} as walls"
            )
        if self.theme is not None:
            field = replace(field, theme=self.theme)
            changes.append(f"set the map's theme to {self.theme}")
        if self.mark_terrain is not None:
            field = replace(field, mark_terrain=self.mark_terrain)
            changes.append(f"{'showed' if self.mark_terrain else 'hid'} terrain over the picture")
        if self.remove_picture:
            field = replace(field, backdrop=None)
            changes.append("removed the map's picture")
        set_field(scene, field, " and ".join(changes) or "left the map as it was")


def is_same_shape(pixels: Pixels, squares: tuple[float, float]) -> bool:
    (width, height), (columns, rows) = pixels, squares
    return abs(columns * height - rows * width) < 0.005 * width * rows


def size_covering(width: float, height: float) -> tuple[int, int]:
    """The smallest allowed map size that holds a picture of this many squares."""
    columns, rows = (math.ceil(min(extent, 1e9) - OVERHANG) for extent in (width, height))
    if not (1 <= columns <= MAX_SIDE and 1 <= rows <= MAX_SIDE):
        limit = f"a map is {MIN_SIDE} to {MAX_SIDE} squares a side"
        raise Malformed("wrong_map_size", f"That makes {columns} × {rows} squares, but {limit}.")
    return max(columns, MIN_SIDE), max(rows, MIN_SIDE)
