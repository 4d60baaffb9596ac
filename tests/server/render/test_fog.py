"""Fog as it is drawn, pushed and controlled."""

import io
import json
import random
import re
from base64 import b64decode

import pytest
from PIL import Image

from battlemap.render.area_bitmap import PIXELS, area_bitmap
from battlemap.render.troops import dom_id
from rules.grid.area import Area
from tests.rules.boards import battle_file
from tests.server.cast import Game, ford, move
from tests.server.pushes import Pushes

pytestmark = pytest.mark.django_db

NIGHT = """
    P . . . . . R R . .
    P . . . . . . . . .
    . . . . . . A A . .
    . . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . .
"""
ADVANCE, RETREAT = move("pikes", (3, 0), (3, 1)), move("pikes", (0, 0), (0, 1), override=True)


def night(picture=NIGHT, *, setup=False, **options):
    options = {"fog": True, "sight": 3, "turn_order": "free", **options}
    return Game(battle_file(picture, options=options), setup=setup)


def pushed(game, command, by="gm"):
    pushes = Pushes(game)
    for who in ("gm", "player", "enemy", "watcher", "table"):
        pushes.view(who)
    game.do(command, by)
    return {who: json.loads(m[-1]) for who, m in pushes.since_last_time().items() if m}


def tinted(html):
    """The squares that the markup's one bitmap colours."""
    [data] = re.findall(r'href="data:image/png;base64,([^"]+)"', html)
    alpha = Image.open(io.BytesIO(b64decode(data))).convert("RGBA").getchannel("A")
    across, down = (range(0, length, PIXELS) for length in alpha.size)
    return {(x // PIXELS, y // PIXELS) for x in across for y in down if alpha.getpixel((x, y))}


def block(left, right, top, bottom):
    return {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}


WHOLE_MAP = block(0, 9, 0, 5)


def test_a_bitmap_has_exactly_the_areas_squares():
    area = Area(37, random.Random(1).getrandbits(37 * 11))
    assert tinted(f'href="{area_bitmap(area, 11, "#000000", 99, 0)}"') == set(area)


def test_only_a_side_has_its_ground_dimmed():
    game = night()
    assert WHOLE_MAP - tinted(game.get(by="player").text) == block(0, 3, 0, 4)
    for path, by in ("", "gm"), ("", "watcher"), ("table/", "watcher"):
        assert "data:image" not in game.get(path, by).text


def test_in_set_up_only_the_gms_overlay_dims_the_ground():
    game = night(setup=True)
    assert "data:image" not in game.get(by="player").text
    assert WHOLE_MAP - tinted(game.get("fog/", side="blue").text) == block(0, 3, 0, 4)
    assert "data:image" in pushed(game, {"type": "start"})["player"]["html"]


def test_the_table_screen_can_have_a_sides_view_and_the_gm_is_told():
    game = night()
    assert "what every team sees" in game.get().text
    sent = pushed(game, {"type": "configure", "options": {"watchers_see": "blue"}})
    assert tinted(sent["table"]["html"]) == tinted(sent["player"]["html"])
    name = game.state()["sides"][0]["name"]
    assert f"the watch link show the view of </span><b>{name}</b>" in sent["gm"]["html"]
    assert sent["gm"]["events"][0]["text"].endswith(f"the table screen show the view of {name}")
    assert f"the secrets of {name}" in game.get("share/").text
    game.do({"type": "configure", "options": {"fog": False}})
    assert "the watch link show the view of" in game.get().text


def test_a_battle_without_fog_meets_only_the_switch():
    game = Game(ford())
    settings = game.get("settings/").text
    assert settings.count('name="options.fog"') == settings.count('name="options.sight"') == 1
    assert re.search(r'id="sight-setting"[^>]* hidden', settings)
    assert re.search(r'id="watchers-setting"[^>]* hidden', settings)
    assert "fog-bar" not in game.get().text
    for push in pushed(game, move("slingers", (1, 3), (2, 3))).values():
        assert not re.search("fog|sight", json.dumps(push))


def test_troops_that_come_into_sight_are_drawn_and_announced_together():
    game = night()
    sent = pushed(game, ADVANCE, by="player")
    blue = game.state()["sides"][0]["name"]
    assert set(sent["player"]["troops"]) == {"pikes", "raiders", "archers"}
    assert 'data-troop="raiders"' in sent["player"]["html"]
    assert WHOLE_MAP - tinted(sent["player"]["html"]) == block(0, 6, 0, 4)
    assert sent["player"]["sighted"] == (
        f"{blue} spotted Raiders and Archers. The sighting halted Pikes until the next round."
    )
    assert sent["player"]["spoken"].endswith("halted Pikes until the next round.")
    assert sent["enemy"]["sighted"].endswith("spotted Pikes.")
    assert sent["table"]["sighted"].endswith("came into sight.")
    found = {who: push["found"] for who, push in sent.items() if "found" in push}
    assert found == {"player": ["raiders", "archers"]}


def test_a_troop_that_leaves_sight_leaves_a_dated_marker_until_it_is_seen_again():
    game = night()
    game.do(ADVANCE)
    html = pushed(game, RETREAT)["player"]["html"]
    assert f"delete:#troops-{dom_id('raiders')}" in html
    assert 'aria-label="Last seen: Raiders, round 1,' in html
    assert 'data-troop="raiders"' not in html
    assert (
        "Last seen"
        not in pushed(game, move("pikes", (0, 1), (0, 2), override=True))["player"]["html"]
    )
    html = pushed(game, ADVANCE | {"override": True})["player"]["html"]
    assert re.search(rf'"delete:[^"]*#sighting-{dom_id("raiders")}', html)


def test_the_gm_has_a_mark_on_each_unseen_troop_from_the_start_on():
    game = night(setup=True)
    assert 'class="unseen-mark"' not in game.get().text
    assert pushed(game, {"type": "start"})["gm"]["html"].count('class="unseen-mark"') == 3
    assert "Unseen by" in game.get("card/", troop="pikes").text
    assert ", unseen by " in game.get().text
    for path in "", "card/":
        assert "nseen by" not in game.get(path, "player", troop="pikes").text
    html = pushed(game, ADVANCE)["gm"]["html"]
    assert 'data-troop="raiders"' in html
    assert "unseen" not in html


def test_a_card_gives_the_troops_sight_when_it_is_limited():
    game = night()
    game.do({"type": "configure", "house_rules": [{"name": "Torches", "sight": 2}]})
    assert "Sight: 5 squares" in game.get("card/", "player", troop="pikes").text
    game.do({"type": "configure", "options": {"sight": None}})
    assert "Sight:" not in game.get("card/", "player", troop="pikes").text


def test_the_gm_can_have_a_sides_fog_and_markers():
    game = night()
    game.do(ADVANCE)
    game.do(RETREAT)
    overlay = game.get("fog/", side="blue").text
    assert tinted(overlay) == tinted(game.get(by="player").text)
    assert "Last seen: Raiders" in overlay
    assert "<image" not in game.get("fog/", side="gone").text


def test_a_plan_lights_the_ground_that_would_come_into_sight_and_nothing_on_it():
    wanted = {"troop": "pikes", "squares": [[3, 0], [3, 1]]}
    plan = night().plan(wanted, by="player").json()
    assert tinted(plan["sight"]) == block(4, 6, 0, 4)
    enemy_elsewhere = night(NIGHT.replace("R R . .", ". . R R").replace("A A . .", ". . A A"))
    assert enemy_elsewhere.plan(wanted, by="player").json() == plan


def test_a_field_of_fire_ends_with_the_teams_sight():
    game = night(NIGHT.replace("P", "S"))
    inside = game.ask("plan/fire/", {"troop": "slingers"}, "player").json()["inside"]
    assert max(map(int, re.findall(r"H(\d+)", inside))) == 400


def test_lifting_the_fog_is_offered_once_it_is_decided_and_redraws_every_screen():
    game = night()
    assert "Lift the fog" not in game.get().text
    sent = pushed(game, {"type": "declare_winner", "sides": ["blue"]})
    assert sent["gm"]["html"].count("Lift the fog") == 2
    assert "Lift the fog" not in sent["player"]["html"]
    assert 'class="victory"' in sent["player"]["html"]
    for push in pushed(game, {"type": "lift_fog"}).values():
        assert push["html"].count("data-troop=") >= 3
        assert '<svg hx-swap-oob="innerHTML:#fog"></svg>' in push["html"]
        assert "Lift the fog" not in push["html"]
    assert 'class="victory"' not in game.get(by="player").text


def test_a_players_picture_and_replay_are_dimmed():
    game = night()
    assert tinted(game.get("replay/", "player").text) == WHOLE_MAP - block(0, 3, 0, 4)
    gms, players = (
        Image.open(io.BytesIO(game.get("save/picture/", by).getvalue())).convert("L")
        for by in ("gm", "player")
    )
    square = gms.width // 10
    seen, unseen = ((round((x + 0.5) * square), round(3.5 * square)) for x in (3, 4))
    assert players.getpixel(seen) == pytest.approx(gms.getpixel(seen), abs=3)
    assert players.getpixel(unseen) < 0.6 * gms.getpixel(unseen)
