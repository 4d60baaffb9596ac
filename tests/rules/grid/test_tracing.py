"""Drawn lines as walls."""

import math
from random import Random

import pytest

from rules.grid.squares import edge_between, neighbours
from rules.grid.tracing import edges_crossed


def reached(walls, start, size=12):
    found = [start]
    for square in found:
        near = [s for s in neighbours(square) if min(s) >= 0 and max(s) < size]
        found += [s for s in near if s not in found and edge_between(square, s) not in walls]
    return set(found)


def ring(seed):
    rng = Random(seed)
    spokes = [(n * math.pi / 10, rng.uniform(2.5, 4.5)) for n in range(20)]
    points = [(6 + r * math.cos(angle), 6 + r * math.sin(angle)) for angle, r in spokes]
    return [(round(x * 2) / 2, round(y * 2) / 2) for x, y in points] if seed % 2 else points


THROUGH_CENTRES = [
    [(2.5, 2.5), (9.5, 2.5), (9.5, 9.5), (2.5, 9.5)],
    [(6.5, 2.5), (10.5, 6.5), (6.5, 10.5), (2.5, 6.5)],
]


@pytest.mark.parametrize("corners", [*THROUGH_CENTRES, *map(ring, range(10))])
def test_a_closed_line_leaves_no_gap(corners):
    segments = zip(corners, [*corners[1:], corners[0]], strict=True)
    inside = reached(edges_crossed(segments, 12, 12), (6, 6))
    assert (5, 5) in inside
    assert (0, 0) not in inside


def test_a_line_off_the_grid_parts_the_squares_whose_centres_it_passes_between():
    lines = [[(2.8, 0.4), (2.8, 1.4)], [(4, 4), (4, 4)], [(0, 0), (0, 9)]]
    assert edges_crossed(lines, 9, 9) == {((2, 0), (3, 0))}
