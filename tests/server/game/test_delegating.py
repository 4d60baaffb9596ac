"""Handing a side to the commander."""

import json
from itertools import count

import pytest
from django.db import OperationalError

from battlemap.game import play
from battlemap.storage import notices
from rules import Commander
from tests.server.cast import Game, ford, refusal
from tests.server.companies_cast import started
from tests.server.pushes import Pushes

pytestmark = pytest.mark.usefixtures("seeded_dice")

UNDO, REDO = {"type": "undo"}, {"type": "redo"}


def delegate(side, **fields):
    return {"type": "delegate", "side": side, **fields}


@pytest.fixture
def background(monkeypatch):
    """Every run counts as long. Calling this plays those that requests have left behind."""
    left = []
    monkeypatch.setattr(play, "SHORT_RUN_SECONDS", 0)
    monkeypatch.setattr(play, "close_old_connections", lambda: None)
    monkeypatch.setattr(play.FOR_COMMANDERS, "submit", lambda *call: left.append(call))

    def finish():
        while left:
            work, run = left.pop(0)
            work(run)

    return finish


def after_two_orders(monkeypatch, interrupt):
    """Calls `interrupt` while the commander is deciding its third order."""
    decide, calls = Commander.next_order, count(1)

    def next_order(commander, battle):
        if next(calls) == 3:
            interrupt()
        return decide(commander, battle)

    monkeypatch.setattr(Commander, "next_order", next_order)


def test_each_order_is_an_ordinary_step_with_a_push_of_its_own(game):
    pushes = Pushes(game)
    assert game.do(delegate("blue"), "player")["version"] == 2
    state, heard = game.state(), [json.loads(m) for m in pushes.since_last_time()["gm"]]
    assert [message["version"] for message in heard] == list(range(2, state["version"] + 1))
    kinds = [message["events"][0]["type"] for message in heard]
    assert (kinds[0], kinds[-1], state["active"]) == ("delegated", "turn_ended", "red")
    assert {"moved", "volley"} <= set(kinds)


def test_one_undo_takes_it_all_back_and_one_redo_restores_it(game):
    before = game.position()
    game.do(delegate("blue"))
    after = game.position()
    for command, position in [(UNDO, before), (REDO, after)] * 2 + [(UNDO, before)]:
        game.do(command)
        assert game.position() == position
    game.do(UNDO)
    assert game.state()["round"] == 0


def test_a_side_that_is_not_up_yet_waits_for_its_turn(game):
    game.do(delegate("red"), "enemy")
    assert game.state()["version"] == 2
    game.do({"type": "end_turn"}, "player")
    assert game.state()["active"] == "green"
    game.do(UNDO)
    assert game.state()["active"] == "red"


def test_a_side_is_the_commanders_for_one_round_only(game):
    game.do(delegate("red"))
    version = game.do({"type": "end_round"})["version"]
    assert (game.state()["active"], game.state()["version"]) == ("red", version)


def test_under_initiative_it_plays_each_unit_as_it_comes_up(db):
    game = started()
    game.do(delegate("blue"), "player")
    assert game.state()["active"] == "knight"
    game.do({"type": "end_turn"}, "enemy")
    assert game.troop(game.state()["active"])["side"] == "red"
    game.do(UNDO)
    assert game.state()["active"] == "archers"


def test_an_ambush_does_not_stop_it_finishing_the_turn(db):
    game = Game(ford("P P . . w w . . . . R R", sides=ford()["sides"][:2]))
    before = game.position()
    game.do(delegate("blue"), "player")
    assert game.troop("wolves", "player")
    assert game.state()["active"] == "red"
    game.do(UNDO)
    assert game.position() == before


@pytest.mark.parametrize("who", ["ally", "enemy", "watcher", "Ann"])
def test_only_the_gm_and_the_sides_own_link_may_hand_it_over(game, who):
    game.give("Ann", "pikes")
    assert game.send(delegate("blue"), who).status_code == 403
    assert game.state()["version"] == 1


def test_a_player_cannot_undo_it_or_do_it_twice(game):
    game.do(delegate("blue"), "player")
    assert refusal(game.send(UNDO, "player")) == (403, "not_yours")
    assert refusal(game.send(delegate("blue"), "player")) == (409, "already_done")


