"""Which soldiers a troop shows, the way they face, where its name goes, and what it leaves."""

import dataclasses
import json
import re
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from battlemap.render import arrangement, facing
from battlemap.render.arrangement import Arrangement
from battlemap.render.plates import WIDEST, plate_of
from battlemap.render.region import RenderCache
from battlemap.render.troops import dom_id
from battlemap.samples import samples
from rules import read_battle
from rules.common.figures import FIGURES
from rules.core.figure import Figure
from rules.core.unit import EMBLEMS
from tests.benchmarks.armies import GREAT, SMALL, battle_of, step
from tests.browser.game import block, troop
from tests.rules.boards import battle_file
from tests.rules.companies.table import CAST
from tests.server.cast import Game, move
from tests.server.markup import Markup
from tests.server.pushes import Pushes


def file_of(*troops, size=30, **changes):
    return battle_of(0, size) | {"troops": troops, "terrain": {}, **changes}


def pair(name, side, x, y, **fields):
    return troop(name, side, (4, 16, 4), block(x, y, 2, 1)) | fields


def soldiers(game, by="gm"):
    """The first troop's pattern."""
    elements = Markup(game.get("", by).text).elements
    return next(a["fill"][5:-1] for _, a in elements if a.get("class") == "soldiers")


def remains(game, by="gm"):
    return Markup(game.get("", by).text).values("fill").count("url(#remains)")


def scattered(rng):
    """Troops of several shapes, close enough to compete for room."""
    places = rng.sample(list(product(range(0, 30, 3), range(0, 30, 2))), rng.randint(2, 90))
    shapes = [block(x, y, rng.randint(2, 3), rng.randint(1, 2)) for x, y in places]
    troops = [
        troop(f"{n}{'m' * rng.randrange(14)}", rng.choice(["blue", "red"]), (4, 4, 4), squares)
        for n, squares in enumerate(shapes)
    ]
    return read_battle(json.loads(json.dumps(file_of(*troops))))


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({}, "swords"),
        ({"attack": "ranged"}, "bows"),
        ({"name": "Wolf Riders"}, "horse"),
        ({"name": "Wolf Riders", "emblem": "paw"}, "horse"),
        ({"name": "Wolf Riders", "emblem": "monster"}, "monsters"),
        ({"name": "Mobile Reserve"}, "swords"),
        ({"tags": ["Spears"]}, "pikes"),
        ({"emblem": "skull"}, "monsters"),
    ],
)
def test_soldiers_follow_the_emblem_or_else_the_tags_and_name(db, fields, kind):
    assert soldiers(Game(file_of(pair("First", "blue", 1, 1) | fields))) == f"{kind}-4-e"


def test_all_that_any_emblem_draws_is_defined_in_the_page(db):
    troops = [pair(f"T{n}", "blue", 1, n, emblem=emblem) for n, emblem in enumerate(EMBLEMS)]
    page = Markup(Game(file_of(*troops)).get().text)
    used = [fill[5:-1] for fill in page.values("fill") if fill.startswith("url(")]
    used += [href[1:] for href in page.values("href") if href.startswith("#")]
    assert {"emblem-anchor", "engines-4-e", "crowd-4-e"} <= set(used) <= set(page.values("id"))


@pytest.mark.parametrize(("damage", "level"), [(1, 4), (4, 3), (12, 2), (20, 1)])
def test_a_tray_thins_as_its_troop_weakens(db, damage, level):
    game = Game(file_of(pair("First", "blue", 1, 1)))
    game.do({"type": "damage", "reason": "Fire", "troop": "first", "amount": damage})
    assert soldiers(game) == f"swords-{level}-e"


def test_soldiers_face_the_nearest_enemy_that_the_viewer_knows_of(db):
    lurking, far = pair("Lurkers", "red", 9, 12, hidden=True), pair("Far", "red", 0, 9)
    game = Game(file_of(pair("First", "blue", 9, 9), lurking, far))
    seen = [soldiers(game, by)[-1] for by in ("gm", "enemy", "player", "watcher")]
    assert seen == ["s", "s", "w", "w"]


