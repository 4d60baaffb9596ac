"""The squares of a burst, cone or line."""

from itertools import product

import pytest

from rules.grid.area_of_effect import MAX_SIZE, AreaOfEffect
from rules.grid.doors import Door
from rules.grid.field import Field

OPEN = Field(80, 80)


def covered(shape, aim, field=OPEN, start=(40, 40)):
    """As offsets from the start."""
    area = AreaOfEffect(shape, start, (start[0] + aim[0], start[1] + aim[1]))
    return {(x - start[0], y - start[1]) for x, y in area.squares_on(field)}


def drawn(picture):
    """`#` is covered. The start is `O` if it is covered, and `o` if not."""
    marks = {(x, y): mark for y, row in enumerate(picture.split()) for x, mark in enumerate(row)}
    [(left, top)] = [square for square, mark in marks.items() if mark in "Oo"]
    return {(x - left, y - top) for (x, y), mark in marks.items() if mark in "#O"}


@pytest.mark.parametrize(
    ("shape", "aim", "size", "picture"),
    [
        ("burst", (0, 0), 0, "O"),
        ("burst", (1, 1), 1, "### #O# ###"),
        ("burst", (0, -2), 2, ".###. ##### ##O## ##### .###."),
        ("burst", (2, 2), 3, "..###.. .#####. ####### ###O### ####### .#####. ..###.."),
        ("cone", (0, 0), 0, "o"),
        ("cone", (0, 5), 5, "..o.. ..#.. .###. .###. ##### #####"),
        ("cone", (3, 3), 4, "o.... .###. .#### .###. ..#.."),
        ("line", (0, 0), 0, "o"),
        ("line", (-4, 0), 4, "####o"),
        ("line", (3, 3), 3, "o... .#.. ..#. ...#"),
        ("line", (5, 2), 5, "o#.... ..##.. ....##"),
    ],
)
def test_shapes_on_open_ground(shape, aim, size, picture):
    assert covered(shape, aim) == drawn(picture)
    assert AreaOfEffect(shape, (0, 0), aim).size == size


@pytest.mark.parametrize("shape", ["burst", "cone", "line"])
def test_it_covers_the_square_aimed_at_and_is_the_same_in_every_direction(shape):
    for across, down in product(range(1, 9), range(9)):
        squares = covered(shape, (across, down))
        assert (across, down) in squares
        assert covered(shape, (-across, down)) == {(-x, y) for x, y in squares}
        assert covered(shape, (down, across)) == {(y, x) for x, y in squares}


@pytest.mark.parametrize("shape", ["burst", "cone", "line"])
def test_it_grows_no_larger_than_the_limit_and_stays_on_the_map(shape):
    assert covered(shape, (300, 0)) == covered(shape, (MAX_SIZE, 0))
    assert max(covered(shape, (300, 0)))[0] == MAX_SIZE
    assert min(covered(shape, (-9, 0), start=(2, 2)))[0] == -2
    assert covered(shape, (9, 0), start=(-1, 2)) == set()


def test_a_cone_is_as_wide_as_it_is_long_to_within_a_square():
    for length in range(1, MAX_SIZE + 1):
        assert abs(len({y for _, y in covered("cone", (length, 0))}) - length) <= 1


EDGES = tuple(((42, y), (43, y)) for y in range(80))
COLUMN = tuple((42, y) for y in range(80))


@pytest.mark.parametrize("shape", ["burst", "cone", "line"])
@pytest.mark.parametrize(
    ("features", "reach"),
    [
        ({"walls": EDGES}, 2),
        ({"doors": tuple(Door(edge, open=False) for edge in EDGES)}, 2),
        ({"terrain": {"building": COLUMN}}, 2),
        ({"terrain": {"rock": COLUMN}}, 2),
        ({"doors": tuple(Door(edge, open=True) for edge in EDGES)}, 5),
        ({"low_walls": EDGES}, 5),
        ({"terrain": {"forest": COLUMN}, "heights": {"3": COLUMN}}, 5),
    ],
)
def test_only_solid_things_stop_it(shape, features, reach):
    assert max(covered(shape, (5, 0), Field(80, 80, **features)))[0] == reach
