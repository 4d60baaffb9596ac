"""Whatever JSON comes in, what comes out is a battle or a refusal, and can be sent on as JSON."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Actor, Refusal, apply, parse_command, read_battle, write_battle
from rules.core.changes import changes_between
from rules.core.dice import DryRunDice
from rules.parsing import to_plain
from tests.rules.boards import battle_file
from tests.rules.random_games import random_game
from tests.rules.table import Table

# Half of an emoji is legal in JSON text, but cannot be written as UTF-8.
HALF_EMOJI = "\ud83d"
ODD_VALUES = [
    *(None, True, 0, -1, 2**63, -(2**70), int("9" * 4300), 1.5, float("nan"), float("inf")),
    *("", " ", "\0", "{name}", "x" * 81, "troop-1", HALF_EMOJI),
    *([], [[]], [[0, 0]], {}, {"type": "move"}, {HALF_EMOJI: 1}),
]
ANY_JSON = st.recursive(
    st.sampled_from(ODD_VALUES) | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=6,
)
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=100)
FILE = battle_file(
    "P P ^|. r r",
    terrain={"forest": [[2, 0]]},
    options={"bonus": "once"},
    doors=[{"between": [[0, 1], [0, 2]], "open": True}],
    figures=[{"id": "ayla", "name": "Ayla", "square": [0, 0], "side": "blue"}],
    pikes={"leader": "Ayla", "range": 3, "modifiers": [{"name": "Cover", "value": 1}]},
)


def spoilt(raw, value):
    """Copies of `raw` with the value in each place in turn, or with one key left out."""
    yield value
    if isinstance(raw, dict):
        yield raw | {value if isinstance(value, str) else "dice": value}
        for key, inner in raw.items():
            yield {k: v for k, v in raw.items() if k != key}
            yield from (raw | {key: other} for other in spoilt(inner, value))
    elif isinstance(raw, list) and raw:
        yield from ([other, *raw[1:]] for other in spoilt(raw[0], value))


def answer_to_file(raw):
    try:
        return write_battle(read_battle(raw))
    except Refusal as refusal:
        return vars(refusal)


def answer_to_command(battle, raw, side=None):
    try:
        after, events = apply(battle, parse_command(battle, raw), DryRunDice(), Actor(side))
    except Refusal as refusal:
        return vars(refusal)
    return [changes_between(battle, after), to_plain(events), [event.text for event in events]]


def survives_utf8(answer):
    return json.loads(json.dumps(answer, ensure_ascii=False).encode()) == answer


@pytest.fixture(scope="module")
def one_of_each_command():
    steps = [step for seed in range(6) for step in random_game(seed)]
    Random(0).shuffle(steps)
    return list({(step.command["type"], *step.command): step for step in steps}.values())


@pytest.mark.parametrize("value", ODD_VALUES, ids=lambda value: ascii(value)[:12])
@pytest.mark.thinned(one_in=3)
def test_an_odd_value_anywhere_in_a_command(value, one_of_each_command):
    for step in one_of_each_command:
        for raw in spoilt(step.command, value):
            assert survives_utf8(answer_to_command(step.before, raw, step.side)), raw


@pytest.mark.parametrize("value", ODD_VALUES, ids=lambda value: ascii(value)[:12])
def test_an_odd_value_anywhere_in_a_battle_file(value):
    for raw in spoilt(FILE, value):
        assert survives_utf8(answer_to_file(raw)), raw


@settings(SEEDED, max_examples=50)
@given(st.data(), ANY_JSON)
def test_any_json_anywhere_in_a_command(one_of_each_command, data, value):
    step = one_of_each_command[data.draw(st.integers(0, len(one_of_each_command) - 1))]
    for raw in spoilt(step.command, value):
        assert survives_utf8(answer_to_command(step.before, raw, step.side))


@SEEDED
@given(st.sampled_from(sorted(FILE)), ANY_JSON)
def test_any_json_as_a_battle_file_or_a_part_of_one(part, value):
    assert survives_utf8([answer_to_file(value), answer_to_file(FILE | {part: value})])


def test_a_spread_too_large_to_write_out_is_refused():
    table = Table("P P . R R")
    table.hurt("pikes", 1)
    huge = dict.fromkeys(("talent", "discipline", "morale"), int("9" * 4300))
    assert (
        answer_to_command(table.battle, {"type": "spread", "troop": "pikes", **huge})["code"]
        == "invalid"
    )
