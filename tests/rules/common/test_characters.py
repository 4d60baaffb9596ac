"""A figure's bonus, hiding, speed and deeds."""

import pytest

from rules import Actor, Forbidden, Malformed, apply, parse_command, read_battle, write_battle
from rules.army.next_battle import next_battle
from rules.core.knowledge import knowledge
from rules.ignored_fields import ignored_fields
from tests.rules.common.test_fog import foggy, known, seen, told
from tests.rules.companies.table import Table as CompanyTable
from tests.rules.free.table import FreeTable
from tests.rules.table import Table, refused, texts, totals

FIELD = """
    P P P . . . . . A
    R R R . . . . . A
    . . . . . . . . .
"""
WOOD = """
    P . . ^ . . R
    P . . ^ . . R
    . . . ^ . . .
    . . . ^ . . .
    . . . . . . .
"""
FIREBALL = {"name": "Fireball", "kind": "harm", "amount": "2d6", "reach": 3, "uses": 2}
MEND = {"name": "Mend", "kind": "heal", "amount": "1d4+1"}
BLESS = {"name": "Bless", "kind": "boost", "amount": "2", "rounds": 2}
BANE = {"name": "Bane", "kind": "boost", "amount": "-1d4"}


def maud(**changes):
    figure = {"id": "maud", "name": "Maud", "square": [3, 2], "side": "blue"}
    return [figure | {"deeds": [FIREBALL, MEND, BLESS, BANE]} | changes]


def deed(table, name, target, by="blue", **fields):
    return table.do("deed", by, figure="maud", deed=name, target=target, **fields)


def walk(table, square, by="blue", **fields):
    return table.do("move_figure", by, figure="maud", square=square, **fields)


def next_round(table):
    if any(troop.owed for troop in table.battle.on_field):
        table.do("spread_suggested")
    return table.do("end_round")


def uses(battle):
    return write_battle(battle)["characters"][0]["uses_left"]["Fireball"]


def test_a_bonus_counts_under_the_figures_name():
    plain, led = Table(FIELD), Table(FIELD, figures=maud(troop="pikes", bonus=2))
    (usual, *_), (helped, *_) = plain.fight("pikes", "raiders"), led.fight("pikes", "raiders")
    assert totals(helped)[0] > totals(usual)[0]
    assert totals(helped)[1] == totals(usual)[1]
    assert "with Maud +2" in helped.account


def test_a_hidden_figure_leaves_no_trace_for_enemies():
    led = {"house_rules": [{"name": "Led", "when": ["led"], "bonus": 1}]}
    plain = Table(FIELD, **led)
    secret = Table(FIELD, figures=maud(troop="pikes", bonus=2, hidden=True, speed=3), **led)
    assert secret.fight("pikes", "raiders") == plain.fight("pikes", "raiders")
    assert told(walk(secret, [1, 2]), "red") == []
    assert known(secret, "red") == known(plain, "red")
    assert [figure["id"] for figure in known(secret, "blue")["figures"]] == ["maud"]
    with refused("unknown_figure", kind=Malformed):
        walk(secret, [0, 0], by="red")


def test_a_hidden_figure_does_not_take_the_plain_id():
    table = Table(FIELD)
    assert told(table.do("add_figure", name="Spy", square=[4, 2], hidden=True), "red") == []
    assert table.do("add_figure", name="Spy", square=[4, 2])[0].figure == "spy"


def test_speed_is_spent_over_the_ground_and_comes_back_each_round():
    table = Table(WOOD, figures=maud(square=[2, 0], speed=2))
    with refused("too_far", "Maud would need 3 movement, and can spend 2"):
        walk(table, [4, 0])
    walk(table, [2, 2])
    walk(table, [3, 0])
    with refused("too_far"):
        walk(table, [4, 0])
    next_round(table)
    walk(table, [5, 0])
    with refused("gm_only", kind=Forbidden):
        walk(table, [0, 4], override=True)
    walk(table, [0, 4], by=None, override=True)


def test_a_deed_makes_the_move_before_it_final():
    table = Table(FIELD, figures=maud(square=[6, 2], speed=2))
    walk(table, [4, 2])
    deed(table, "Fireball", "raiders")
    with refused("too_far"):
        walk(table, [6, 2])


def test_a_player_cannot_attach_a_figure_further_than_it_can_walk():
    table = Table(FIELD, figures=maud(square=[5, 0], speed=2))
    with refused("too_far", "would need 3"):
        table.do("attach", "blue", figure="maud", troop="pikes")
    table.do("edit_figure", figure="maud", changes={"speed": 3})
    table.do("attach", "blue", figure="maud", troop="pikes", square=[0, 0])
    with refused("too_far"):
        walk(table, [0, 2])


def test_a_figure_with_a_speed_scouts_and_halts_on_sighting():
    table = foggy(WOOD, figures=maud(square=[2, 1], speed=9))
    assert "Harrow spotted Raiders" in told(walk(table, [4, 4]), "blue")
    with refused("halted"):
        walk(table, [2, 1])
    table.do("edit_figure", figure="maud", changes={"speed": None})
    assert seen(table, "blue") == ["pikes"]


def test_a_harm_takes_real_dice_once_a_round_while_uses_last():
    table = Table(FIELD.replace("P P P", ". . ."), figures=maud())
    (event, *_) = deed(table, "fireball", "raiders", by=None, dice={"maud": [1, 4]})
    assert (event.text, event.faces) == ("Maud used Fireball on Raiders", (1, 4))
    assert (table["raiders"]["owed"], uses(table.battle)) == (5, 1)
    with refused("already_acted"):
        deed(table, "Bane", "raiders")
    next_round(table)
    deed(table, "Fireball", "raiders")
    next_round(table)
    with refused("no_uses"):
        deed(table, "Fireball", "raiders")
    assert known(table, "red")["characters"] == []
    following = next_battle(table.battle, "Next", restored=False, sizes={})
    assert uses(following) == 2


