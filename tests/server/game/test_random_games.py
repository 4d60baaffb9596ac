"""Whole games through the API, of which many commands are refused."""

import json
from random import Random

import pytest

from battlemap.game import drafts
from battlemap.storage import store
from rules import RandomDice
from tests.rules import random_games as troops
from tests.rules.companies import random_games as companies
from tests.server.cast import WHO_PLAYS, Game
from tests.server.markup import Markup
from tests.server.pushes import SCREENS, Pushes

TRIES = 100
SEED_WITH_FOG = 3


def reloaded(game):
    store._cache.clear()
    return store.current(game.id)


def assert_tells_only_of_known_troops(message, before, after):
    known = {troop["id"] for state in (before, after) for troop in state["troops"]}
    assert set(message["troops"]) <= known
    page = Markup(message["html"])
    assert {*page.values("data-troop"), *page.values("data-select")} <= known
    assert {event["troop"] for event in message["events"] if event.get("troop")} <= known


def assert_pages_show_what_is_known(game):
    for who in (*WHO_PLAYS.values(), "watcher"):
        known = game.state(who)["troops"]
        on_field = {troop["id"] for troop in known if not (troop["destroyed"] or troop["waiting"])}
        waiting = {troop["id"] for troop in known if troop["waiting"]}
        for path in ("", "table/") if who == "watcher" else ("",):
            page = Markup(game.get(path, who).text)
            assert set(page.values("data-troop")) == on_field
            assert set(page.values("data-select")) <= on_field | waiting
        forces = game.get("forces/", who).text
        for troop in known:
            assert troop["name"] in forces
            assert troop["name"] in game.get("card/", who, troop=troop["id"]).text


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("games", [troops, companies], ids=["troops", "companies"])
@pytest.mark.thinned(one_in=2)
def test_a_random_game_is_pushed_stored_and_undone_faithfully(
    db, monkeypatch, games, seed, thinned
):
    rng = Random(seed)
    monkeypatch.setattr(drafts, "DICE", RandomDice(rng))
    file = games.random_battle_file(rng)
    game = Game(troops.in_fog(rng, file) if seed == SEED_WITH_FOG else file, setup=True)
    start, pushes, accepted = game.position(), Pushes(game), 0
    commands = games.random_commands(rng, lambda: store.current(game.id).battle)

    tries = thinned(range(TRIES), one_in=3)
    for _ in tries:
        side, command = next(commands)
        if rng.random() < 0.1:
            command = {"type": rng.choice(["undo", "undo", "redo"])}
        before = store.current(game.id)
        assert game.preview(command, WHO_PLAYS[side]).status_code in (200, 400, 403, 409)
        response = game.send(command, WHO_PLAYS[side])
        assert response.status_code in (200, 400, 403, 409)
        if response.status_code != 200:
            assert store.current(game.id) == before
            continue

        after = store.current(game.id)
        versions = list(range(before.version + 1, after.version + 1))
        assert response.json()["version"] == versions[0]
        assert len(versions) == 1 or after.history.last_step.joins, "Only the commander adds steps"
        assert response.json()["events"]
        assert reloaded(game) == after
        for who, texts in pushes.since_last_time().items():
            messages = [json.loads(text) for text in texts]
            assert [message["version"] for message in messages] == versions
            states = [SCREENS[who].audience.view(then).as_json() for then in (before, after)]
            for message in messages:
                assert_tells_only_of_known_troops(message, *states)
        if (accepted := accepted + 1) == len(tries) // 5:
            assert_pages_show_what_is_known(game)

    assert accepted > len(tries) // 5
    assert_pages_show_what_is_known(game)
    while game.send({"type": "undo"}).status_code == 200:
        pass
    assert game.position() == start
    store._cache.clear()
    assert game.position() == start
