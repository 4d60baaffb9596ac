"""Under Real dice, a player's command waits for its faces."""

import pytest

from battlemap.models import LogEntry
from tests.rules.companies.table import FAST
from tests.server.cast import FIGHT, RAIDERS_LOSE_BY_9, Game, ford, reason, refusal, slingers_to
from tests.server.companies_cast import ATTACK, companies, started
from tests.server.markup import Markup

pytestmark = pytest.mark.django_db
ROLL = {"type": "roll", "formula": "2d6+d20", "reason": "Omens"}


def with_real_dice(game=None, players_type="none"):
    game = game or Game()
    game.stage(real_dice=True, players_type=players_type)
    return game


def request(game, command=FIGHT, by="player"):
    before, response = game.state(), game.send(command, by)
    assert response.status_code == 202, response.text
    assert (response.json()["events"], game.state()) == ([], before)
    return response.json()["waiting"]["request"]


def answer(number, **fields):
    return {"type": "answer_request", "request": number, **fields}


def cancel(number):
    return {"type": "cancel_request", "request": number}


def listed(game, who="gm"):
    return Markup(game.get("dice/requests/", who).text).text.strip()


def asked(game, command, who):
    return Markup(game.ask("dice/", command, who).text).values("data-dice-of")


def test_a_fight_waits_and_is_then_the_players_own_step_made_once():
    game = with_real_dice()
    number = request(game, FIGHT | {"id": "a"})
    assert request(game, FIGHT | {"id": "a"}) == request(game) == number
    assert "Pikes: fight Raiders" in listed(game)
    assert "Waiting" in listed(game, "player")
    assert not any(listed(game, who) for who in ("ally", "enemy", "watcher"))
    assert asked(game, answer(number), "gm") == ["pikes", "raiders"]

    done = game.do(answer(number, dice=RAIDERS_LOSE_BY_9))

    assert game.troop("raiders")["owed"] == 9
    assert LogEntry.objects.get(version=done["version"]).side == "blue"
    assert listed(game) == listed(game, "player") == ""
    assert game.do(answer(number)) == done
    assert game.do(FIGHT | {"id": "a"}, "player")["version"] == done["version"]
    assert refusal(game.send(cancel(number), "player")) == (409, "not_waiting")


def test_what_rolls_nothing_does_not_wait_and_nothing_does_with_real_dice_off():
    game = with_real_dice(players_type="all")
    game.do(slingers_to(1), "player")
    game.do({"type": "undo"}, "player")
    assert refusal(game.send(FIGHT | {"troop": "slingers"}, "enemy")) == (409, "not_touching")
    game.stage(real_dice=False)
    assert refusal(game.send(FIGHT | {"dice": RAIDERS_LOSE_BY_9}, "player")) == (403, "gm_only")
    assert game.do(FIGHT, "player")["events"]


def test_wrong_faces_leave_it_waiting_and_only_the_gm_answers_even_in_a_pause():
    game = with_real_dice()
    number = request(game, ROLL)
    assert "2d6 + 1d20, Omens" in game.ask("dice/", answer(number)).text
    assert refusal(game.send(answer(number, dice={"roll": [7, 1, 1]}))) == (400, "bad_dice")
    assert refusal(game.send(answer(number), "player")) == (403, "gm_only")
    assert refusal(Game().send(answer(number))) == (409, "not_waiting")
    game.do(cancel(number), "enemy")
    game.stage(paused=True)
    assert refusal(game.send(FIGHT, "player")) == (409, "paused")
    (event,) = game.do(answer(number, dice={"roll": [6, 1, 20]}))["events"]
    assert (event["side"], event["total"]) == ("blue", 27)


@pytest.mark.parametrize(("by", "told"), [("gm", "The GM declined it"), ("player", "")])
def test_it_can_be_declined_or_withdrawn(by, told):
    game = with_real_dice()
    number = request(game, FIGHT | {"id": 7})
    assert refusal(game.send({"type": "end_turn"}, "player")) == (409, "dice_awaited")
    game.do(cancel(number), by)
    assert listed(game) == ""
    assert told in listed(game, "player") if told else not listed(game, "player")
    assert refusal(game.send(answer(number))) == (409, "not_waiting")
    assert refusal(game.send(FIGHT | {"id": 7}, "player")) == (409, "not_carried_out")
    game.do(cancel(number), "player")
    assert listed(game, "player") == ""
    game.do({"type": "end_turn"}, "player")


