"""Ready-made formations."""

from itertools import product

import pytest

from rules.grid import shapes
from rules.grid.field import Field
from rules.grid.formation import is_connected
from rules.grid.squares import Box, neighbours, shifted
from tests.rules.boards import marked

OPEN = Field(200, 200)


def at_origin(shape):
    box = Box.around(shape)
    return shifted(shape, -box.left, -box.top)


def has_hole(shape):
    box = Box.around(shape)
    around = product(range(box.left - 1, box.right + 2), range(box.top - 1, box.bottom + 2))
    return not is_connected(OPEN, frozenset(around) - shape)


@pytest.mark.parametrize("preset", shapes.PRESETS)
def test_every_preset_is_one_piece_of_the_right_size(preset):
    for size in range(2, 82):
        offered = list(shapes.PRESETS[preset](size))
        assert bool(offered) == (preset != "ring" or size >= 8), size
        for shape in offered:
            assert len(shape) == size, size
            assert is_connected(OPEN, shape), size


def test_every_ring_is_closed_round_a_hole():
    for size in range(8, 82):
        assert all(has_hole(ring) for ring in shapes.rings(size)), size


@pytest.mark.parametrize(
    ("preset", "picture"),
    [
        ("line", "x x x x x"),
        ("column", "x\nx\nx"),
        ("block", "x x x\nx x x\n. x ."),
        ("wedge", ". . x . .\n. x x x .\nx x x x x"),
        ("ring", "x x x\nx . x\nx x x"),
    ],
)
def test_what_each_preset_looks_like(preset, picture):
    drawn = marked(picture, "x")
    assert at_origin(next(shapes.PRESETS[preset](len(drawn)))) == drawn


def test_turning_is_clockwise():
    turned = shapes.turned(marked("x x x\nx . .", "x"), 1)
    assert at_origin(turned) == marked("x x\n. x\n. x", "x")


@pytest.mark.parametrize(
    ("before", "after"), [("x x x\nx . .", "x x x\n. . x"), ("x x x\n. x .", ". x .\nx x x")]
)
def test_flipping_mirrors_whichever_way_shows(before, after):
    assert at_origin(shapes.flipped(marked(before, "x"))) == marked(after, "x")


def test_a_front_rank_runs_edge_to_edge_by_the_shortest_way():
    for end in product(range(-6, 7), repeat=2):
        rank = shapes.front_rank((0, 0), end)
        assert (rank[0], rank[-1], len(rank)) == ((0, 0), end, abs(end[0]) + abs(end[1]) + 1)
        assert all(rank[i] in neighbours(rank[i - 1]) for i in range(1, len(rank)))
