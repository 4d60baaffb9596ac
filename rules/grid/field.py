"""The ground that a battle is fought on: its size, terrain, heights, walls and doors."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, astuple, replace

from rules.errors import Malformed
from rules.grid.doors import Door, Doorway, doorways_of
from rules.grid.squares import Edge, Square, edge_between
from rules.parsing import Name

MIN_SIDE, MAX_SIDE = 5, 200
Length = Annotated[int, Meta(ge=MIN_SIDE, le=MAX_SIDE)]
MAX_LABELS = 500
Percent = Annotated[int, Meta(ge=0, le=100)]
Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Pixels = tuple[Annotated[int, Meta(ge=1, le=10**9)], Annotated[int, Meta(ge=1, le=10**9)]]
TerrainKind = Literal[
    "rough", "shallows", "forest", "water", "rock", "road", "bridge", "crops", "building"
]
Theme = Literal["summer", "autumn", "winter", "desert", "night", "parchment"]
MAX_HEIGHT = 3
HeightKey = Literal["1", "2", "3"]
"""A height above level ground, as the name of a JSON field."""
K = TypeVar("K")
Layers = dict[K, tuple[Square, ...]]
"""Squares by their terrain, or by their height."""


class Terrain(NamedTuple):
    cost: int | None
    """The cost to enter one square, or None if the terrain is impassable."""
    rise: int = 0
    """How far it stands above its square's height, for lines of sight."""


TERRAIN: dict[TerrainKind, Terrain] = {
    "rough": Terrain(2),
    "shallows": Terrain(2),
    "forest": Terrain(2, rise=1),
    "water": Terrain(None),
    "rock": Terrain(None, rise=MAX_HEIGHT + 1),
    "road": Terrain(1),
    "bridge": Terrain(1),
    "crops": Terrain(1),
    "building": Terrain(None, rise=1),
}


class Place(Struct, frozen=True):
    square: Square
    text: Name


class Backdrop(Struct, frozen=True):
    """A picture under the grid. Its position and size are in squares, and may be fractions."""

    image: Digest
    pixels: Pixels
    """The uploaded picture's size, after rotation and before any scaling down."""
    x: Annotated[float, Meta(ge=-1, le=1)]
    y: Annotated[float, Meta(ge=-1, le=1)]
    width: Annotated[float, Meta(gt=0, le=2 * MAX_SIDE)]
    height: Annotated[float, Meta(gt=0, le=2 * MAX_SIDE)]

    @property
    def square(self) -> float:
        """The side of one square, in the picture's pixels."""
        return self.pixels[0] / self.width

    @property
    def margins(self) -> tuple[float, float]:
        """The offsets of the map's first grid lines, in the picture's pixels."""
        return 0 - self.x * self.square, 0 - self.y * self.square


class Features(Struct, frozen=True):
    """What the GM has drawn on some part of the ground."""

    terrain: dict[TerrainKind, tuple[Square, ...]] = {}
    walls: tuple[Edge, ...] = ()
    doors: tuple[Door, ...] = ()
    objects: tuple[Edge, ...] = ()
    labels: tuple[Place, ...] = ()
    low_walls: tuple[Edge, ...] = ()
    heights: dict[HeightKey, tuple[Square, ...]] = {}

    def __bool__(self) -> bool:
        return any(astuple(self))

    def where(self, holds: Callable[[Iterable[Square]], bool]) -> "Features":
        return Features(
            terrain=keeping(self.terrain, lambda square: holds([square])),
            heights=keeping(self.heights, lambda square: holds([square])),
            walls=tuple(filter(holds, self.walls)),
            doors=tuple(door for door in self.doors if holds(door.between)),
            objects=tuple(filter(holds, self.objects)),
            labels=tuple(label for label in self.labels if holds([label.square])),
            low_walls=tuple(filter(holds, self.low_walls)),
        )


def keeping(layers: Layers[K], is_kept: Callable[[Square], bool]) -> Layers[K]:
    return {key: left for key, old in layers.items() if (left := tuple(filter(is_kept, old)))}


def joined(first: Layers[K], second: Layers[K]) -> Layers[K]:
    return {key: first.get(key, ()) + second.get(key, ()) for key in first | second}


class RowMasks(NamedTuple):
    """The field as one integer a row and one bit a square, for the path search."""

    slow: list[int]
    impassable: list[int]
    walled_east: list[int]
    walled_south: list[int]


