"""Heights: what a troop stands on, and what can be seen from there."""

from itertools import product
from random import Random

import pytest

from rules.grid import viewshed
from rules.grid.field import Field
from rules.grid.sight import can_see
from rules.grid.squares import Box, distance
from rules.grid.viewshed import visible_from, visible_from_any
from tests.rules.grid.oracles import PlainMap
from tests.rules.grid.random_ground import random_field, with_hills

KINDS = {"^": "forest", "B": "building", "#": "rock", "c": "crops"}


def row(picture):
    """Each square is a height, then perhaps a terrain, then `|` for a wall after it."""
    cells, terrain, heights = picture.split(), {}, {}
    for x, cell in enumerate(cells):
        if cell[0] != "0":
            heights[cell[0]] = (*heights.get(cell[0], ()), (x, 0))
        if kind := KINDS.get(cell[1:2]):
            terrain[kind] = (*terrain.get(kind, ()), (x, 0))
    walls = tuple(((x, 0), (x + 1, 0)) for x, cell in enumerate(cells) if "|" in cell)
    return Field(9, 5, terrain, walls, heights=heights), [(x, 0) for x in range(len(cells))]


@pytest.mark.parametrize(
    ("picture", "is_seen"),
    [
        ("0 0 1 0 0", False),
        ("1 0 0^ 0 0", True),
        ("1 0 0 0^ 0", False),
        ("1 0 2 0 1", False),
        ("1 1 1 0 0 0", True),
        ("1 1 1 0", False),
        ("1 0", True),
        ("1 1^ 0 0", False),
        ("0 0B 0", False),
        ("1 0B 0 0", True),
        ("0 0c 0", True),
        ("3 0# 0 3", False),
        ("1| 0 0", True),
        ("1| 1 0 0", False),
        ("1 0| 0", False),
        ("1| 0", False),
    ],
)
def test_sight_along_a_row(picture, is_seen):
    field, (a, *_, b) = row(picture)
    assert can_see(field, a, b) == can_see(field, b, a) == is_seen


@pytest.mark.parametrize(
    ("picture", "height", "ground"),
    [("2^ 0", 0, None), ("3^ 1^ 0", 1, "forest"), ("3 3c 2c 0^", 2, None), ("2c", 2, "crops")],
)
def test_height_and_ground_need_more_than_half_of_the_squares(picture, height, ground):
    field, squares = row(picture)
    assert (field.height_of(squares), field.ground_of(squares)) == (height, ground)


@pytest.mark.parametrize("seed", range(8))
def test_sight_over_hills_agrees_with_exact_geometry_in_both_directions(seed):
    rng = Random(seed)
    field = with_hills(rng, random_field(rng, 9, 9, 0.3, 0.08), 9)
    plain, squares = PlainMap(field), list(product(range(9), repeat=2))
    pairs = [(rng.choice(squares), rng.choice(squares)) for _ in range(150)]
    pairs += [((x, y), (x + 2, y + 2)) for x, y in product(range(7), repeat=2)]
    for a, b in pairs:
        assert can_see(field, a, b) == can_see(field, b, a) == plain.can_see(a, b), (a, b)


@pytest.mark.parametrize("seed", range(24))
def test_everything_in_sight_is_what_single_lines_say(seed):
    rng = Random(seed)
    width, height = rng.randint(5, 30), rng.randint(5, 30)
    field = random_field(rng, width, height, rng.choice([0, 0.1, 0.4]), rng.choice([0, 0.03, 0.2]))
    field = with_hills(rng, field, rng.choice([0, 4, 20]))
    squares = list(product(range(width), range(height)))
    for _ in range(8):
        ours, reach = rng.sample(squares, rng.choice([1, 1, 3])), rng.choice([0, 1, 6, 999, 999])
        lines = (line for line in product(ours, squares) if distance(*line) <= reach)
        expected = {b for a, b in lines if can_see(field, a, b)}
        assert set(visible_from(field, ours, reach)) == expected, (ours, reach)
        box = Box.around(rng.sample(squares, 2))
        inside = {square for square in expected if not box.gap_to(Box.around([square]))}
        assert set(visible_from(field, ours, reach, inside=box)) == inside, (ours, reach, box)


@pytest.mark.parametrize("seed", range(16))
def test_an_army_on_the_move_sees_what_its_troops_see_one_by_one(seed, monkeypatch):
    monkeypatch.setattr(viewshed, "MOST_ROWS_SWEPT", 0)
    rng = Random(seed)
    width, height = rng.randint(5, 44), rng.randint(5, 44)
    field = random_field(rng, width, height, rng.choice([0, 0.2, 0.5]), rng.choice([0, 0.03, 0.2]))
    field = with_hills(rng, field, rng.choice([0, 4, 30]))
    squares, reaches = list(product(range(width), range(height))), rng.sample([1, 6, 13, None], 2)

    def troop():
        return frozenset(rng.sample(squares, rng.randint(1, 4))), rng.choice(reaches)

    armies = [[troop() for _ in range(size)] for size in (2, 25)]
    for army in 5 * armies:
        expected = {square for viewpoint in army for square in visible_from(field, *viewpoint)}
        assert set(visible_from_any(field, tuple(army))) == expected
        army[rng.randrange(len(army))] = troop()
