"""No spoilt command gives a 500, wherever it is sent. rules/test_bad_input.py has the rules'."""

from random import Random

import pytest

from battlemap.game import drafts
from battlemap.models import Key
from battlemap.storage import store
from rules import RandomDice
from rules.engine import SHARED_COMMANDS
from tests.rules import random_games as troops
from tests.rules.boards import battle_file
from tests.rules.companies import random_games as companies
from tests.server.cast import WHO_PLAYS, Game
from tests.server.files.fixtures import plain, send_map
from tests.server.pushes import Pushes
from tests.server.robustness.spoiling import Faults, spoilt_json

pytestmark = pytest.mark.usefixtures("unhurried")

OUTSIDE_THE_RULES = [{"type": "undo"}, {"type": "redo"}, {"type": "rewind", "version": 0}]
FRAME = {"x": 1, "y": 1, "width": 5, "height": 5}
GESTURES = [
    ("plan/", {"moves": [{"troop": "slingers", "squares": [[1, 3], [2, 3]]}], "freely": True}),
    ("plan/", {"moves": [{"troop": "slingers", "squares": [[1, 3], [2, 3]]}] * 2}),
    ("plan/", {"moves": [{"troop": "slingers", "line": [[1, 3], [4, 3]], "flip": True}]}),
    ("plan/figure/", {"type": "move_figure", "figure": "maud", "square": [1, 3]}),
    ("plan/", {"moves": [{"troop": "slingers", "preset": "column"}]}),
    ("stage/", {"camera": "locked", "trim": 99, "frame": FRAME}),
    ("map/measure/", {"corners": [1, 1, 4, 4], "across": 3}),
]


def lifting_the_fog():
    """It needs a decided battle under fog, which random play seldom reaches."""
    file = battle_file("P P . R R", options={"fog": True})
    commands = [{"type": "start"}, {"type": "remove_troop", "troop": "raiders"}]
    script = ((None, command) for command in [*commands, {"type": "lift_fog"}])
    return list(troops.play(Random(0), lambda _: file, lambda *_: script, 3))[2]


def one_of_each(games):
    """Some commands are rare in random play, so games go on until every kind has come up."""
    steps = {"lift_fog": lifting_the_fog()} if games is troops else {}
    for seed in range(100):
        steps |= {step.command["type"]: step for step in games.random_game(seed)}
        rules = next(iter(steps.values())).before.rules
        kinds = [*rules.commands, *(SHARED_COMMANDS if games is troops else ())]
        missing = {kind.__struct_config__.tag for kind in kinds} - set(steps)
        if seed >= 7 and not missing:
            return steps
    pytest.fail(f"Random play never gave {missing}")


def move_to(game, battle):
    """Makes the game stand just where the battle does, which no battle file could say."""
    game.id = store.create(battle, {digest: plain() for digest, _ in store.pictures_named(battle)})
    keys = Key.objects.filter(battle_id=game.id).exclude(role="watch")
    game.keys = {WHO_PLAYS[key.side or None]: key.secret for key in keys}


@pytest.mark.parametrize("games", [troops, companies], ids=["troops", "companies"])
def test_a_spoilt_command_of_any_type_is_played_or_refused(monkeypatch, games, thinned):
    rng, faults, steps = Random(0), Faults(), one_of_each(games)
    monkeypatch.setattr(drafts, "DICE", RandomDice(rng))
    game = Game(setup=True)
    for step in thinned(list(steps.values()), one_in=2):
        move_to(game, step.before)
        pushes = Pushes(game)
        for command in [*thinned([step.command] * 9, one_in=9), rng.choice(OUTSIDE_THE_RULES)]:
            body, who = spoilt_json(rng, command), rng.choice(["gm", WHO_PLAYS[step.side]])
            for path in ("dice/", "sheet/"):
                faults.attempt((path, body), game.ask, path, body)
            faults.attempt(("preview", body), game.preview, body, who)
            if (sent := faults.attempt(body, game.send, body, who)) and sent.status_code == 200:
                faults.attempt(("push", body), pushes.since_last_time)
                game.do({"type": "rewind", "version": 0})
    assert not faults


@pytest.mark.parametrize(("path", "body"), GESTURES)
def test_a_spoilt_gesture_is_answered_or_refused(game, path, body, thinned):
    rng, faults = Random(0), Faults()
    send_map(game, plain())
    assert game.ask(path, body).status_code == 200
    for _ in thinned(range(80), one_in=4):
        faults.attempt(spoilt := spoilt_json(rng, body), game.ask, path, spoilt)
    assert not faults
    assert game.get().status_code == 200
