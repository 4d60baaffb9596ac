"""Squares and the distances between them."""

from collections.abc import Collection, Iterable
from math import dist
from typing import NamedTuple

Square = tuple[int, int]
Point = tuple[float, float]
"""A place that need not be the middle of a square."""
Formation = frozenset[Square]
Edge = tuple[Square, Square]
"""The border between two neighbouring squares, the lesser square first."""

STRAIGHT: tuple[Square, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))
DIAGONAL: tuple[Square, ...] = ((1, -1), (1, 1), (-1, 1), (-1, -1))


class Box(NamedTuple):
    """A rectangle of squares, with inclusive bounds."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, squares: Iterable[Square]) -> "Box":
        xs, ys = zip(*squares, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    def gap_to(self, other: "Box") -> int:
        """The distance between the nearest squares of two boxes, or 0 if they overlap."""
        # Without `max`, which is slow, as the commander measures to every enemy.
        left, top, right, bottom = self
        far_left, far_top, far_right, far_bottom = other
        dx = far_left - right if far_left > right else left - far_right if left > far_right else 0
        dy = far_top - bottom if far_top > bottom else top - far_bottom if top > far_bottom else 0
        return dx if dx > dy else dy


def edge_between(a: Square, b: Square) -> Edge:
    return (a, b) if a < b else (b, a)


def neighbours(square: Square, steps: Iterable[Square] = STRAIGHT) -> list[Square]:
    x, y = square
    if steps is STRAIGHT:  # Written out, as every search asks for these.
        return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
    return [(x + dx, y + dy) for dx, dy in steps]


def distance(a: Square, b: Square) -> int:
    """The distance in squares. A diagonal step counts as 1."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def centre(squares: Collection[Square]) -> Point:
    return sum(x for x, _ in squares) / len(squares), sum(y for _, y in squares) / len(squares)


def central_square(squares: Collection[Square]) -> Square:
    """The square nearest the centre of the squares."""
    x, y = centre(squares)
    return min(squares, key=lambda square: ((square[0] - x) ** 2 + (square[1] - y) ** 2, square))


def nearest_square(squares: Iterable[Square], point: Point) -> Square:
    return min(squares, key=lambda square: (dist(square, point), square))


def shifted(squares: Iterable[Square], dx: int, dy: int) -> Formation:
    return frozenset((x + dx, y + dy) for x, y in squares)


def shape_of(squares: Collection[Square]) -> tuple[Formation, Square]:
    """The squares moved to the origin, and where their top left was."""
    box = Box.around(squares)
    return shifted(squares, -box.left, -box.top), (box.left, box.top)
