"""The commander's use of deeds."""

from random import Random

import pytest

from rules import Actor, Commander, RandomDice, apply
from rules.forecasting import forecast, play_out
from tests.rules.common.test_characters import BLESS, FIELD, FIREBALL, MEND, maud
from tests.rules.companies.table import Table as CompanyTable
from tests.rules.table import Table

APART = """
    P P . . . . . . . . . . . . . . . . . . . . . . . . . . . . R R
    . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . .
"""
COMPANIES = """
    W W W . . . . . R R
    . . . . . . . . R R
    A A . . . . . . R .
"""
SPARK = {"name": "Spark", "kind": "harm", "amount": "1"}


def turn_of_blue(table):
    commander, told = Commander("blue"), []
    while order := commander.next_order(table.battle):
        table.battle, events = apply(table.battle, order, table.dice, Actor("blue"))
        told += [event.text for event in events]
    return told


def deeds_in(told):
    return [text for text in told if " used " in text]


def test_it_boosts_a_troop_before_its_fight_and_not_on_the_march():
    told = turn_of_blue(Table(FIELD.replace("A", "."), figures=maud(deeds=[BLESS])))
    assert told.index("Maud used Bless on Pikes") + 1 == told.index("Pikes fought Raiders")
    assert deeds_in(turn_of_blue(Table(APART, figures=maud(deeds=[BLESS])))) == []


def test_it_saves_a_limited_harm_for_a_kill_but_spends_an_unlimited_one():
    assert deeds_in(turn_of_blue(Table(APART, figures=maud(deeds=[SPARK]))))
    table = Table(APART, figures=maud(deeds=[SPARK | {"uses": 1}]))
    assert deeds_in(turn_of_blue(table)) == []
    table = Table(APART, figures=maud(deeds=[SPARK | {"uses": 1}]))
    table.edit("raiders", talent=1, discipline=0, morale=0)
    assert "Raiders destroyed" in turn_of_blue(table)


def test_it_heals_the_worst_hurt():
    table = Table(APART.replace(". .", "S S", 1), figures=maud(deeds=[MEND]))
    table.hurt("pikes", 4)
    table.hurt("slingers", sum(table.stats("slingers")) - 2)
    assert deeds_in(turn_of_blue(table)) == ["Maud used Mend on Slingers"]


def test_a_lone_character_walks_just_into_reach():
    table = Table(APART, figures=maud(deeds=[SPARK | {"reach": 3}], square=[22, 1], speed=9))
    assert deeds_in(turn_of_blue(table)) == ["Maud used Spark on Raiders"]
    assert table.battle.figures["maud"].square[0] == 27


def test_a_forecast_counts_deeds():
    doom = SPARK | {"amount": "999", "uses": 1}
    wins = [
        forecast(Table(APART, figures=maud(deeds=[doom], side=side)).battle, 3)["sides"][0]["win"]
        for side in ("blue", "red")
    ]
    assert wins == [1, 0]


@pytest.mark.parametrize("options", [{}, {"fast": True}, {"fog": True, "sight": 4}])
def test_it_plays_characters_to_the_end_under_companies(options):
    figures = maud(speed=4, deeds=[FIREBALL, MEND, BLESS])
    table = CompanyTable(COMPANIES, figures=figures, options=options)
    players = {side.id: Commander(side.id) for side in table.battle.sides}
    end, _ = play_out(table.battle, players, RandomDice(Random(1)))
    assert end.is_decided
    assert end.part_named("figure_records").of(end)["maud"].used
