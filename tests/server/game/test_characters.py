"""Characters through the server: their players, cards, undo and storage."""

import io

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from battlemap.files.archive import import_battle
from battlemap.game import battles
from battlemap.game.campaign import make_next
from battlemap.models import Key
from battlemap.storage import store
from tests.server.access.test_fog_channels import night
from tests.server.cast import Game, ford, refusal
from tests.server.pushes import Pushes

DEEDS = [
    {"name": "Bolt", "kind": "harm", "amount": "1d4", "uses": 2, "reach": 3},
    {"name": "Bless", "kind": "boost", "amount": "2"},
]
LONG_BLESSING = DEEDS[1] | {"rounds": 2}
# It shares its id with a troop.
MAUD = {"id": "pikes", "name": "Maud", "side": "blue", "square": [3, 2], "speed": 3, "deeds": DEEDS}
BOLT = {"type": "deed", "figure": "pikes", "deed": "Bolt", "target": "raiders"}
BLESS = BOLT | {"deed": "Bless", "target": "pikes"}
WALK = {"type": "move_figure", "figure": "pikes", "square": [4, 2]}
UNDO = {"type": "undo"}


@pytest.fixture
def game(db):
    game = Game(ford(figures=[MAUD]))
    game.give("Bob", "pikes", "slingers", "guards")
    assert game.submit("share/give/", player="Ann", figure="pikes").status_code == 200
    game.keys["Ann"] = Key.objects.get(player="Ann").secret
    return game


def test_a_player_plays_only_the_character_or_the_troops_that_they_were_given(game):
    assert refusal(game.send(BOLT, "Bob")) == (403, "not_yours")
    fight = {"type": "fight", "troop": "pikes", "target": "raiders"}
    assert refusal(game.send(fight, "Ann")) == (403, "not_yours")
    game.do(WALK, "Ann")
    assert refusal(game.send(UNDO, "Bob")) == (403, "not_yours")
    game.do(UNDO, "Ann")
    game.do({"type": "attach", "figure": "pikes", "troop": "slingers"}, "Ann")
    game.do(UNDO, "Ann")
    assert "Commands Maud." in game.get("share/").text


def test_a_side_does_not_wait_for_a_character_which_can_still_act(game):
    game.do({"type": "end_turn"}, "Bob")
    assert game.state()["done"] == ["blue"]
    game.do(BOLT, "Ann")
    assert refusal(game.send(UNDO, "Ann")) == (403, "not_yours")


@pytest.mark.parametrize("command", [BOLT, BLESS, WALK])
def test_undo_restores_what_was_used(game, command):
    before = game.position()
    game.do(command, "Ann")
    assert game.state()["characters"] != before["characters"]
    game.do(UNDO)
    assert game.position() == before


def test_the_card_lights_the_targets_in_reach_and_shows_uses_to_the_team(game):
    card = game.get("card/", "Ann", figure="pikes", deed="Bolt").text
    assert ('data-target="raiders"' in card, 'data-target="archers"' in card) == (True, True)
    game.do(WALK | {"square": [2, 2]}, "Ann")
    assert 'data-target="archers"' not in game.get("card/", "Ann", figure="pikes", deed="Bolt").text
    game.do(BOLT, "Ann")
    card = game.get("card/", "Ann", figure="pikes", deed="Bolt").text
    assert ("1 of 2 left" in card, "data-target" in card) == (True, False)
    assert "of 2 left" not in game.get("card/", "enemy", figure="pikes").text
    assert "Maud used Bolt on Raiders" in game.get(by="enemy").text


