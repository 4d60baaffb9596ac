"""A player's link never changes side, whatever becomes of their troops."""

import pytest

from battlemap.models import Key
from tests.server.cast import Game, reason, refusal, slingers_to


@pytest.fixture
def game(db):
    game = Game(setup=True)
    game.give("Bob", "slingers")
    game.do({"type": "configure", "options": {"players_place": True}})
    return game


@pytest.mark.parametrize("name", ["Bob", "bob", " BOB "])
def test_troops_of_another_side_are_refused(game, name):
    game.give("Cy", "raiders")
    before = list(Key.objects.order_by("pk").values())
    response = game.submit("share/give/", player=name, troop="raiders")
    assert response.status_code == 409
    assert "The link for Bob belongs to" in reason(response)
    assert list(Key.objects.order_by("pk").values()) == before


def test_a_troop_that_changes_side_does_not_take_its_player_along(game):
    game.do({"type": "edit_troop", "troop": "slingers", "changes": {"side": "red"}})
    assert game.state("Bob") == game.state("player")
    assert refusal(game.send(slingers_to(1), "Bob")) == (403, "not_yours")
    assert game.submit("share/give/", player="Bob", troop="slingers").status_code == 409
    game.do({"type": "undo"})
    game.do(slingers_to(1), "Bob")


def test_an_enemy_with_a_removed_troops_id_stays_hidden_from_its_player(game):
    sheet = ("id", "name", "squares", "attack", "talent", "discipline", "morale")
    troop = {name: game.troop("slingers")[name] for name in sheet}
    game.do({"type": "remove_troop", "troop": "slingers"})
    game.do({"type": "add_troop", "troop": troop | {"side": "red", "hidden": True}})
    assert game.troop("slingers", "Bob") is None
    assert game.send(slingers_to(1), "Bob").status_code == 400


def test_a_player_whose_side_is_gone_gets_a_new_link(game):
    state, old_link = game.state(), game.address(by="Bob")
    for piece in (*state["troops"], *state["figures"]):
        if piece["side"] == "blue":
            kind = "troop" if "squares" in piece else "figure"
            game.do({"type": f"remove_{kind}", kind: piece["id"]})
    others = [side for side in state["sides"] if side["id"] != "blue"]
    game.do({"type": "configure", "sides": [*others, {"id": "new", "name": "New"}]})
    game.give("Bob", "raiders")
    assert game.client.get(old_link).status_code == 404
    assert game.get(by="Bob").status_code == 200


def test_a_reserve_can_be_given_before_it_arrives(game):
    game.do({"type": "edit_troop", "troop": "slingers", "changes": {"arrives": 3}})
    assert 'value="slingers">Slingers (reserve)' in game.get("share/").text
    game.give("Cy", "slingers")
    game.do({"type": "start"})
    assert game.get(by="Cy").status_code == 200
    game.do({"type": "bring_on", "troop": "slingers"})
    game.do(slingers_to(1), "Cy")
