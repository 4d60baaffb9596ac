"""What the commander does on a board."""

from rules import Commander, suggest
from rules.parsing import to_plain
from tests.rules.companies import table as companies
from tests.rules.table import Table
from tests.rules.tactics.turns import fronts, gap, kinds, take_turn


def follow_suggestion(table, troop):
    table.send(to_plain(suggest(table.battle, troop)), by="blue")


def test_it_wraps_a_flank_to_roll_more_dice_than_the_enemy():
    table = Table("""
        . . . . . . . .
        P P P . . . . .
        P P P . . R R .
        P P P . . R R .
        . . . . . . . .
        . . . . . . . .
    """)
    follow_suggestion(table, "pikes")
    ours, theirs = fronts(table, "pikes", "raiders")
    assert ours > theirs


def test_a_stronger_column_widens_its_front():
    table = Table(
        """
        . . . . R
        . . . . R
        P P P P R
        . . . . R
        . . . . R
        """,
        raiders={"discipline": 11},
    )
    follow_suggestion(table, "pikes")
    assert fronts(table, "pikes", "raiders") == (4, 4)


def test_it_charges_fights_and_ends_its_turn():
    assert kinds(take_turn(Table("P P . . R R"))) == ["move", "fight", "end_turn"]


def test_archers_shoot_and_back_away():
    table = Table(". . . . . . . . S S . R R", raiders={"discipline": 4})
    assert kinds(take_turn(table)) == ["shoot", "move", "end_turn"]
    assert gap(table, "slingers", "raiders") > 2


def test_archers_close_to_their_range_and_then_shoot():
    table = Table("S S" + " ." * 14 + " A A")
    assert kinds(take_turn(table)) == ["move", "shoot", "end_turn"]
    assert gap(table, "slingers", "archers") > 1


def test_it_goes_round_by_the_ford():
    table = Table("""
        P . . ~ ~ . . R
        P . . ~ ~ . . R
        . . . ~ ~ . . .
        . . . ~ ~ . . .
        . . . ~ ~ . . .
        . . . ~ ~ . . .
        . . . ~ ~ . . .
        . . . ~ ~ . . .
        . . . , , . . .
    """)
    orders = []
    for _ in range(5):
        if table.battle.turn.active == "red":
            table.do("end_turn")
        if "fight" in (orders := kinds(take_turn(table))):
            break
        table.do("end_round")
    assert "fight" in orders


def test_it_takes_the_damage_that_it_owes_before_anything_else():
    table = Table("P P . . R R")
    table.hurt("pikes", 1)
    assert kinds(take_turn(table))[0] == "spread_suggested"
    assert not table.battle.troops["pikes"].owed


def test_it_rallies_a_routing_unit():
    table = companies.Table("W H . . . . . . R")
    table.do("end_turn", who="hero")
    table.make("watch", "routing")
    assert kinds(take_turn(table)) == ["rally", "end_turn"]


def test_it_shares_attacks_among_the_enemies_that_it_touches():
    table = companies.Table("K W R", knight={"profile": companies.profile(initiative=0, health=1)})
    table.do("standing_order", troop="watch", order="hold")
    assert take_turn(table)[0]["targets"] == {"knight": 1, "reavers": 2}


def test_with_no_enemy_in_sight_it_stays_put():
    assert kinds(take_turn(Table("P P . . r r"))) == ["end_turn"]


def test_it_has_nothing_to_say_in_setup_or_out_of_turn():
    assert Commander("blue").next_order(Table("P P . R R", setup=True).battle) is None
    assert Commander("red").next_order(Table("P P . R R").battle) is None
