"""The GM changes the battle's name, sides and options."""

import pytest

from rules import Malformed, write_battle
from rules.core.options import describe
from tests.rules.boards import teamed
from tests.rules.table import Table, refused, texts

FIELD = "P P . . R R"
BLUE, RED, GREEN = teamed()


def test_the_default_options():
    assert write_battle(Table(FIELD).battle)["options"] == {
        "diagonals": True,
        "contact": "edges",
        "players_place": False,
        "players_see_odds": True,
        "fog": False,
        "sight": None,
        "watchers_see": None,
        "turn_order": "sides",
        "bonus": "each_die",
        "volley_defence": "size",
        "break_at": 0,
        "pins": "charge",
        "opener": "alternate",
    }


def test_every_option_explains_itself_and_names_its_value():
    for option in describe(Table(FIELD).battle.options):
        assert option.title
        assert option.description.endswith(".")
        assert isinstance(option.value, int | None) or option.value in option.labels


def test_only_the_given_options_change_and_the_log_says_which():
    table = Table(FIELD, options={"contact": "corners"})
    events = table.do("configure", name="The Bridge", options={"bonus": "once", "diagonals": False})
    assert texts(events) == [
        "The GM changed the battle's name, switched off diagonal steps "
        "and set “Stat bonus” to “Once a roll”"
    ]
    options = table.battle.options
    assert (table.battle.name, options.contact, options.bonus) == ("The Bridge", "corners", "once")


def test_the_log_tells_of_options_as_a_gm_would():
    table = Table(FIELD, options={"fog": True, "watchers_see": "red"})
    for options, words in (
        ({"fog": False}, "switched off fog of war"),
        ({"fog": True, "sight": 6}, "switched on fog of war and set sight to 6 squares"),
        ({"sight": None}, "set sight to any distance"),
        ({"watchers_see": None}, "had the table screen show only what every team sees"),
        ({"break_at": 50}, "set “Troops break at” to 50"),
        ({}, "changed nothing"),
    ):
        assert texts(table.do("configure", options=options))[0] == f"The GM {words}"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bonus": "twice"}, "Options: bonus cannot be “twice”."),
        ({"diagonals": "no"}, "Options: diagonals must be true or false."),
        ({"weather": "rain"}, "Options has no field “weather”."),
    ],
)
def test_a_wrong_option_is_refused(options, message):
    with refused("invalid", message, Malformed):
        Table(FIELD).do("configure", options=options)


def test_a_side_can_be_dropped_only_once_it_has_nothing_on_the_map():
    figure = {"id": "ayla", "name": "Ayla", "square": [0, 0], "side": "green"}
    table = Table(FIELD, sides=teamed(), figures=[figure])
    with refused("side_in_use", "The Horde cannot go yet: first remove Raiders"):
        table.do("configure", sides=[BLUE, GREEN])
    with refused("side_in_use", "The Wood cannot go yet: first remove Ayla"):
        table.do("configure", sides=[BLUE, RED])
    table.do("remove_figure", figure="ayla")
    table.do("configure", sides=[BLUE, RED])
    assert list(table.battle.sides_by_id) == ["blue", "red"]


def test_the_turn_passes_on_when_the_acting_side_is_dropped():
    table = Table(FIELD, sides=[GREEN, RED, BLUE])
    table.do("configure", sides=[RED, BLUE])
    assert table.battle.turn.active == "red"


def test_changing_the_turn_order_takes_effect_at_once():
    table = Table(FIELD)
    table.do("configure", options={"turn_order": "free"})
    assert table.battle.turn.active is None
    table.do("configure", options={"turn_order": "sides"})
    assert table.battle.turn.active == "blue"


def test_a_new_rule_of_contact_reveals_who_now_touches():
    table = Table("P P . .\n. . r r")
    table.do("configure", options={"contact": "corners"})
    assert not table["raiders"]["hidden"]