def test_it_is_checked_when_answered_and_its_player_is_told_why_it_failed():
    game = with_real_dice()
    number = request(game)
    game.do(FIGHT)
    refused = game.send(answer(number))
    assert refused.status_code == 409
    assert reason(refused) in listed(game, "player")
    assert listed(game) == ""


def test_a_player_who_types_their_own_leaves_the_defenders_to_the_gm():
    game = with_real_dice(players_type="own")
    assert asked(game, FIGHT, "player") == ["pikes"]
    assert refusal(game.send(FIGHT | {"dice": RAIDERS_LOSE_BY_9}, "player")) == (403, "not_yours")
    assert refusal(game.send(FIGHT | {"dice": {"pikes": [1]}}, "player")) == (400, "bad_dice")
    number = request(game, FIGHT | {"dice": {"pikes": [9, 4, 8]}})
    assert 'value="9 4 8"' in game.ask("dice/", answer(number)).text
    game.do(answer(number, dice={"raiders": [2, 7, 6]}))
    assert game.troop("raiders")["owed"] == 9
    assert game.do(ROLL | {"dice": {"roll": [1, 2, 3]}}, "player")["events"][0]["total"] == 6


def test_a_player_types_both_sides_only_while_allowed():
    game, typed = with_real_dice(), FIGHT | {"dice": RAIDERS_LOSE_BY_9}
    assert refusal(game.send(typed, "player")) == (403, "gm_only")
    assert game.ask("dice/", FIGHT, "player").status_code == 403
    game.stage(players_type="all")
    assert game.ask("dice/", FIGHT, "watcher").status_code == 403
    assert asked(game, FIGHT, "player") == ["pikes", "raiders"]
    game.do(typed, "player")
    assert game.troop("raiders")["owed"] == 9


def test_a_hidden_troop_answers_as_one_that_does_not_exist():
    game = with_real_dice(players_type="all")
    for ask in (game.send, lambda command, who: game.ask("dice/", command, who)):
        hidden, absent = (
            ask({"type": "fight", "troop": "raiders", "target": target}, "enemy")
            for target in ("guards", "ghosts")
        )
        assert hidden.status_code == absent.status_code == 400
        assert Markup(hidden.text).text.replace("guards", "ghosts") == Markup(absent.text).text


def test_an_attack_declared_under_fast_rules_keeps_the_faces_typed_for_it():
    game = with_real_dice(started(companies(options=FAST)))
    (roll,) = game.preview(ATTACK).json()["rolls"]
    number, faces = request(game, ATTACK), [7] * roll["dice"]
    assert "attack Reavers" in listed(game)
    game.do(answer(number, dice={"watch": faces}))
    events = game.do({"type": "end_round"})["events"]
    assert next(event for event in events if event["roll"])["throws"][0]["dice"] == faces


def test_a_link_can_have_only_so_many_waiting():
    game = with_real_dice()
    for sides in range(1, 11):
        request(game, ROLL | {"formula": f"d{sides}"})
    assert refusal(game.send(ROLL, "player")) == (409, "too_many")


def test_a_deed_asks_for_the_faces_of_its_own_dice():
    bolt = {"name": "Bolt", "kind": "harm", "amount": "2d6+1"}
    seren = {"id": "seren", "name": "Seren", "side": "blue", "square": [4, 2], "deeds": [bolt]}
    game = with_real_dice(Game(ford(figures=[seren])))
    number = request(game, {"type": "deed", "figure": "seren", "deed": "Bolt", "target": "raiders"})
    assert "Seren: Bolt on Raiders" in listed(game)
    assert "Seren: 2d6" in game.ask("dice/", answer(number)).text
    game.do(answer(number, dice={"seren": [6, 2]}))
    assert game.troop("raiders")["owed"] == 9
