"""No refusal speaks a program's language, whichever field is spoilt and however."""

import re
from functools import partial

import pytest
from msgspec import inspect

from battlemap.storage.staging import Staging
from rules import Malformed, Refusal, apply, parse_command, read_battle
from rules.catalogue import RULE_SETS
from rules.common.batch import Batch
from rules.common.house_rule_definition import CONDITIONS
from rules.core.dice import DryRunDice
from rules.core.formula import EXAMPLES
from rules.engine import SHARED_COMMANDS
from rules.grid.field import Field
from rules.parsing import parse
from tests.rules.companies import random_games as company_games
from tests.rules.free import random_games as free_games
from tests.rules.free.table import free_file
from tests.rules.random_games import random_game
from tests.rules.test_bad_input import FILE, spoilt
from tests.server.cast import reason
from tests.server.companies_cast import companies

BAD_VALUES = [None, True, -(10**6), 0, 10**400, 1.5, 1e9, "", "\0", "odd", "x" * 2001, [], [1], {}]
PROGRAM_WORDS = re.compile(
    r"[`$\\|<>]|\w\[|[a-z]_[a-z]|\b(None|null|int|float|str|bool|array|object|enum|regex|Expected)\b"
)
GAMES = {
    "troops": random_game,
    "companies": company_games.random_game,
    "free": free_games.random_game,
}


def example(shape):
    """A value of that shape, with every optional field filled in."""
    match shape:
        case inspect.Metadata():
            return example(shape.type)
        case inspect.UnionType():
            return example(shape.types[0])
        case inspect.StructType():
            tag = {shape.tag_field: shape.tag} if shape.tag else {}
            return tag | {field.encode_name: example(field.type) for field in shape.fields}
        case inspect.CollectionType():
            return [example(shape.item_type)] * (shape.min_length or 1)
        case inspect.NamedTupleType():
            return [example(field.type) for field in shape.fields]
        case inspect.TupleType():
            return [example(item) for item in shape.item_types]
        case inspect.DictType():
            return {example(shape.key_type): example(shape.value_type)}
        case inspect.LiteralType():
            return shape.values[0]
        case inspect.IntType() | inspect.FloatType():
            return shape.ge or 1
        case inspect.BoolType():
            return False
    return "a" * 32


def example_of(kind):
    return example(inspect.type_info(kind))


def assert_plain_when_spoilt(attempt, raw):
    refusals = []
    for value in BAD_VALUES:
        for bad in spoilt(raw, value):
            try:
                attempt(bad)
            except Refusal as refusal:
                refusals.append(refusal)
    # Only a program can send an unknown type of command or condition, and it is told the
    # choices as it must spell them.
    conditions = ", ".join(CONDITIONS)
    said = {r.message.replace(conditions, "") for r in refusals if r.code != "unknown_command"}
    said = {message.replace(EXAMPLES, "") for message in said}
    assert said
    assert [message for message in said if PROGRAM_WORDS.search(message)] == []


def obey(battle, raw):
    apply(battle, parse_command(battle, raw), DryRunDice())


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_field_of_every_command(rules, thinned):
    battle = next(GAMES[rules](0)).before
    for kind in thinned((*SHARED_COMMANDS, *RULE_SETS[rules].commands), one_in=4):
        parse_command(battle, raw := example_of(kind))
        assert_plain_when_spoilt(partial(obey, battle), raw)
    assert_plain_when_spoilt(partial(obey, battle), example_of(Batch))


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.thinned(one_in=2)
def test_every_field_of_the_commands_in_a_game(rules):
    for step in {step.command["type"]: step for step in GAMES[rules](1)}.values():
        assert_plain_when_spoilt(partial(obey, step.before), step.command)


@pytest.mark.parametrize(
    "kind",
    [Staging, Field, *(k for r in RULE_SETS.values() for k in (r.options_type, r.troop_type))],
)
def test_every_setting_and_every_field_of_a_map_or_troop(kind):
    parse(raw := example_of(kind), kind, "It")
    assert_plain_when_spoilt(lambda bad: parse(bad, kind, "It"), raw)


SHEET = {"stats": [{"name": "AC", "value": "9"}], "rolls": [{"name": "Hit", "formula": "d6"}]}
FREE_FILE = free_file("P . R", pikes=SHEET)


@pytest.mark.parametrize("file", [FILE, companies(), FREE_FILE], ids=RULE_SETS)
def test_every_field_of_a_battle_file(file):
    assert_plain_when_spoilt(read_battle, file)


@pytest.mark.parametrize(
    ("changes", "message", "field"),
    [
        ({"squads": [{"health": 0}]}, "Squad 1's health must be at least 1", "squads[0].health"),
        ({"captain": {"war": "x"}}, "the captain's war must be a whole number", "captain.war"),
        ({"captain": {"name": "Ayla"}}, "captain needs “war”", "captain.war"),
        ({"count": "many"}, "count must be a whole number", "count"),
        ({"kind": "it's"}, "kind cannot be “it's”", "kind"),
        ({"commander_at": [1]}, "commander at must be a list of 2", "commander_at"),
        ({"note": "\0"}, "note is not valid", "note"),
    ],
)
def test_the_message_is_for_people_and_the_field_for_programs(changes, message, field):
    with pytest.raises(Malformed) as refusal:
        parse(changes, RULE_SETS["companies"].troop_type, "Watch")
    assert refusal.value.message == f"Watch: {message}."
    assert refusal.value.details == {"field": field}


def test_the_api_answers_with_both(game):
    response = game.send({"type": "align_picture", "columns": "ten"})
    assert reason(response) == "Align picture: columns must be a number."
    assert response.json()["error"]["field"] == "columns"


def test_a_limit_is_written_as_a_person_would(game):
    assert "diagonal must be at least 10.<" in game.ask("stage/", {"diagonal": 5}).text
