"""What each screen is shown of a scenario: the briefing, the goals' progress and the result."""

import io
import json
import re

import pytest
from PIL import Image

from tests.rules.boards import teamed
from tests.server.cast import AT_THE_TABLE, Game, ford, slingers_to
from tests.server.pushes import Pushes

ZONES = [{"id": "mill", "name": "The Mill", "squares": [[2, 3], [3, 3]]}]
HOLD = {"id": "hold", "side": "blue", "kind": "hold", "zone": "mill"}
END_ROUND = {"type": "end_round"}


def scenario(*goals, **changes):
    return Game(ford(zones=ZONES, goals=list(goals), **{"last_round": 2} | changes))


def words(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def page(game, who):
    return (game.get("table/", "watcher") if who == "table" else game.get("", who)).text


def test_a_plain_battle_shows_none_of_it(game):
    for who in ("gm", "table"):
        assert not re.search("goal-list|data-opens-once|Round 1 of", page(game, who))


def test_the_clock_and_progress_are_on_every_screen(db):
    game = scenario(HOLD | {"rounds": 2}, last_round=8)
    game.do(slingers_to(2))
    game.do(END_ROUND)
    for who in (*AT_THE_TABLE, "table"):
        shown = page(game, who)
        assert "Round 2 of 8" in shown
        assert 'aria-label="1 of 2"' in shown


def test_a_move_pushes_only_the_goals_that_it_changed(db):
    others = [
        {"id": f"kill-{n}", "side": "red", "kind": "destroy", "troops": ["elves"]}
        for n in range(39)
    ]
    game = scenario(HOLD, *others, briefing="Hold on. " * 200)
    pushes = Pushes(game)
    game.do(slingers_to(2))
    [taken] = pushes.since_last_time()["table"]
    assert taken.count("#progress") == 1
    assert "Held" in taken
    assert len(taken.encode()) < 3000
    game.do(slingers_to(3))
    assert "#progress" not in pushes.since_last_time()["table"][0]


def test_secrets_stay_with_their_team_to_the_end(db):
    sides = teamed(blue="north", green="north")
    sides = [side | {"briefing": "Dig in"} if side["id"] == "blue" else side for side in sides]
    secret = HOLD | {"name": "Rob the miller", "secret": True}
    guard = {"id": "guard", "side": "blue", "kind": "survive", "troops": ["guards"]}
    game = scenario(secret, guard, sides=sides, last_round=1, briefing="Rain <b>falls</b>")
    pushes = Pushes(game)
    game.do(END_ROUND)
    for who, pushed in pushes.since_last_time().items():
        report = game.get("save/report/", "watcher" if who == "table" else who).text
        shown = page(game, who) + "".join(pushed) + pushes.view(who) + report
        assert "Rain &lt;b&gt;falls" in shown
        assert "## The result" in report
        for private in ("Dig in", "Rob the miller", "Guards"):
            assert (private in shown) == (who in ("gm", "player", "ally")), (who, private)
        assert ("declare_winner" in shown) == (who == "gm")


def test_a_waiting_troop_is_in_nobodys_count_of_losses(db):
    game = Game(ford(last_round=1), setup=True)
    game.do({"type": "edit_troop", "troop": "archers", "changes": {"arrives": 5}})
    game.do({"type": "start"})
    game.do(END_ROUND)
    for who in ("table", "enemy"):
        assert "The Horde 0 of 1 lost" in words(page(game, who))
    assert "Archers" not in page(game, "table") + game.get("save/report/", "watcher").text


@pytest.fixture
def escaped(db):
    leave = HOLD | {"kind": "reach", "leave": True, "decisive": True, "name": "Get away"}
    game = scenario(leave, {"id": "kill", "side": "red", "kind": "destroy", "troops": ["elves"]})
    game.do({"type": "damage", "troop": "archers", "amount": 99, "reason": "A flood"})
    game.do(slingers_to(2))
    game.do(END_ROUND)
    return game


def test_the_result_tells_why_each_goal_and_the_losses(escaped):
    shown = words(page(escaped, "table"))
    assert "Get away · Round 1" in shown
    assert "Get away Decisive Met 0 of 2 lost, 1 escaped" in shown
    assert "Destroy Elves 1 point Failed 1 of 2 lost Archers" in shown
    ending = escaped.get("save/report/").text.partition("## The result")[2]
    assert "- Met: Get away (decisive)\n- 0 of 2 lost, 1 escaped" in ending
    assert "## Round" not in ending


def test_the_gif_ends_with_the_result(escaped):
    gif = Image.open(io.BytesIO(escaped.get("save/film/").getvalue()))
    gif.seek(gif.n_frames - 1)
    # A frame that is the same as the one before would be merged with it, and last longer.
    assert gif.info["duration"] == 7000


def test_playing_on_puts_the_result_away(escaped):
    assert re.search(r'class="ending" data-opens-once="\w', page(escaped, "table"))
    escaped.do({"type": "start"})
    shown = page(escaped, "table")
    assert 'class="ending" data-opens-once=""' in shown
    assert 'class="victory"' not in shown


def test_a_draw_is_pushed_and_undone(game):
    pushes = Pushes(game)
    game.do({"type": "declare_winner", "sides": []})
    [drawn] = pushes.since_last_time()["table"]
    assert "A draw By the GM" in words(json.loads(drawn)["html"])
    assert "**A draw** in round 1" in game.get("save/report/").text
    game.do({"type": "undo"})
    assert "A draw" not in words(page(game, "table"))


def test_a_team_that_wins_before_the_round_ends_has_not_failed_its_goals(db):
    game = scenario(
        {"id": "kill", "side": "blue", "kind": "destroy", "troops": ["raiders"]},
        {"id": "live", "side": "blue", "kind": "survive", "troops": ["slingers"]},
        HOLD | {"side": "red", "name": "The mill"},
    )
    for troop in ("slingers", "archers", "raiders"):
        game.do({"type": "damage", "troop": troop, "amount": 99, "reason": "A flood"})
    for who in ("gm", "enemy", "table"):
        shown = words(page(game, who))
        assert "Destroy Raiders 1 point Met" in shown
        assert "end of round 2 1 point Failed" in shown
        assert "The mill 1 point Failed" in shown


def test_once_the_battle_is_decided_the_goals_beside_the_map_read_as_in_the_result(db):
    game = scenario(HOLD | {"side": "red"})
    assert "Not held" in page(game, "gm")
    game.do({"type": "declare_winner", "sides": ["blue"]})
    assert "Not held" not in page(game, "gm")
    assert '"goal-failed">Failed' in page(game, "gm")
