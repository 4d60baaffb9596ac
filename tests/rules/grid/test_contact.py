"""Which troops touch."""

import pytest

from tests.rules.table import Table, dice_counts, refused

CORNERS = {"contact": "corners"}
CORNER_TO_CORNER = """
    P P . .
    . . R R
"""


def test_corners_do_not_touch_by_default():
    with refused("not_touching", "Pikes and Raiders do not touch."):
        Table(CORNER_TO_CORNER).fight("pikes", "raiders")


def test_corners_touch_under_the_option():
    melee = Table(CORNER_TO_CORNER, options=CORNERS).fight("pikes", "raiders")[0]
    assert dice_counts(melee) == (1, 1)


@pytest.mark.parametrize(("contact", "dice"), [("edges", (2, 2)), ("corners", (4, 2))])
def test_a_square_counts_once_however_many_it_touches(contact, dice):
    picture = """
        P P P P
        . R R .
    """
    melee = Table(picture, options={"contact": contact}).fight("pikes", "raiders")[0]
    assert dice_counts(melee) == dice


def test_squares_do_not_touch_through_a_wall():
    picture = """
        P R
        P|R
        P R
    """
    assert dice_counts(Table(picture).fight("pikes", "raiders")[0]) == (2, 2)


def test_squares_touch_through_a_door_only_while_it_is_open():
    door = {"between": [[2, 0], [1, 0]]}
    with refused("not_touching"):
        Table("P P R R", doors=[door]).fight("pikes", "raiders")
    melee = Table("P P R R", doors=[door | {"open": True}]).fight("pikes", "raiders")[0]
    assert dice_counts(melee) == (1, 1)


def test_corners_touch_round_the_end_of_a_wall_but_not_through_one():
    melee = Table("P P|. .\n. . R R", options=CORNERS).fight("pikes", "raiders")[0]
    assert dice_counts(melee) == (1, 1)
    with refused("not_touching"):
        Table("P P|. .\n. .|R R", options=CORNERS).fight("pikes", "raiders")