def test_sending_it_again_or_previewing_it_plays_nothing(game):
    assert game.preview(delegate("blue")).status_code == 200
    first = game.do(delegate("blue", id="once"))
    after = game.state()
    assert (game.do(delegate("blue", id="once")), game.state()) == (first, after)
    assert first["version"] == 2


def test_a_pause_stops_a_player_from_delegating_but_not_the_gm(game):
    game.stage(paused=True)
    assert refusal(game.send(delegate("blue"), "player")) == (409, "paused")
    game.do(delegate("blue"))
    assert game.state()["active"] == "red"


def test_sending_it_again_after_an_undo_or_a_rewind_does_not_set_it_going(game):
    game.do(command := delegate("blue", id="once"))
    for going_back in (UNDO, {"type": "rewind", "version": 3}):
        version = game.do(going_back)["version"]
        game.do(command)
        assert game.state()["version"] == version


def test_only_a_request_that_asks_is_answered_before_a_long_run_ends(game, background):
    before = game.position()
    game.do(delegate("blue"))
    assert game.state()["active"] == "red"
    game.do(UNDO)
    version = game.do(delegate("blue", wait=False))["version"]
    assert (game.state()["active"], game.state()["version"]) == ("blue", version)
    background()
    assert game.state()["active"] == "red"
    game.do(UNDO)
    assert game.position() == before


def test_a_short_run_is_over_before_any_answer(game, monkeypatch):
    monkeypatch.setattr(play, "SHORT_RUN_SECONDS", 3600)
    game.do(delegate("blue", wait=False))
    assert game.state()["active"] == "red"


def test_an_undo_amid_a_run_stops_it_and_takes_it_all_back(game, background, monkeypatch, caplog):
    before = game.position()
    seen = game.do(delegate("blue", wait=False))["version"]

    def undo():
        assert refusal(game.send(UNDO | {"expect": seen})) == (409, "stale")
        assert refusal(game.send(UNDO | {"expect": seen - 1, "wait": False})) == (409, "stale")
        game.do(UNDO | {"expect": seen, "wait": False})

    after_two_orders(monkeypatch, undo)
    background()
    assert (game.position(), game.state()["version"], caplog.text) == (before, seen + 3, "")


def test_a_run_stays_stopped_if_somebody_acts_straight_after_an_undo(game, background):
    game.do(delegate("red"))
    game.do({"type": "end_turn", "wait": False})
    game.do(hold := {"type": "standing_order", "troop": "pikes", "order": "hold"})
    game.do(UNDO)
    version = game.do(hold)["version"]
    background()
    assert (game.state()["active"], game.state()["version"]) == ("red", version)


@pytest.mark.parametrize(
    "command",
    [
        {"type": "standing_order", "troop": "pikes", "order": "hold"},
        delegate("blue", wait=False),
        delegate("blue", wait=False, id="once"),
        delegate("blue"),
    ],
)
def test_the_turn_is_played_once_whatever_else_comes_amid_it(
    game, background, monkeypatch, caplog, command
):
    game.do(delegate("blue", wait=False, id="once"))
    pushes = Pushes(game)
    after_two_orders(monkeypatch, lambda: game.do(command))
    background()
    heard = [e["type"] for m in pushes.since_last_time()["gm"] for e in json.loads(m)["events"]]
    assert (heard.count("turn_ended"), game.state()["active"], caplog.text) == (1, "red", "")


def test_the_commander_keeps_stopping_for_the_room_to_push_its_orders(game, monkeypatch):
    stops = []
    monkeypatch.setattr(play, "ORDERS_AT_ONCE", 2)
    monkeypatch.setattr(notices, "wait_for_room", lambda _: stops.append(game.state()["version"]))
    game.do(delegate("blue"))
    assert stops == list(range(4, game.state()["version"] + 1, 2)) != []


def test_a_run_that_fails_in_the_background_is_offered_to_the_gm_again(
    game, background, monkeypatch, caplog
):
    def fill_the_disk():
        raise OperationalError("database or disk is full")

    game.do(delegate("blue", wait=False))
    after_two_orders(monkeypatch, fill_the_disk)
    background()
    assert "The commander stopped" in caplog.text
    offer = game.get().text.split('id="delegate-')[1]
    assert '<option value="blue" selected>' in offer.split("Play this side")[0]
    assert "has not finished with Harrow" in offer
    game.do(delegate("blue"))
    assert game.state()["active"] == "red"
    assert "has not finished" not in game.get().text
