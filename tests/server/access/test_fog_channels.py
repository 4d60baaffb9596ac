"""Under fog: signals, the watch link, undo, the log and replay, and copies of the battle."""

import json

import pytest

from battlemap.game import battles
from battlemap.live.signals import Drag, Measure, Ping, Placement
from battlemap.storage import store
from rules import write_battle
from rules.core.knowledge import knowledge
from tests.rules.boards import battle_file
from tests.server.cast import AT_THE_TABLE, Game, move, refusal
from tests.server.files.test_archive import copy_of
from tests.server.files.test_art import give, who_gets
from tests.server.game.test_next_battle import state_behind
from tests.server.pushes import SCREENS, Pushes

# Three teams, who see three squares. Pikes and Raiders see each other; nobody sees the rest.
NIGHT = """
    P P . . R R . . . . . . A A
    . . . . . . . . . . . . . .
    . . . . . . . . . . . . . .
    . . . . . . . . . . . . . .
    . . . . . . . . . . . . . .
    . . . . . . . . . . . . . .
    S S . . . . . . . . . . E E
"""
EVERYBODY = set(SCREENS)


def night(options=(), **changes):
    options = {"fog": True, "sight": 3, "turn_order": "free", **dict(options)}
    return Game(battle_file(NIGHT, options=options, **changes))


def to(troop, x, y):
    return move(troop, (x, y), (x + 1, y))


def ids(state):
    return [troop["id"] for troop in state["troops"]]


def shown_to(game, signal, sent_by):
    battle = store.current(game.id).battle
    return {who for who, screen in SCREENS.items() if signal.as_seen_on(screen, battle, sent_by)}


def drag_raiders_to(x):
    return Drag([Placement("raiders", [(x, 0), (x + 1, 0)])])


def lift(game):
    game.do({"type": "declare_winner", "sides": ["blue"]})
    game.do({"type": "lift_fog"})


@pytest.fixture
def game(db):
    return night()


def test_an_enemy_sees_a_drag_only_while_it_is_over_ground_in_sight(game):
    assert shown_to(game, drag_raiders_to(3), "red") == {"gm", "enemy", "player"}
    assert shown_to(game, drag_raiders_to(5), "red") == {"gm", "enemy"}
    lift(game)
    assert shown_to(game, drag_raiders_to(5), "red") == EVERYBODY


def test_a_player_points_only_for_their_team_and_the_gm_for_everybody(game):
    for signal in (Ping((3, 0)), Measure((3, 0), (4, 0))):
        assert shown_to(game, signal, "red") == {"gm", "enemy"}
    assert shown_to(game, Ping((13, 0)), None) == EVERYBODY
    game.do({"type": "configure", "options": {"watchers_see": "red"}})
    assert shown_to(game, Ping((3, 0)), "red") == {"gm", "enemy", "watcher", "table"}


def test_the_gms_measurement_is_shown_to_the_teams_that_see_both_its_ends(game):
    assert shown_to(game, Measure((1, 0), (4, 0)), None) == {"gm", "player", "enemy"}
    assert shown_to(game, Measure((12, 0), (1, 0)), None) == {"gm", "enemy"}


@pytest.mark.parametrize("path", ["table/", "table/invite/"])
def test_a_player_is_not_given_a_watch_link_that_has_another_teams_view(game, path):
    assert game.get(path, "enemy").status_code < 400
    game.do({"type": "configure", "options": {"watchers_see": "blue"}})
    assert game.get(path, "player").status_code < 400
    refused = game.get(path, "enemy")
    assert refused.status_code == 403
    assert "has the view of Harrow" in refused.text


def test_a_player_cannot_undo_a_move_that_sighted_an_enemy(game):
    game.do(to("slingers", 5, 6), "player")
    game.do({"type": "undo"}, "player")
    game.do(to("raiders", 9, 4), "enemy")
    assert refusal(game.send({"type": "undo"}, "enemy")) == (403, "not_yours")


def test_a_player_can_undo_a_move_that_only_an_unseen_enemy_saw(db):
    game = night(house_rules=[{"name": "Owls", "side": "green", "sight": 4}])
    game.do(to("slingers", 5, 6), "player")
    assert "slingers" in ids(game.state("ally"))
    game.do({"type": "undo"}, "player")
    assert "slingers" not in json.dumps(game.state("ally"))
    game.do({"type": "redo"}, "player")
    assert "slingers" in ids(game.state("ally"))


def test_a_troop_appears_and_vanishes_live_when_another_moves(game):
    pushes = Pushes(game)
    game.do(to("pikes", 0, 4), "player")
    (gone,) = pushes.since_last_time()["player"]
    game.do({"type": "undo"}, "player")
    (back,) = pushes.since_last_time()["player"]
    drawn = ['data-troop="raiders"' in json.loads(push)["html"] for push in (gone, back)]
    assert drawn == [False, True]
    assert json.loads(gone)["html"].count("delete:#troops-") == 2
    assert "troop" in json.loads(back)["cards"]
    assert json.loads(back)["troops"] == ["pikes", "raiders"]


