"""A field while it is being generated, and operations on sets of squares."""

import math
from collections.abc import Collection, Iterable
from itertools import product

from rules.grid.doors import Door
from rules.grid.field import TerrainKind
from rules.grid.generation.chance import Chance
from rules.grid.squares import DIAGONAL, STRAIGHT, Edge, Point, Square, edge_between, neighbours

USUAL_AREA = 32 * 22
"""Sizes and counts are written for a field of this many squares, and scaled for others."""
SITES_TRIED = 10


class Draft:
    def __init__(self, width: int, height: int, chance: Chance) -> None:
        self.width, self.height, self.chance = width, height, chance
        self.terrain: dict[Square, TerrainKind] = {}
        self.heights: dict[Square, int] = {}
        self.walls: set[Edge] = set()
        self.low_walls: set[Edge] = set()
        self.doors: list[Door] = []
        self.road_rows: list[int] = []
        """The upper of the main road's two rows, in each column."""
        self.main_road: set[Square] = set()
        """The way from left to right. Nothing is put on it but gates."""
        self.taken: set[Square] = set()
        """The squares that have a feature, or must stay open beside one."""
        self.scale = math.sqrt(min(width / 28, height / 22))
        """How much larger than usual a feature is."""

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def count(self, usual: int) -> int:
        """How many features this field has room for, if a usual field has `usual`."""
        room = self.width * self.height / (USUAL_AREA * self.scale * self.scale)
        return max(1, round(usual * room))

    def is_free(self, squares: Iterable[Square]) -> bool:
        return all(square in self and square not in self.taken for square in squares)

    def paint(self, kind: TerrainKind, squares: Iterable[Square], *, margin: bool = True) -> None:
        """With `margin`, later features keep a square away."""
        painted = {square for square in squares if square in self} - self.main_road
        self.terrain |= dict.fromkeys(painted, kind)
        self.taken |= grown(painted) if margin else painted

    def site(self, radius: float, across: Point = (0, 1), down: Point = (0, 1)) -> Point:
        """The emptiest of a few random places, between those shares of the width and height."""
        reach = math.ceil(radius * 1.3)
        steps = range(-reach, reach + 1, max(1, reach // 3))

        def crowding(place: Point) -> float:
            near = [(round(place[0]) + dx, round(place[1]) + dy) for dx in steps for dy in steps]
            used = sum(square in self.taken or square in self.heights for square in near)
            return used + sum(square not in self for square in near) / 5

        places = [
            (
                self.chance.between(*across) * (self.width - 1),
                self.chance.between(*down) * (self.height - 1),
            )
            for _ in range(SITES_TRIED)
        ]
        return min(places, key=crowding)

    def border(self, squares: Collection[Square]) -> set[Edge]:
        """The edges between these squares and the rest of the field."""
        return {
            edge_between(square, other)
            for square in squares
            for other in neighbours(square)
            if other not in squares and square in self and other in self
        }


def block(left: int, top: int, width: int, height: int) -> set[Square]:
    return set(product(range(left, left + width), range(top, top + height)))


def grown(squares: Collection[Square]) -> set[Square]:
    return {(x + dx, y + dy) for x, y in squares for dx, dy in ((0, 0), *STRAIGHT, *DIAGONAL)}


def shrunk(squares: set[Square]) -> set[Square]:
    return {s for s in squares if squares.issuperset(neighbours(s, STRAIGHT + DIAGONAL))}


def without_slivers(squares: set[Square]) -> set[Square]:
    """Only the parts that are at least two squares thick."""
    blocks = (((x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)) for x, y in squares)
    return {square for four in blocks if squares.issuperset(four) for square in four}


def above(mound: dict[Square, float], level: float) -> set[Square]:
    return {square for square, rise in mound.items() if rise > level}