@pytest.mark.parametrize("seed", range(6))
def test_an_arrangement_is_right_and_the_same_however_it_was_reached(seed):
    rng = Random(seed)
    battle = whole = scattered(rng)
    arranged = Arrangement(battle)
    for _ in range(15):
        unit = rng.choice(whole.on_field)
        other_side = replace(unit, side=rng.choice(["blue", "red"]))
        battle = rng.choice([battle.without(unit.id), battle.with_troops(other_side)])
        arranged, fresh = Arrangement(battle, arranged), Arrangement(battle)
        assert (arranged.facings, arranged.spots) == (fresh.facings, fresh.spots)

    for id_, nearest in facing.nearest_enemies(battle, {}, set()).items():
        ours = battle.troops[id_]
        theirs = [s for t in battle.on_field if t.side != ours.side for s in t.squares]
        pairs = product(ours.squares, theirs)
        assert nearest.distance == min((x - a) ** 2 + (y - b) ** 2 for (x, y), (a, b) in pairs)
    covered = [*battle.occupants]
    for id_, spot in arranged.spots.items():
        unit = battle.troops[id_]
        x, y, width, height = plate_of(unit.name, "4 · 4 · 4", unit.box.width).plate
        columns = range((spot.x + x) // 100, (spot.x + x + width - 1) // 100 + 1)
        covered += product(columns, range((spot.y + y) // 100, (spot.y + y + height + 99) // 100))
    assert arranged.spots
    assert len(covered) == len(set(covered))
    assert set(covered) <= block(0, 0, 30, 30)


@pytest.mark.parametrize("seed", range(6))
def test_plates_that_are_kept_are_where_a_fresh_arrangement_puts_them(seed, monkeypatch):
    # The smallest blocks leave no slack in what counts as near.
    monkeypatch.setattr(arrangement, "BLOCK", 1 if seed else arrangement.BLOCK)
    rng = Random(seed)
    battle = scattered(rng)
    arranged = Arrangement(battle)
    for _ in range(60):
        x, y, unit = rng.randrange(29), rng.randrange(30), rng.choice(battle.on_field)
        if rng.random() < 0.2:
            parts = {**battle.parts, FIGURES: {"a": Figure("a", "A", (x, y))}}
            battle = dataclasses.replace(battle, parts=parts)
        elif battle.occupants.keys().isdisjoint(squares := ((x, y), (x + 1, y))):
            battle = battle.with_troops(replace(unit, squares=squares))
        arranged, fresh = RenderCache().arrange(battle, arranged), Arrangement(battle)
        assert (arranged.facings, arranged.spots) == (fresh.facings, fresh.spots)


def test_a_move_places_only_the_plates_near_it(monkeypatch):
    battle, placed = read_battle(json.loads(json.dumps(GREAT))), []
    arranged, best = Arrangement(battle), arrangement._best_spot
    monkeypatch.setattr(arrangement, "_best_spot", lambda *a: placed.append(1) or best(*a))
    Arrangement(battle.with_troops(replace(battle.on_field[0], squares=((0, 0), (1, 0)))), arranged)
    assert 0 < len(placed) < 10


@pytest.mark.parametrize("letter", ["W", "i", "騎", "a "])
def test_a_plate_is_never_wider_than_six_squares(letter):
    label = plate_of((letter * 80)[:80], "999 Squads\n9999 strong\n9999/9999 health", 9)
    assert max(text.length for text in label.texts) < label.plate.width <= WIDEST
    assert label.texts[0].words.endswith("…")


def test_a_long_name_on_a_narrow_troop_keeps_off_its_neighbour():
    battle = samples()["relief"].battle
    spot = Arrangement(battle).spots["household"]
    near = {(x, y + step) for x, y in spot.covers for step in (-1, 1)}
    assert [troop.id for troop in battle.on_field if near & troop.formation] == ["household"]


def test_a_plate_keeps_off_a_gates_marker():
    gate = {"between": [[10, 9], [11, 9]], "health": 30}
    battle = read_battle(file_of(pair("Ram", "red", 10, 10), doors=[gate]))
    assert {(10, 9), (11, 9)}.isdisjoint(Arrangement(battle).spots["ram"].covers)


def test_a_move_that_turns_hundreds_of_troops_is_pushed_in_3_kb(db):
    host = [pair(f"T{n}", "red", 60 + n % 20 * 3, 60 + n // 20 * 2) for n in range(399)]
    game = Game(file_of(pair("Scouts", "blue", 0, 80), *host, size=200))
    pushes = Pushes(game)
    for who in ("gm", "player", "watcher"):
        pushes.view(who)
    game.do(move("scouts", (190, 80), (191, 80), override=True))
    for [text] in pushes.since_last_time().values():
        assert sum(int(n or 1) for n in re.findall(r"(\d*)e", json.loads(text)["turns"])) == 399
        assert len(text.encode()) <= 3000


def test_an_ordinary_move_is_pushed_in_3_kb(db):
    game = Game(SMALL)
    pushes = Pushes(game)
    pushes.since_last_time()
    game.do(step(1))
    assert max(len(text.encode()) for [text] in pushes.since_last_time().values()) <= 3000


def test_a_move_measures_far_fewer_distances_than_there_are_pairs(monkeypatch):
    battle, measured = read_battle(json.loads(json.dumps(GREAT))), []
    arranged, distance = Arrangement(battle), facing._distance
    monkeypatch.setattr(facing, "_distance", lambda *boxes: measured.append(1) or distance(*boxes))
    moved = replace(battle.on_field[0], squares=((0, 0), (1, 0)))
    Arrangement(battle.with_troops(moved), arranged)
    assert 0 < len(measured) < 2 * len(battle.troops)


def test_a_name_makes_way_without_its_troop_being_sent_again(db):
    game = Game(file_of(pair("First", "blue", 9, 9), pair("Second", "blue", 5, 8)))
    pushes = Pushes(game)
    pushes.view("gm")
    game.do(move("second", (9, 8), (10, 8), override=True))
    push = json.loads(pushes.since_last_time()["gm"][0])
    assert push["plates"] == {dom_id("first"): [0, 192, 0, 100]}
    assert Markup(push["html"]).values("data-troop") == ["second"]


@pytest.mark.parametrize(("hidden", "watcher_sees"), [(False, 1), (True, 0)])
def test_the_destroyed_leave_a_mark_for_those_who_knew_of_them(db, hidden, watcher_sees):
    game = Game(file_of(pair("First", "blue", 1, 1, hidden=hidden), pair("Foe", "red", 9, 9)))
    game.do({"type": "damage", "reason": "Fire", "troop": "first", "amount": 99})
    assert [remains(game, by) for by in ("gm", "player", "watcher")] == [1, 1, watcher_sees]
    game.do({"type": "undo"})
    assert remains(game) == 0


def test_a_loss_is_pushed_without_the_earlier_ones_and_an_undo_with_them(db):
    troops = (pair(name, "blue", 1, y) for y, name in enumerate(["A", "B", "C", "D"]))
    game = Game(file_of(*troops, pair("Foe", "red", 9, 9)))
    pushes, sent = Pushes(game), []
    losses = [{"type": "damage", "reason": "Fire", "troop": id_, "amount": 99} for id_ in "cab"]
    for command in (*losses, {"type": "undo"}):
        game.do(command)
        html = json.loads(pushes.since_last_time()["gm"][0])["html"]
        sent.append((re.search(r"(\w+):#fallen", html)[1], html.count("url(#remains)")))
    assert sent == [*[("beforeend", 1)] * 3, ("innerHTML", 2)]


def test_those_who_flee_leave_no_mark(db):
    troops = pair("First", "blue", 1, 1), pair("Foe", "red", 9, 9)
    game = Game(file_of(*troops, options={"break_at": 50}))
    game.do({"type": "damage", "reason": "Fire", "troop": "first", "amount": 20})
    assert game.troop("first")["destroyed"]
    assert remains(game) == 0


def test_a_tag_leaves_most_of_a_one_square_troop_in_sight(db):
    file = battle_file("H . K", CAST, rules="companies")
    file["troops"][0]["anima"] = True
    page = Game(file).get().text
    [top] = re.findall(r'class="tag anima" transform="translate\(\d+ (\d+)\)', page)
    assert int(top) > 75
