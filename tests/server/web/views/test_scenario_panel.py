"""The Scenario tool's forms."""

import pytest

from rules.common.ready_made_scenarios import SCENARIOS
from tests.server.cast import Game, ford, reason
from tests.server.companies_cast import companies
from tests.server.markup import Markup

pytestmark = pytest.mark.django_db

FORD = {"id": "ford", "name": "<b>Ford</b>", "squares": [[0, 0]]}
HOLD = {"side": "blue", "kind": "hold", "zone": "ford"}


@pytest.fixture
def game():
    return Game(ford(zones=[FORD]), setup=True)


@pytest.mark.parametrize("file", [ford, companies])
def test_each_ready_made_scenario_is_one_step_under_either_rules(file):
    game = Game(file(), setup=True)
    before = game.position()
    for scenario in SCENARIOS:
        assert (
            game.submit("scenario/ready-made/", scenario=scenario, side="blue").status_code == 204
        )
        assert game.state()["goals"]
        assert game.get("scenario/").status_code == 200
        game.do({"type": "undo"})
        assert game.position() == before


def test_a_goal_is_added_changed_and_removed(game):
    game.submit("scenario/goal/", **HOLD, rounds=" 3 ", secret="on")
    [goal] = game.state()["goals"]
    assert (goal["rounds"], goal["secret"], goal["points"]) == (3, True, 1)
    game.submit("scenario/goal/", goal=goal["id"], side="blue", kind="destroy", troops="raiders")
    assert [(g["id"], g["troops"]) for g in game.state()["goals"]] == [(goal["id"], ["raiders"])]
    game.submit("scenario/goal/remove/", goal=goal["id"])
    assert game.state()["goals"] == []


@pytest.mark.parametrize(
    ("form", "words"),
    [
        (HOLD | {"rounds": "three"}, "The number of rounds must be"),
        ({"side": "blue", "kind": "hold"}, "Paint a zone first."),
        ({"side": "blue", "kind": "survive"}, "Tick at least one troop."),
        (HOLD | {"zone": "gone"}, "there is no zone “gone”"),
    ],
)
def test_a_bad_goal_is_refused_with_the_cause(game, form, words):
    assert words in reason(game.submit("scenario/goal/", **form))
    assert game.state()["goals"] == []


def test_briefings_are_saved_with_plain_line_ends_and_can_be_cleared(game):
    game.submit("scenario/briefings/", briefing="Hold.\r\nFast.", **{"side:blue": "Help comes."})
    assert game.state()["briefing"] == "Hold.\nFast."
    assert "Help comes." in game.get("scenario/briefings/").text
    assert "Help comes." not in str(game.state("enemy"))
    game.submit("scenario/briefings/", **{"side:blue": ""})
    assert "Help comes." not in game.get("scenario/briefings/").text


def test_everyone_sees_a_zone_and_its_name_stays_text(game):
    for who in ("gm", "enemy", "watcher"):
        assert "<b>Ford</b>" in Markup(game.get("", who).text).text


def test_only_the_gm_is_warned_beside_start(game):
    game.submit("scenario/goal/", **HOLD)
    assert "there is no last round" in game.get("scenario/").text
    assert "1 warning" in game.get().text
    assert "1 warning" not in game.get("", "player").text


def test_the_log_names_a_ready_made_scenario_unless_it_has_a_secret_goal(game):
    game.do({"type": "start"})
    game.submit("scenario/ready-made/", scenario="take_the_hill", side="blue")
    assert "Undo: The GM set up the scenario “Take the hill”" in game.get().text
    assert "scenario “Take the hill”" in game.get(by="enemy").text
    secret = HOLD | {"id": "g", "secret": True}
    game.do({"type": "configure", "scenario": "Seize the ford", "goals": [secret]})
    assert "Seize the ford" in game.get().text
    assert "Seize the ford" not in game.get(by="enemy").text
