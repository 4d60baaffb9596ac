"""The battle as an animated GIF."""

from urllib.request import ProxyHandler, build_opener

import pytest
from PIL import Image, ImageChops, ImageSequence

from battlemap.render import after_action, gif
from battlemap.render.board_image import DrawnGround
from tests.server.cast import FIGHT, Game, ford, move, slingers_to
from tests.server.files.fixtures import opened, plain, send_map

pytestmark = pytest.mark.usefixtures("no_child_process")


def frames(game, who="gm", **query):
    film = opened(game.get("save/film/", who, **query).content)
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(film)]


def test_there_is_a_frame_for_the_start_each_step_that_stands_and_the_end(game):
    for command in (slingers_to(2), slingers_to(4), {"type": "undo"}, FIGHT):
        game.do(command)
    assert len({frame.tobytes() for frame in frames(game)}) == 4


@pytest.mark.parametrize(("limit", "value"), [("MAX_FRAMES", 3), ("MAX_TROOPS_DRAWN", 15)])
def test_a_long_or_huge_battle_skips_steps(game, monkeypatch, limit, value):
    monkeypatch.setattr(after_action, limit, value)
    for x in (1, 2, 3, 4):
        game.do(slingers_to(x))
    assert len(frames(game)) == 3


def test_a_battle_that_has_not_begun_is_one_frame(db):
    assert len(frames(Game(setup=True))) == 1


@pytest.mark.parametrize(
    ("who", "query", "shows_it"),
    [
        ("gm", {}, False),
        ("enemy", {"secrets": ""}, False),
        ("gm", {"secrets": ""}, True),
        ("ally", {}, True),
    ],
)
def test_a_hidden_troop_leaves_no_trace_for_others(game, who, query, shows_it):
    without = Game(ford(troops=[t for t in ford()["troops"] if not t["hidden"]]))
    game.do(move("guards", (9, 6), (10, 6)))
    assert (frames(game, who, **query) != frames(without, who, **query)) == shows_it


def test_the_maps_picture_is_the_ground_from_when_it_was_laid(game):
    assert send_map(game, plain("#a020a0")).status_code == 200
    first, *_, last = (f.getpixel((f.width * 25 // 28, f.width * 3 // 28)) for f in frames(game))
    assert last == pytest.approx((160, 32, 160), abs=40)
    assert first != pytest.approx(last, abs=40)


def test_one_link_cannot_ask_for_film_after_film(db, monkeypatch):
    monkeypatch.setattr(after_action, "draw_gif", lambda *_: b"")
    game = Game()
    assert [game.get("save/film/").status_code for _ in range(5)] == [200] * 4 + [429]


def test_the_real_server_draws_it_in_a_child_process(server, small_battle):
    address = f"{server.url}/b/{small_battle['watch']}/save/film/"
    with build_opener(ProxyHandler({})).open(address) as response:
        assert opened(response.read()).n_frames == 2


def test_the_ground_is_drawn_once_while_it_stays_the_same(game, monkeypatch):
    grounds = []
    monkeypatch.setattr(
        gif, "DrawnGround", lambda *args: grounds.append(args) or DrawnGround(*args)
    )
    for x in (2, 4):
        game.do(slingers_to(x))
    assert (len(frames(game)), len(grounds)) == (4, 1)


def test_a_frame_is_layered_as_the_picture_is(db):
    game = Game(ford(walls=[[[x, 0], [x, 1]] for x in range(3)]), setup=True)
    picture = opened(game.get("save/picture/", "watcher").content)
    frame = frames(game)[-1]
    board = frame.crop((0, 0, frame.width, frame.height - gif.CAPTION_HEIGHT))
    small = (image.resize((70, 40), Image.Resampling.BOX) for image in (picture, board))
    assert ImageChops.difference(*small).convert("L").getextrema()[1] < 16