def test_lifting_the_fog_opens_the_log_and_replay_but_not_what_was_hidden(db):
    game = night(elves={"hidden": True})
    game.do(to("elves", 11, 6), "ally")
    version = game.do(to("archers", 11, 0), "enemy")["version"]
    paths = ("log/?before=99", f"replay/{version}/")

    def pages():
        return [game.client.get(game.address(path, "player")).text for path in paths]

    assert not any("Archers" in page for page in pages())
    pushes = Pushes(game)
    lift(game)
    for text in (*pages(), pushes.since_last_time()["player"][-1]):
        assert ("Archers" in text, "moved (1 of 6)" in text, "Elves" in text) == (True, True, False)
    game.do({"type": "undo"})
    assert not any("Archers" in text for text in (*pages(), *pushes.since_last_time()["player"]))


def test_watchers_keep_the_view_that_they_had_at_each_moment(game):
    before = game.do(to("archers", 11, 0), "enemy")["version"]
    game.do({"type": "configure", "options": {"watchers_see": "red"}})
    after = game.do(to("archers", 10, 0), "enemy")["version"]
    game.do({"type": "configure", "options": {"watchers_see": None}})
    moments = [game.get(f"replay/{version}/", "watcher").text for version in (before, after)]
    assert ["Archers" in moment for moment in moments] == [False, True]


@pytest.fixture
def played(game):
    """Blue has lost sight of Raiders, and Red has shot and killed out of Blue's sight."""
    game.do(to("raiders", 7, 0), "enemy")
    game.do(to("archers", 12, 3), "enemy")
    game.do({"type": "damage", "troop": "elves", "amount": 20, "reason": "Plague"})
    game.do({"type": "spread_suggested"})
    dice = {"archers": [10, 10], "elves": [1, 1]}
    game.do({"type": "shoot", "troop": "archers", "target": "elves", "dice": dice})
    assert game.troop("elves")["destroyed"]
    assert ids(game.state("player")) == ["pikes", "slingers"]
    return game


def test_the_forces_result_and_report_count_only_enemies_that_were_seen(played):
    played.do({"type": "declare_winner", "sides": ["blue"]})
    forces, page, report = (played.get(p, "player").text for p in ("forces/", "", "save/report/"))
    assert "None in sight" in forces
    assert "Raiders: last seen in round 1" in forces
    assert "0 lost of 1 seen" in page
    assert "| last seen in round 1 |" in report
    assert not any(name in forces + page + report for name in ("Archers", "Elves"))


def test_an_export_keeps_what_each_team_knows_and_read(played):
    copy = copy_of(played)
    for who in AT_THE_TABLE:
        assert copy.state(who) == played.state(who)
        assert copy.get("log/", who, before=99).text == played.get("log/", who, before=99).text


def test_a_duplicate_keeps_what_each_team_knows(played):
    ids_of_both = played.id, battles.duplicate(played.id)
    store._cache.clear()
    for side in ("blue", "red", "green", None):
        old, new = (knowledge(store.current(id_).battle, side).battle for id_ in ids_of_both)
        assert write_battle(new) == write_battle(old) | {"name": new.name}


def test_a_rewind_and_its_undoing_restore_what_each_team_knows(played):
    def known():
        return [played.state(who) | {"version": 0} for who in AT_THE_TABLE]

    at_the_end = known()
    played.do({"type": "rewind", "version": 1})
    assert ids(played.state("player")) == ["pikes", "slingers", "raiders"]
    assert played.state("player")["sightings"] == []
    played.do({"type": "undo"})
    assert known() == at_the_end


def test_the_next_battle_has_fog_again_and_no_memories(played):
    lift(played)
    played.submit("next/make/", name="Dawn")
    played.stage(next_battle=True)
    state = state_behind(played.get("next/", "player").url)
    assert (ids(state), state["sightings"]) == (["pikes", "slingers"], [])


def test_a_banner_is_served_to_those_who_see_its_troop_and_in_replays_to_those_who_did(game):
    digest = give(game, "troop", "raiders")
    assert who_gets(game, digest) == {"gm", "enemy", "player"}
    game.do(to("raiders", 7, 0), "enemy")
    assert who_gets(game, digest) == {"gm", "enemy"}
    assert who_gets(game, digest, "replay/art") == {"gm", "enemy", "player"}


def test_the_gif_and_thumbnail_are_the_same_wherever_unseen_troops_go(db):
    def pictures(game, x):
        game.do(to("archers", x, 0), "enemy")
        thumbnail = game.client.get(f"/host/{game.keys['host']}/battles/{game.id}/thumbnail/")
        gif = game.get("save/film/", "player")
        assert thumbnail.status_code == gif.status_code == 200
        return thumbnail.content, gif.content

    assert pictures(night(), 10) == pictures(night(), 11)
