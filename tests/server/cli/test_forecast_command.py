"""`battlemap forecast`."""

import json

import pytest

from battlemap.samples import samples
from battlemap.storage import store
from rules import forecast, read_battle
from tests.rules.boards import battle_file
from tests.running_server import COMMAND, run_to_end
from tests.server.cast import FIGHT, RAIDERS_LOSE_BY_9


def run(*words, **options):
    return run_to_end([*COMMAND, "forecast", *words], {}, **options)


def test_a_battle_file_gets_the_same_forecast_as_in_the_library(tmp_path):
    file = battle_file("P P . . R R")
    (path := tmp_path / "duel.json").write_text(json.dumps(file))
    done = run(path, "--runs", 9, "--seed", 4, "--json", shortcuts=False)
    assert (json.loads(done.stdout), done.stderr) == (forecast(read_battle(file), 9, 4), "")


def test_an_export_is_played_on_from_where_it_stands(game, tmp_path):
    game.do(FIGHT | {"dice": RAIDERS_LOSE_BY_9})
    (path := tmp_path / "ford.battlemap").write_bytes(game.get("save/battle/").getvalue())
    done = run(path, "--runs", 2, "--json")
    assert json.loads(done.stdout) == forecast(store.current(game.id).battle, 2)


def test_a_sample_is_forecast_in_words():
    words = run("ford", "--runs", 1).stdout
    expected = ["Chance to win", *(troop.name for troop in samples()["ford"].battle.on_field)]
    assert [part for part in expected if part not in words] == []


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (None, "The samples are: "),
        (b"PK\x03\x04 and no more", "Error: "),
        (b'{"format": 1', "JSON"),
        (json.dumps(battle_file("P P")).encode(), "enemies"),
    ],
    ids=["missing", "broken export", "broken JSON", "one side"],
)
def test_a_bad_file_is_refused_in_a_sentence(tmp_path, data, advice):
    path = tmp_path / "battle"
    if data:
        path.write_bytes(data)
    done = run(path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert advice in done.stderr


def test_a_misspelt_field_is_named_beside_the_forecast(tmp_path):
    (path := tmp_path / "duel.json").write_text(json.dumps(battle_file("P P . R R", terain={})))
    done = run(path, "--runs", 1, "--json")
    assert json.loads(done.stdout)["runs"] == 1
    assert done.stderr == "Ignored “terain”. Did you mean “terrain”?\n"


def test_a_battle_that_nobody_wins_is_given_no_length(tmp_path):
    file = battle_file("P P . R R", pikes={"order": "hold"}, raiders={"order": "hold"})
    (path := tmp_path / "standoff.json").write_text(json.dumps(file))
    words = run(path, "--runs", 1).stdout
    assert "Undecided  100%" in words
    assert "to end in" not in words
