"""Lines of sight, from `x` to `y`."""

from itertools import product
from random import Random

import pytest

from rules import read_battle
from rules.grid.field import Field
from rules.grid.sight import can_see, gap
from rules.grid.squares import distance
from tests.rules.boards import battle_file, marked
from tests.rules.grid.oracles import PlainMap
from tests.rules.grid.random_ground import random_blob, random_field


def sees(picture, **changes):
    (start,), (end,) = marked(picture, "x"), marked(picture, "y")
    return can_see(read_battle(battle_file(picture, **changes)).field, start, end)


@pytest.mark.parametrize("between", [".", ":", ",", "~"])
def test_low_ground_and_water_do_not_block_sight(between):
    assert sees(f"x . {between} . y")


@pytest.mark.parametrize("picture", ["x . ^ . y", "x . # . y", "x . .|. y", "x|y", "x\n-\ny"])
def test_forest_rock_and_walls_block_sight(picture):
    assert not sees(picture)


def test_a_door_blocks_sight_only_while_it_is_closed():
    door = {"between": [[1, 0], [2, 0]]}
    assert not sees("x . . y", doors=[door])
    assert sees("x . . y", doors=[door | {"open": True}])


def test_the_edge_of_a_forest_sees_and_is_seen():
    assert sees("x . . y", terrain={"forest": [[0, 0], [3, 0]]})


def test_a_line_through_a_corner_needs_one_way_round_it():
    assert sees("x ^\n. y")
    assert sees("x|.\n. y")
    assert not sees("x ^\n# y")
    assert not sees("x|.\n^ y")
    assert not sees("x|.\n.|y")


def test_clipping_a_forest_square_is_enough_to_block():
    assert not sees("""
        x . ^ . .
        . . . . y
    """)


@pytest.mark.parametrize("seed", range(8))
def test_sight_agrees_with_exact_geometry_in_both_directions(seed):
    rng = Random(seed)
    field = random_field(rng, 9, 9, 0.3, 0.08)
    plain, squares = PlainMap(field), list(product(range(9), repeat=2))
    pairs = [(rng.choice(squares), rng.choice(squares)) for _ in range(150)]
    pairs += [((x, y), (x + 1, y + 1)) for x, y in product(range(8), repeat=2)]
    for a, b in pairs:
        assert can_see(field, a, b) == can_see(field, b, a) == plain.can_see(a, b), (a, b)


def test_the_gap_between_large_formations_is_that_of_their_nearest_squares():
    rng, field = Random(1), Field(30, 30)
    for _ in range(100):
        ours, theirs = (random_blob(rng, field, rng.randint(8, 30), frozenset()) for _ in range(2))
        assert gap(ours, theirs) == min(distance(a, b) for a, b in product(ours, theirs))
