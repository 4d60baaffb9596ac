"""Where and in what shape a troop may stand."""

import pytest

from rules import Malformed
from tests.rules.table import Table, refused

FIELD = """
    P P P . .
    . . . . ~
    . .|. . #
    . . . R R
    . . . . .
"""


@pytest.mark.parametrize("override", [False, True])
@pytest.mark.parametrize(
    ("squares", "code", "message"),
    [
        ([[0, 0], [1, 0], [3, 0]], "split", "That would split Pikes"),
        ([[0, 0], [1, 0], [2, 1]], "split", "joined by edges"),
        ([[0, 2], [1, 2], [2, 2]], "split", "no wall between"),
        ([[-1, 0], [0, 0], [1, 0]], "off_map", "Pikes would be off the map."),
        ([[3, 0], [4, 0], [5, 0]], "off_map", "off the map"),
        ([[0, 3], [0, 4], [0, 5]], "off_map", "off the map"),
        ([[2, 1], [3, 1], [4, 1]], "impassable", "Pikes cannot stand on the water at [4, 1]."),
        ([[2, 2], [3, 2], [4, 2]], "impassable", "rock"),
        ([[1, 3], [2, 3], [3, 3]], "overlap", "Pikes would overlap Raiders."),
    ],
)
def test_not_even_the_gm_can_leave_a_troop_like_this(squares, code, message, override):
    with refused(code, message):
        Table(FIELD).do("move", troop="pikes", squares=squares, override=override)


def test_a_square_cannot_be_listed_twice():
    with refused("invalid", "the same square twice", Malformed):
        Table(FIELD).do("move", troop="pikes", squares=[[0, 0], [1, 0], [1, 0]])


def test_a_formation_may_have_a_hole():
    ring = """
        P P P .
        P . P .
        P P P .
    """
    table = Table("P P P P\nP P P P\n. . . .")
    table.move("pikes", ring)
    table.assert_shows(ring)


def test_a_formation_may_bend_round_the_end_of_a_wall():
    bent = """
        P|P
        P P
    """
    table = Table(".|. P P\n. . P P")
    table.move("pikes", bent)
    table.assert_shows(bent)
