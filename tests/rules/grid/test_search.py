"""The fast path search gives the same answers as a plain one."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from rules.grid import long_moves
from rules.grid.field import Field
from rules.grid.flood import Ground, Obstacle
from rules.grid.long_moves import long_move_cost
from rules.grid.movement import NEAR, move_cost, reach
from rules.grid.shapes import ranks, turned
from rules.grid.squares import Box, shifted
from rules.grid.work import Work
from tests.rules.grid.oracles import PlainMap
from tests.rules.grid.random_ground import random_blob, random_field


def somewhere(rng, field, size, taken, within=None):
    for _ in range(500):
        start = within and (rng.randint(*within[0]), rng.randint(*within[1]))
        if blob := random_blob(rng, field, size, taken, start):
            return blob
    raise AssertionError("The field has no room")


def random_ground(rng, field, troops):
    obstacles, taken = [], frozenset()
    for _ in range(troops):
        squares = somewhere(rng, field, rng.randint(2, 5), taken)
        cost_to_enter = rng.choice([None, 0, 1, 2, 3, 8, 8, 30])
        obstacles.append(Obstacle(squares, Box.around(squares), cost_to_enter))
        taken |= squares
    return Ground(field, obstacles, diagonals=rng.random() < 0.7), taken


@pytest.mark.parametrize("seed", range(10))
def test_move_cost_on_small_crowded_maps(seed):
    rng = Random(seed)
    for _ in range(20):
        field = random_field(rng, rng.randint(8, 13), rng.randint(8, 13), 0.35, 0.1)
        ground, taken = random_ground(rng, field, troops=3)
        size = rng.randint(1, 6)
        old, new = (somewhere(rng, field, size, taken) for _ in range(2))
        assert move_cost(ground, old, new, rng.randint(0, 30)) == PlainMap(*ground).move_cost(
            old, new
        )


@pytest.mark.parametrize("seed", range(24))
def test_move_cost_when_the_way_round_lies_near_or_beyond_the_first_window(seed):
    rng = Random(seed)
    field = random_field(rng, 44, 30, rng.choice([0, 0.2]), rng.choice([0, 0.03]))
    gap = 2 + NEAR + seed % 6
    wall = tuple(((21, y), (22, y)) for y in range(field.height) if not gap <= y <= gap + 1)
    field = replace(field, walls=field.walls + wall)
    ground, taken = random_ground(rng, field, troops=6)
    old = somewhere(rng, field, 2, taken, within=((17, 21), (0, 2)))
    new = somewhere(rng, field, 2, taken, within=((22, 26), (0, 2)))
    assert move_cost(ground, old, new, 200) == PlainMap(*ground).move_cost(old, new)


@pytest.mark.parametrize("quarters", range(4))
@pytest.mark.parametrize("speed", [0, 9, 99])
@pytest.mark.parametrize("diagonals", [True, False])
def test_a_long_way_round_is_taken_as_soon_as_it_beats_the_toll(quarters, speed, diagonals):
    def placed(squares):
        return shifted(turned(squares, quarters), 20, 20)

    for length, saving in product(range(2, NEAR + 5), (-1, 0, 1, 2)):
        line = placed((0, y) for y in range(-20, length))
        round_the_end = 2 * length + (0 if diagonals else 2)
        troop = Obstacle(line, Box.around(line), cost_to_enter=round_the_end + saving - 1)
        ground = Ground(Field(41, 41), [troop], diagonals)
        cost = move_cost(ground, placed([(-1, 0)]), placed([(1, 0)]), speed)
        assert cost == min(round_the_end, round_the_end + saving), (length, saving)


@pytest.mark.parametrize("seed", range(20))
def test_reach(seed):
    rng = Random(seed)
    field = random_field(rng, rng.randint(10, 40), rng.randint(10, 40), 0.35, 0.1)
    ground, taken = random_ground(rng, field, troops=6)
    start = somewhere(rng, field, rng.randint(1, 8), taken)
    costs = PlainMap(*ground).costs_from(*start)
    for budget in (-1, 0, 1, 2, 5, 9, 16, 40):
        assert reach(ground, start, budget) == {s for s, cost in costs.items() if cost <= budget}


def test_the_longest_march_of_the_largest_troop_is_priced_exactly_when_it_is_in_reach():
    block = ranks(81, 9)
    assert (
        move_cost(Ground(Field(200, 200), diagonals=False), block, shifted(block, 150, 150), 300)
        == 300
    )


def maze(rng, side, pitch):
    """A corridor that winds down or across the map."""
    field = random_field(rng, side, side, rng.choice([0, 0.15]), 0)
    walls = [
        ((x, y), (x, y + 1))
        for turn, y in enumerate(range(pitch, side - 1, pitch))
        for x in (range(3, side) if turn % 2 else range(side - 3))
    ]
    is_across = rng.random() < 0.5
    return replace(
        field, walls=tuple((a[::-1], b[::-1]) if is_across else (a, b) for a, b in walls)
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_window_that_follows_a_long_move_loses_no_path(seed, monkeypatch):
    monkeypatch.setattr(long_moves, "STEPS_IN_A_STAGE", 4)
    monkeypatch.setattr(long_moves, "ALLOWANCES", (seed % 3, *long_moves.ALLOWANCES))
    rng = Random(seed)
    field = maze(rng, 24, rng.randint(3, 8))
    ground, taken = random_ground(rng, field, troops=4)
    for size in (1, 3, 6):
        old, new = (somewhere(rng, field, size, taken) for _ in range(2))
        assert long_move_cost(ground, old, new, 999, Work()) == PlainMap(*ground).move_cost(
            old, new
        )