def test_a_hidden_character_is_in_nothing_that_an_enemy_gets(game):
    game.do({"type": "add_figure", "name": "Sly", "side": "blue", "square": [0, 0], "hidden": True})
    (sly,) = (figure["id"] for figure in game.state()["figures"] if figure["name"] == "Sly")
    game.do({"type": "edit_figure", "figure": sly, "changes": {"bonus": 2, "deeds": DEEDS}})
    game.do({"type": "attach", "figure": sly, "troop": "pikes"}, "player")
    game.do(BLESS | {"figure": sly}, "player")
    game.do({"type": "fight", "troop": "pikes", "target": "raiders"}, "player")
    game.do({"type": "remove_figure", "figure": sly})
    game.do(UNDO)
    for by in ("enemy", "watcher"):
        pages = [game.get(by=by), game.get("card/", by, figure=sly, troop="pikes")]
        shown = "".join([str(game.state(by)), *(page.text for page in pages)])
        assert ("Sly" in shown, sly in shown, "Bless +2" in shown) == (False, False, True)


def test_what_a_scout_sights_is_pushed_and_its_move_is_final(db):
    game = night(figures=[MAUD | {"square": [7, 1]}])
    pushes = Pushes(game)
    assert "Archers" not in pushes.view("player")
    game.do(WALK | {"square": [10, 1]}, "player")
    assert 'data-troop=\\"archers' in "".join(pushes.since_last_time()["player"])
    assert refusal(game.send(UNDO, "player")) == (403, "not_yours")


def test_real_dice_are_asked_for_under_the_figures_name(game):
    game.stage(real_dice=True)
    request = game.send(BOLT, "Ann").json()["waiting"]["request"]
    answer = {"type": "answer_request", "request": request}
    form = game.ask("dice/", answer).text
    assert ("Maud" in form, "Pikes" in form) == (True, False)
    assert game.do(answer | {"dice": {"pikes": [4]}})["events"][0]["total"] == 4


def test_characters_travel_in_copies_and_exports_and_to_the_next_battle(game):
    game.do(BLESS, "Ann")
    exported = io.BytesIO(game.get("save/battle/").getvalue())
    for copy in (import_battle(exported), battles.duplicate(game.id)):
        assert store.current(copy).battle.parts == store.current(game.id).battle.parts
    following = make_next(game.id, "Next", restored=True).battle_id
    assert Key.objects.get(battle_id=following, player="Ann").figures == ["pikes"]


@pytest.mark.django_db(transaction=True)
def test_a_stored_players_link_keeps_its_troops_and_has_no_figures():
    earlier = ("battlemap", "0006_briefings_and_next_battles")
    apps = MigrationExecutor(connection).migrate([earlier]).apps
    battle = apps.get_model("battlemap", "Battle").objects.create(name="Old", rules="troops")
    apps.get_model("battlemap", "Key").objects.create(battle=battle, player="Bob", troops=["pikes"])
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    assert Key.objects.values_list("troops", "figures").get() == (["pikes"], [])


def test_a_boost_shows_its_rounds_on_the_card_and_no_dice_if_it_has_none(game):
    game.do({"type": "edit_figure", "figure": "pikes", "changes": {"deeds": [LONG_BLESSING]}})
    game.do(BLESS, "Ann")
    assert "Bless +2 (2 rounds left)" in game.get("card/", troop="pikes").text
    page = game.get().text
    assert ("Pikes: +2 for 2 rounds" in page, "roll formula" in page) == (True, False)
    game.do({"type": "end_round"})
    assert "Bless +2 (1 round left)" in game.get("card/", "enemy", troop="pikes").text


def test_a_dragged_figure_is_told_its_cost_or_its_refusal(game):
    def plan(command, by="Ann"):
        return game.ask("plan/figure/", command, by).json()

    assert plan(WALK) == {"cost": "Move 1 of 3"}
    assert plan(WALK | {"square": [-1, 2]})["refusal"]
    assert plan(WALK, "enemy")["refusal"]
    assert plan(WALK | {"override": True}, "gm") == {"cost": ""}
    assert plan(BOLT)["refusal"]


def test_the_report_gives_a_deeds_total_with_its_dice(game):
    deeds = [DEEDS[0] | {"amount": "1d4+2"}]
    game.do({"type": "edit_figure", "figure": "pikes", "changes": {"deeds": deeds}})
    game.do(BOLT | {"dice": {"pikes": [3]}})
    assert "1d4+2 rolled 5 (3). Raiders: 5 damage." in game.get("save/report/").text