class Field(Struct, frozen=True, dict=True):
    width: Length
    height: Length
    terrain: dict[TerrainKind, tuple[Square, ...]] = {}
    walls: tuple[Edge, ...] = ()
    doors: tuple[Door, ...] = ()
    objects: tuple[Edge, ...] = ()
    """The outlines of furniture and the like, from a map file."""
    objects_block: bool = False
    labels: Annotated[tuple[Place, ...], Meta(max_length=MAX_LABELS)] = ()
    backdrop: Backdrop | None = None
    grid: Percent = 50
    """How strongly the grid lines are drawn."""
    outside: Features = field(default_factory=Features)
    """Features cut off when the map shrank. They have no effect until the map grows again."""
    low_walls: tuple[Edge, ...] = ()
    """Parapets, windows and fences, which stop movement and contact but not sight."""
    window_marks: tuple[tuple[Edge, ...], ...] = ()
    """The edges of each window in the last map file, kept because some may be meant as doors."""
    heights: dict[HeightKey, tuple[Square, ...]] = {}
    theme: Theme = "summer"
    mark_terrain: bool = True
    """Whether terrain and hills are marked over a picture."""

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    @cached_property
    def kinds(self) -> dict[Square, TerrainKind]:
        return {square: kind for kind, squares in self.terrain.items() for square in squares}

    @cached_property
    def impassable(self) -> frozenset[Square]:
        return frozenset(s for s, kind in self.kinds.items() if TERRAIN[kind].cost is None)

    @cached_property
    def raised(self) -> dict[Square, int]:
        """The height of each square that is above level ground."""
        return {square: int(key) for key, squares in self.heights.items() for square in squares}

    def height_of(self, squares: Collection[Square]) -> int:
        """The greatest height that more than half of the squares reach."""
        if not (raised := self.raised) or not squares:
            return 0
        return sorted(raised.get(square, 0) for square in squares)[(len(squares) - 1) // 2]

    def ground_of(self, squares: Collection[Square]) -> TerrainKind | None:
        """The terrain under more than half of the squares, if there is one."""
        counts = Counter(map(self.kinds.get, squares))
        return next((kind for kind, count in counts.items() if 2 * count > len(squares)), None)

    @cached_property
    def barriers(self) -> frozenset[Edge]:
        return frozenset(edge_between(*edge) for edge in self.blocking)

    @cached_property
    def tops(self) -> dict[Square, int]:
        """How high each square stands, with what is on it. A line of sight below that is cut."""
        raised, kinds = self.raised, self.kinds.items()
        rising = ((square, rise) for square, kind in kinds if (rise := TERRAIN[kind].rise))
        return raised | {square: raised.get(square, 0) + rise for square, rise in rising}

    @cached_property
    def wall_tops(self) -> dict[Edge, int]:
        """The same for each edge that blocks sight."""
        height = self.raised.get
        walls = self.blocking_sight
        return {edge_between(a, b): 1 + min(height(a, 0), height(b, 0)) for a, b in walls}

    @property
    def blocking(self) -> tuple[Edge, ...]:
        """Every edge that stops steps and contact."""
        return (*self.blocking_sight, *self.low_walls)

    @property
    def blocking_sight(self) -> tuple[Edge, ...]:
        """Every wall and closed door, and the objects if they count as walls."""
        closed = [door.between for door in self.doors if not door.open]
        return (*self.walls, *closed, *(self.objects if self.objects_block else ()))

    @cached_property
    def solid_features(self) -> "Field":
        """Level ground with only what stops a burst: walls, closed doors, buildings and rock."""
        kinds: tuple[TerrainKind, ...] = ("building", "rock")
        solid = {kind: self.terrain[kind] for kind in kinds if kind in self.terrain}
        return Field(self.width, self.height, terrain=solid, walls=self.blocking_sight)

    @cached_property
    def doorways(self) -> list[Doorway]:
        return doorways_of(self.doors)

    @cached_property
    def gates(self) -> list[Doorway]:
        return [doorway for doorway in self.doorways if doorway.is_gate]

    @cached_property
    def plain_doors(self) -> tuple[Door, ...]:
        """The sections of every door that is not a gate."""
        gates = {gate.key for gate in self.gates}
        return tuple(door for door in self.doors if door.doorway not in gates)

    def with_doorway(self, new: Doorway) -> "Field":
        """Changes every section of one door, including those in `outside`."""

        def changed(doors: tuple[Door, ...]) -> tuple[Door, ...]:
            return tuple(
                replace(door, open=new.open, health=new.health, side=new.side)
                if door.doorway == new.key
                else door
                for door in doors
            )

        outside = replace(self.outside, doors=changed(self.outside.doors))
        return replace(self, doors=changed(self.doors), outside=outside)

    @property
    def windows(self) -> list[list[Edge]]:
        """The map file's windows that the GM has not erased or built over."""
        low = set(self.low_walls)
        return [left for edges in self.window_marks if (left := [e for e in edges if e in low])]

    @cached_property
    def row_masks(self) -> RowMasks:
        masks = RowMasks(*([0] * self.height for _ in RowMasks._fields))
        for (x, y), kind in self.kinds.items():
            if (cost := TERRAIN[kind].cost) != 1:
                (masks.impassable if cost is None else masks.slow)[y] |= 1 << x
        for (x, y), (_, other_y) in self.barriers:
            (masks.walled_east if y == other_y else masks.walled_south)[y] |= 1 << x
        return masks

    @cached_property
    def contacts(self) -> dict[object, tuple[tuple[Square, Square], ...]]:
        """The cache of `contact_between`."""
        return {}

    @cached_property
    def viewsheds(self) -> dict[object, Any]:
        """The cache of `visible_from`."""
        return {}

    @cached_property
    def drawings(self) -> dict[str, Any]:
        """The cache of whatever draws the field."""
        return {}

    def is_walled(self, a: Square, b: Square) -> bool:
        return edge_between(a, b) in self.barriers

    def is_walled_via(self, a: Square, corner: Square, b: Square) -> bool:
        """Whether a wall lies on either leg of the way from `a` round a corner to `b`."""
        return self.is_walled(a, corner) or self.is_walled(corner, b)

    def without_walls(self) -> "Field":
        """A copy with no walls, doors or objects, including those in `outside`."""
        outside = replace(self.outside, walls=(), doors=(), objects=(), low_walls=())
        return replace(
            self, walls=(), doors=(), objects=(), low_walls=(), window_marks=(), outside=outside
        )

    def resized(self, width: int, height: int) -> "Field":
        """Features that no longer fit move to `outside`, and those that fit again come back."""
        frame, outside = Field(width, height), self.outside

        def fits(squares: Iterable[Square]) -> bool:
            return all(square in frame for square in squares)

        everything = Features(
            terrain=joined(self.terrain, outside.terrain),
            heights=joined(self.heights, outside.heights),
            walls=self.walls + outside.walls,
            doors=self.doors + outside.doors,
            objects=self.objects + outside.objects,
            labels=self.labels + outside.labels,
            low_walls=self.low_walls + outside.low_walls,
        )
        inside, outside = everything.where(fits), everything.where(lambda s: not fits(s))
        return replace(self, width=width, height=height, outside=outside, **asdict(inside))

    def check(self) -> None:
        """Refuses terrain, heights, walls and doors that cannot lie on this map."""
        for kind, squares in self._if_in_doubt(self.terrain, self.kinds).items():
            for square in squares:
                self._check_on_map(square, kind)
                if (other := self.kinds[square]) != kind:
                    raise Malformed("invalid", f"Square {list(square)} is {kind} and {other}.")
        for key, squares in self._if_in_doubt(self.heights, self.raised).items():
            for square in squares:
                self._check_on_map(square, "high ground")
                if (height := self.raised[square]) != int(key):
                    message = f"Square {list(square)} is at height {key} and at height {height}."
                    raise Malformed("invalid", message)
        for label in self.labels:
            self._check_on_map(label.square, "label")
        doorways = (edge for doorway in self.doorways for edge in doorway.edges)
        width, height = self.width, self.height
        for a, b in (*self.walls, *self.low_walls, *self.objects, *doorways):
            (x, y), (other_x, other_y) = a, b
            is_a_step = abs(x - other_x) + abs(y - other_y) == 1
            if not (0 < x < width - 1 and 0 < y < height - 1 and is_a_step):
                self._check_on_map(a, "wall")
                self._check_on_map(b, "wall")
            if not is_a_step:
                raise Malformed(
                    "invalid",
                    f"A wall parts two squares that share an edge; {list(a)} and {list(b)} do not.",
                )

    def _if_in_doubt(self, layers: Layers[K], squares: Collection[Square]) -> Layers[K]:
        """None of the layers, if their squares are all different and all on the map."""
        width, height = self.width, self.height
        on_map = [x for x, y in squares if 0 <= x < width and 0 <= y < height]
        return {} if len(on_map) == sum(map(len, layers.values())) else layers

    def _check_on_map(self, square: Square, what: str) -> None:
        if square not in self:
            raise Malformed(
                "invalid",
                f"The {what} at {list(square)} is off the {self.width} × {self.height} map.",
            )
