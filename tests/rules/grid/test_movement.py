"""What a move costs."""

import pytest

from rules.common.marching import ground_for, within_reach
from rules.grid import movement
from tests.rules.boards import marked
from tests.rules.table import Table, refused

FAST = {"talent": 20}


def cost(before, after, **changes):
    return Table(before, pikes=FAST, **changes).move("pikes", after)[0].cost


@pytest.mark.parametrize(("diagonals", "expected"), [(True, 3), (False, 5)])
def test_a_shift_of_three_right_and_two_down(diagonals, expected):
    table = Table(
        """
        P P P . . .
        P . . . . .
        . . . . . .
        . . . . . .
        """,
        options={"diagonals": diagonals},
    )
    assert table.shift("pikes", right=3, down=2)[0].cost == expected


def test_a_line_closes_up_into_a_block():
    line = """
        P P P P P P
        . . . . . .
        . . . . . .
    """
    block = """
        . . P P . .
        . . P P . .
        . . P P . .
    """
    assert cost(line, block) == 2


def test_a_line_wheels_into_a_column():
    empty = [". . . . . . . . ."] * 4
    line = "\n".join([*empty, "P P P P P P P P P", *empty])
    column = "\n".join([". . . . P . . . ."] * 9)
    assert cost(line, column) == 4


@pytest.mark.parametrize("side", ["red", "blue"])
def test_passing_through_friend_or_enemy_costs_its_talent_and_morale(side):
    table = Table(
        """
        P R . . .
        P R . . .
        . R . . .
        . R . . .
        . R . . .
        """,
        raiders={"talent": 2, "morale": 3, "side": side},
    )
    assert table.shift("pikes", right=2)[0].cost == 6


def test_a_block_files_through_a_ford():
    table = Table("""
        P P . ~ . .
        P P . . . .
        P P . ~ . .
    """)
    assert table.shift("pikes", right=4)[0].cost == 4


@pytest.mark.parametrize(("ground", "expected"), [(".", 3), (":", 4), (",", 4), ("^", 4)])
def test_rough_ground_shallows_and_forest_cost_two_to_enter(ground, expected):
    assert cost(f"P P {ground} . .", ". . . P P") == expected


def test_leaving_slow_ground_costs_nothing_extra():
    assert cost("P P . .", ". . P P", terrain={"forest": [[0, 0], [1, 0]]}) == 2


@pytest.mark.parametrize("picture", ["P P ~ . .", "P P # . .", "P P .|. ."])
def test_water_rock_and_walls_cannot_be_crossed(picture):
    with refused("no_way", "Pikes can find no way there."):
        cost(picture, ". . . P P")


def test_a_door_stops_a_move_only_while_it_is_closed():
    door = {"between": [[2, 0], [3, 0]]}
    assert cost("P P . . .", ". . . P P", doors=[door | {"open": True}]) == 3
    with refused("no_way"):
        cost("P P . . .", ". . . P P", doors=[door])


@pytest.mark.parametrize(("cost_to_enter", "expected"), [(0, 6), (1, 6), (2, 6), (3, 8)])
def test_a_troop_in_a_forest_costs_whichever_is_higher(cost_to_enter, expected):
    rock = [[x, 1] for x in range(6)]
    raiders = {"talent": cost_to_enter, "morale": 0}
    terrain = {"forest": [[2, 0], [3, 0]], "rock": rock}
    assert cost("P P R R . .", ". . . . P P", raiders=raiders, terrain=terrain) == expected


ROUND_THE_CORNER = """
    . . . .
    . . P P
"""


def test_a_diagonal_step_needs_only_one_clear_corner():
    assert cost("P P ~ ~\n~ . . .", ROUND_THE_CORNER) == 2


@pytest.mark.parametrize(
    "picture",
    [
        """
        P P ~ ~
        ~ # . .
        """,
        """
        P P|. ~
        ~ .|. .
        """,
        """
        P P . ~
            -
        ~ ~ . .
        """,
    ],
)
def test_no_diagonal_step_squeezes_between_two_closed_corners(picture):
    with refused("no_way"):
        cost(picture, ROUND_THE_CORNER)


def test_no_diagonal_step_slips_between_two_troops():
    picture = """
        P P R R
        W W . .
    """
    assert cost(picture, ROUND_THE_CORNER) == 10


def test_speed_is_talent_plus_morale_and_can_all_be_spent():
    table = Table("P P . . . . . .", pikes={"talent": 2, "morale": 3})
    with refused("too_far", "Pikes would need 6 movement, and can spend 5.") as refusal:
        table.shift("pikes", right=6)
    assert refusal.value.details == {"cost": 6}
    assert table.shift("pikes", right=5)[0].text == "Pikes moved (5 of 5)"


def test_reach_goes_round_terrain_and_leaves_out_other_troops():
    picture = """
        P P : . . .
        . ~ ~ ~ . .
        . R R . . .
        . . . . . .
    """
    reach = """
        * * * * . .
        * ~ ~ ~ . .
        * R R . . .
        * * . . . .
    """
    battle = Table(picture, pikes={"talent": 1, "morale": 2}).battle
    assert within_reach(battle, battle.troops["pikes"]) == marked(reach, "*")


def test_a_large_flood_is_measured_but_not_remembered():
    table = Table("P P . R R", width=30, height=30)
    ground = ground_for(table.battle, table.battle.troops["pikes"])
    start = frozenset((x, y) for x in range(25) for y in range(2, 27))
    movement._remembered_squares.cache_clear()
    assert movement.distances(ground, start, start, beyond=0) == dict.fromkeys(start, 0)
    assert movement._remembered_squares.cache_info().currsize == 0
