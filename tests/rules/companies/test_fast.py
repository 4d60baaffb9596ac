"""Fast Rules: minute-long Turns, with attacks declared and then rolled together."""

import pytest

from rules import Malformed
from tests.rules.companies.table import CAST, FAST, Table, checks, damage, profile, squads
from tests.rules.table import refused, texts

STOUT = {"squads": squads(5, health=200)}
"""Ten health a Squad, under Fast Rules."""


def fast(picture, **changes):
    return Table(picture, options=FAST, **changes)


def test_movement_is_twenty_times_as_far_over_squares_of_forty_yards():
    table = fast("W")
    assert table.now("watch", "run", "sprint") == (240, 400)
    assert (table["watch"]["stride"], table["watch"]["speed"]) == (3, 10)
    assert Table("W", options=FAST | {"yards_per_square": 10})["watch"]["speed"] == 40


def test_range_does_not_grow_with_the_turn():
    assert fast("A", archers={"range": 100})["archers"]["reach"] == 2


def test_a_units_full_health_is_divided_by_twenty_once():
    assert fast("L").now("legion", "health", "people") == (9, 130)


def test_a_company_divides_the_track_of_one_squad_to_at_least_one():
    table = fast("W . R", reavers={"squads": squads(5, health=59)})
    assert (table.now("watch", "health"), table.now("reavers", "health")) == (1, 2)


@pytest.mark.parametrize(("celestial", "health"), [(False, 1), (True, 2)])
def test_health_is_rounded_up_only_for_a_celestial(celestial, health):
    assert fast("H", hero={"celestial": celestial}).now("hero", "health") == health


def test_the_choice_is_fixed_once_the_battle_starts():
    table = Table("L", setup=True)
    table.do("configure", options=FAST)
    table.do("start")
    table.do("configure", options={"frontage": "touching"})
    with refused("fixed_option", "Undo the start to change them."):
        table.do("configure", options={"fast": False})


def test_nobody_rolls_initiative_and_every_side_acts_at_once():
    table = fast("W R")
    assert (table.dice.asked, table["watch"]["initiative_roll"]) == ([], None)
    assert texts(table.attack("reavers", by="red", watch=5)) == [
        "Reavers declared 5 attacks on Watch"
    ]
    table.attack("watch", by="blue", reavers=3)
    table.do("end_turn", "red")
    assert (table.battle.turn.active, table.battle.turn.done) == (None, ("red",))


def test_a_declared_attack_waits_for_the_turns_end_with_its_dice():
    table = fast("W R", reavers=STOUT)
    table.attack("watch", 2, reavers=3)
    assert table.now("reavers", "health") == 10
    assert table["watch"]["declared"] == "3 attacks on Reavers"
    assert damage(table.end_the_turn()) == {"reavers": 9}
    assert damage(table.end_the_turn()) == {}


def test_dice_given_with_a_declaration_are_checked_at_once():
    with refused("bad_dice", "the roll takes 6, but 1 were given", Malformed):
        fast("W R").attack("watch", [7], reavers=3)


def test_a_declaration_cannot_be_changed():
    table = fast("M W R")
    table.attack("watch", reavers=3)
    with refused("already_acted"):
        table.attack("watch", mob=3)


def test_the_slain_still_strike():
    table = fast("W R")
    table.attack("watch", 2, reavers=3)
    table.attack("reavers", 2, watch=5)
    assert damage(table.end_the_turn()) == {"reavers": 9, "watch": 10}
    assert table.battle.on_field == []
    assert table["watch"]["declared"] == ""


def test_range_is_judged_on_declaring():
    table = fast("W R . . . .", reavers=STOUT)
    table.attack("watch", 2, reavers=3)
    table.shift("reavers", 4)
    assert damage(table.end_the_turn()) == {"reavers": 9}


def test_valor_follows_the_attacks_and_counts_them_together():
    table = fast("W R H", reavers=STOUT)
    table.attack("watch", 4, reavers=3)
    table.attack("hero", 4, reavers=1)
    assert checks(table.end_the_turn(reavers=2)) == [("reavers", 4)]
    assert table.now("reavers", "status") == "disorganized"


def test_an_anima_is_judged_when_the_attack_is_rolled():
    table = fast("A . K", archers={"range": 80})
    table.attack("archers", knight=2)
    table.do("anima", troop="knight", active=True)
    assert checks(table.end_the_turn()) == [("archers", 1)]


@pytest.mark.parametrize(("attacks", "soak", "dealt"), [(3, 2, 4), (1, 20, 1)])
def test_a_slow_unit_attacks_every_turn_for_half_the_total(attacks, soak, dealt):
    table = fast("W M", watch={"slow": True}, mob={"profile": profile(health=200, soak=soak)})
    for _ in range(2):
        table.attack("watch", 2, mob=attacks)
        assert damage(table.end_the_turn()) == {"mob": dealt}


def test_a_slow_unit_that_misses_deals_nothing():
    table = fast("W R", watch={"slow": True})
    table.attack("watch", 1, reavers=3)
    assert damage(table.end_the_turn()) == {"reavers": 0}


def test_an_attack_on_a_removed_unit_does_not_pass_to_a_newcomer_with_its_id():
    table = fast("W K . . .")
    table.attack("watch", 6, knight=1)
    table.do("remove_troop", troop="knight")
    table.do("add_troop", troop=CAST["K"] | {"squares": [[4, 0]]})
    assert damage(table.end_the_turn()) == {}


def test_an_attack_on_a_unit_that_becomes_a_friend_is_dropped():
    table = fast("M W R", reavers=STOUT)
    table.attack("watch", 2, mob=1, reavers=2)
    table.edit("mob", side="blue")
    assert damage(table.end_the_turn()) == {"reavers": 6}