@pytest.mark.parametrize(
    ("name", "target", "code"),
    [
        ("Fireball", "pikes", "not_enemies"),
        ("Bane", "pikes", "not_enemies"),
        ("Bless", "raiders", "not_an_ally"),
        ("Mend", "pikes", "unhurt"),
    ],
)
def test_a_deed_needs_a_fitting_target(name, target, code):
    with refused(code):
        deed(Table(FIELD, figures=maud()), name, target)


def test_a_deed_needs_its_reach_its_side_and_a_started_battle():
    with refused("out_of_range", "It is 4 squares to Raiders; Fireball can reach 3"):
        deed(Table(FIELD, figures=maud(square=[6, 2])), "Fireball", "raiders")
    with refused("not_yours", kind=Forbidden):
        deed(Table(FIELD, figures=maud()), "Fireball", "raiders", by="red")
    with refused("not_started"):
        deed(Table(FIELD, figures=maud(), setup=True), "Fireball", "raiders")
    with refused("unknown_troop", kind=Malformed):
        deed(foggy(WOOD, figures=maud()), "Bane", "raiders")


def test_of_a_sides_players_only_the_one_who_was_given_a_character_plays_it():
    table = Table(FIELD, figures=maud())
    raw = {"type": "deed", "figure": "maud", "deed": "Bless", "target": "pikes"}
    command = parse_command(table.battle, raw)
    apply(table.battle, command, table.dice, Actor("blue", frozenset(), frozenset(["maud"])))
    with refused("not_yours", kind=Forbidden):
        apply(table.battle, command, table.dice, Actor("blue", frozenset(["pikes", "maud"])))


def test_a_heal_restores_no_more_than_was_lost_and_reveals_nobody():
    table = Table(FIELD, figures=maud(hidden=True))
    table.hurt("pikes", 2)
    events = deed(table, "Mend", "pikes")
    assert (events[0].result, table["pikes"]["owed"]) == ("Pikes: 2 healed", 0)
    assert told(events, "red") == ["Pikes regained 2"]


def test_a_harm_reveals_the_figure_and_its_troop():
    table = Table(WOOD, figures=maud(troop="pikes", hidden=True))
    table.edit("pikes", hidden=True)
    heard = told(deed(table, "Bane", "raiders"), "red")
    assert heard[:2] == ["Pikes came out of hiding", "Maud came out of hiding"]


def test_under_fog_a_harm_shows_the_figure_until_it_moves():
    table = foggy(WOOD, figures=maud(square=[2, 0]))
    table.do("add_figure", name="Scout", side="blue", square=[5, 4], speed=1)
    deed(table, "Bane", "raiders")
    assert knowledge(table.battle, "red").sees_figure(table.battle.figures["maud"])
    walk(table, [2, 1])
    assert not knowledge(table.battle, "red").sees_figure(table.battle.figures["maud"])


def test_a_boost_counts_in_the_fights_of_its_last_round_and_then_lapses():
    table = Table(FIELD, figures=maud())
    assert deed(table, "Bless", "pikes")[0].result == "Pikes: +2 for 2 rounds"
    assert "Pikes: Bless lapsed" not in texts(next_round(table))
    events = next_round(table)
    assert "with Bless +2" in next(event.account for event in events if event.is_roll)
    assert "Pikes: Bless lapsed" in texts(events)
    assert table["pikes"]["house_rules"] == []


def test_under_companies_a_bonus_and_a_boost_count_against_the_defense():
    table = CompanyTable("W R", figures=maud(troop="watch", bonus=1))
    deed(table, "Bless", "watch")
    assert "− 1 Maud − 2 Bless" in table.attack("watch", 4, reavers=1)[0].against


def test_under_any_game_a_harm_takes_health_and_a_boost_is_shown():
    table = FreeTable(FIELD, figures=maud())
    health = table["raiders"]["health"]
    deed(table, "Fireball", "raiders")
    table.do("end_round")
    deed(table, "Bless", "pikes")
    assert table["raiders"]["health"] == health - 6
    assert [(rule["name"], rule["value"]) for rule in table["pikes"]["house_rules"]] == [
        ("Bless", 2)
    ]


def test_a_boost_goes_with_a_removed_troop():
    table = Table(FIELD, figures=maud())
    deed(table, "Bless", "pikes")
    table.do("remove_troop", troop="pikes")
    assert write_battle(table.battle)["boosts"] == []


@pytest.mark.parametrize(
    ("deeds", "code", "words"),
    [
        ([MEND | {"amount": "lots"}], "bad_formula", "Maud, Mend: the amount “lots”"),
        ([MEND, MEND | {"name": "mend"}], "invalid", "Maud: two deeds"),
        ([MEND | {"name": f"Deed {n}"} for n in range(11)], "invalid", "at most 10"),
    ],
)
def test_bad_deeds_are_refused_in_a_file_and_in_an_edit(deeds, code, words):
    with refused(code, words, Malformed):
        Table(FIELD, figures=maud(deeds=deeds))
    with refused(code, words, Malformed):
        Table(FIELD, figures=maud()).do("edit_figure", figure="maud", changes={"deeds": deeds})


def test_the_state_is_a_file_with_the_same_characters():
    table = Table(FIELD, figures=maud(bonus=1, speed=4, hidden=True))
    deed(table, "Bless", "pikes")
    again = read_battle(state := write_battle(table.battle))
    assert (again.figures, ignored_fields(state, again)) == (table.battle.figures, [])
