import re
from itertools import pairwise, product
from random import Random

import pytest

from battlemap.render.outline import UNIT, borders, outline
from tests.server.render.shapes import random_formation


def loops(path):
    """The corners of each loop; a rounded one is at its curve's control point."""
    for loop in re.findall(r"M([^Z]*)Z", path):
        corners = [
            [int(n) for n in re.findall(r"-?\d+", step)] + [0, 0] for step in loop.split("L")
        ]
        yield [(x + dx, y + dy) for x, y, dx, dy, *_ in corners]


def winding(polygons, x, y):
    return sum(
        (1 if by > ay else -1)
        for corners in polygons
        for (ax, ay), (_, by) in pairwise([*corners, corners[0]])
        if ax > x and min(ay, by) < y < max(ay, by)
    )


@pytest.mark.parametrize("seed", range(4))
def test_an_outline_encloses_exactly_its_squares(seed):
    rng = Random(seed)
    grid = list(product(range(-1, 9), repeat=2))
    for _ in range(25):
        # Scattered, so there are holes, islands and squares that meet only at a corner.
        share = rng.random()
        squares = {square for square in product(range(8), repeat=2) if rng.random() < share}
        polygons = list(
            loops(outline(squares, inset=rng.choice([0, 5]), radius=rng.choice([0, 16])))
        )
        windings = {s: winding(polygons, (s[0] + 0.5) * UNIT, (s[1] + 0.5) * UNIT) for s in grid}
        assert windings == {square: int(square in squares) for square in grid}


def test_an_inset_outline_keeps_that_far_inside_any_formation():
    rng = Random(0)
    for formation in (random_formation(rng) for _ in range(100)):
        for x, y in (corner for loop in loops(outline(formation, inset=5)) for corner in loop):
            near = {((x + dx) // UNIT, (y + dy) // UNIT) for dx, dy in product((-4, 4), repeat=2)}
            further = {
                ((x + dx) // UNIT, (y + dy) // UNIT) for dx, dy in product((-6, 6), repeat=2)
            }
            assert near <= formation
            assert not further <= formation


def test_a_border_is_the_edge_between_two_squares_or_the_corner_where_they_meet():
    assert borders([((1, 1), (2, 1))]) == "M200 100l0 100"
    assert borders([((1, 2), (1, 1))]) == "M100 200l100 0"
    assert borders([((1, 2), (2, 1))]) == "M200 200l0 0"
