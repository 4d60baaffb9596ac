"""Every moment of whole games, with hidden troops, undoings and rewinds."""

import re
from random import Random

import pytest

from battlemap.game import drafts
from battlemap.storage import rewind, store
from rules import RandomDice
from tests.rules import random_games as troops
from tests.rules.companies import random_games as companies
from tests.server.cast import WHO_PLAYS, Game
from tests.server.files.test_archive import copy_of
from tests.server.markup import Markup

pytestmark = pytest.mark.usefixtures("no_child_process")

VERSIONS = 30
OUTSIDERS = ("player", "enemy", "watcher")


@pytest.fixture(params=[troops, companies], ids=["troops", "companies"])
def played(db, monkeypatch, request):
    """A game, and the state that each role was given at each of its versions."""
    rng = Random(1)
    monkeypatch.setattr(drafts, "DICE", RandomDice(rng))
    game = Game(request.param.random_battle_file(rng), setup=True)
    commands = request.param.random_commands(rng, lambda: store.current(game.id).battle)
    states = []
    while len(states) <= VERSIONS:
        states.append({who: game.state(who) for who in ("gm", *OUTSIDERS)})
        while game.send(*next_command(rng, commands, states)).status_code != 200:
            pass
    return game, states


def next_command(rng, commands, states):
    if len(states) < 5 or rng.random() > 0.2:
        # The commander takes several versions at once, and the random picture was never uploaded.
        side, command = next(
            c for c in commands if not re.search("delegate|set_(picture|art)", str(c))
        )
        return command, WHO_PLAYS[side]
    troop = rng.choice(states[-1]["gm"]["troops"])
    hide = {"type": "edit_troop", "troop": troop["id"], "changes": {"hidden": not troop["hidden"]}}
    rewind = {"type": "rewind", "version": len(states) - 3}
    return rng.choice([hide, hide, rewind, {"type": "undo"}, {"type": "redo"}]), "gm"


def ids(state):
    return {troop["id"] for troop in state["troops"]}


@pytest.mark.thinned(one_in=2)
def test_a_replay_shows_what_the_role_saw_from_start_on(played, thinned):
    game, states = played
    secrets = 0
    for who in OUTSIDERS:
        for version in thinned(Random(0).sample(range(len(states)), len(states)), one_in=3):
            moment = game.get(f"replay/{version}/", who).json()
            version = moment["version"]
            whole, seen = states[version]["gm"], states[version][who]
            assert seen["round"]
            standing = {t["id"] for t in seen["troops"] if not (t["destroyed"] or t["waiting"])}
            assert set(Markup(moment["html"]).values("data-troop")) == standing
            known = ids(seen) | ids(states[version - 1][who])
            for troop in (troop for troop in whole["troops"] if troop["id"] not in known):
                secrets += 1
                assert f"'{troop['id']}'" not in str(moment["events"]), (who, version)
                # A copy is numbered among the troops in view, so it may share a hidden one's name.
                in_view = (*seen["troops"], *states[version - 1][who]["troops"])
                if not any(troop["name"] in other["name"] for other in in_view):
                    assert troop["name"] not in str(moment), (who, version)
    assert secrets


@pytest.mark.thinned(one_in=2)
def test_a_rewind_gives_the_state_of_that_version_and_can_be_undone(played, thinned):
    game, states = played
    end = game.position()
    for version in thinned(Random(0).sample(range(len(states)), len(states)), one_in=3):
        game.do({"type": "rewind", "version": version})
        store._cache.clear()
        assert game.state() | {"version": version} == states[version]["gm"]
        game.do({"type": "undo"})
        assert game.position() == end


@pytest.mark.thinned(one_in=2)
def test_a_rewound_battle_is_exported_with_its_past_and_its_future(played):
    game, states = played
    end = game.position()
    game.do({"type": "rewind", "version": 9})
    copy = copy_of(game)
    rewind._recent.clear()
    assert copy.state() == game.state()
    assert copy.get("save/report/").text == game.get("save/report/").text
    copy.do({"type": "undo"})
    assert copy.position() == end
    copy.do({"type": "rewind", "version": 4})
    assert copy.state() | {"version": 4} == states[4]["gm"]
