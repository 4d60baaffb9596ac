"""What pages say about fog, and where."""

import re
from itertools import combinations

import pytest

from tests.rules.boards import battle_file
from tests.server.cast import Game
from tests.server.render.test_fog import ADVANCE, NIGHT, RETREAT, night, pushed

pytestmark = pytest.mark.django_db

COMMON_VIEW = "only troops that every team sees are shown"


def configure(**options):
    return {"type": "configure", "options": options}


def test_a_table_screen_with_nothing_dimmed_says_that_there_is_fog():
    game = night(fog=False)
    assert COMMON_VIEW not in game.get("table/", "watcher").text
    assert COMMON_VIEW in pushed(game, configure(fog=True))["table"]["html"]
    game.do(configure(watchers_see="blue"))
    assert "Fog of war" not in game.get("table/", "watcher").text


def test_the_panel_explains_fog_to_all_but_the_gm():
    game = night(setup=True)
    assert "until the battle starts" in game.get("card/", "player").text
    assert "nothing" in pushed(game, {"type": "start"})["player"]["cards"]
    assert "dimmed ground is out of sight" in game.get("card/", "player").text
    assert COMMON_VIEW in game.get("card/", "watcher").text
    assert "Fog of war" not in game.get("card/").text


def test_the_card_of_a_troop_halted_by_a_sighting_says_why():
    game, why = night(), "Sighted an enemy: halted until the next round"
    game.do(ADVANCE, "player")
    assert why in game.get("card/", "player", troop="pikes").text
    assert why not in game.get("card/", "enemy", troop="pikes").text
    game.do(RETREAT)
    assert why in game.get("card/", "player", troop="pikes").text
    game.do({"type": "end_round"})
    assert why not in game.get("card/", "player", troop="pikes").text


def test_a_goal_about_troops_out_of_sight_is_listed_without_naming_them():
    goals = [
        {"id": "live", "side": "red", "kind": "survive", "troops": ["raiders"], "name": "Endure"},
        {"id": "last", "side": "red", "kind": "survive", "troops": ["archers"]},
    ]
    game = Game(battle_file(NIGHT, options={"fog": True, "sight": 3}, goals=goals, last_round=5))
    briefing = re.search(r'class="briefing".*?</ul>', game.get(by="player").text, re.S)[0]
    assert "Endure</span>" in briefing
    assert briefing.count("Keep unseen troops alive") == 1
    assert not re.search("Raiders|Archers", briefing)
    game.do({"type": "edit_troop", "troop": "raiders", "changes": {"hidden": True}})
    assert "Endure" not in game.get(by="player").text


def test_three_sides_are_listed_with_commas():
    game = night(NIGHT.replace("A A", "E E"), fog=False)
    assert "Harrow, The Horde and The Wood to act" in game.get().text


def test_the_words_of_neighbouring_markers_do_not_overlap():
    file = battle_file(NIGHT, options={"fog": True})
    file["troops"] = file["troops"][:1] + [
        file["troops"][1]
        | {"id": f"{x}-{y}", "name": "Orcs of the Marches", "squares": [[x, y], [x, y + 1]]}
        for x in range(6, 10)
        for y in (0, 2, 4)
    ]
    game = Game(file)
    game.do(configure(sight=1))
    page = game.get(by="player").text
    words = re.findall(r'<text x="(\d+)" y="(\d+)"[^>]*>Orcs of the Marches<tspan', page)
    assert page.count("Last seen: Orcs") == 12
    assert len(words) >= 4
    for (x, y), (other_x, other_y) in combinations([tuple(map(int, at)) for at in words], 2):
        assert abs(y - other_y) >= 80 or abs(x - other_x) >= 380
