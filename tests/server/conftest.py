from functools import lru_cache
from random import Random

import pytest
from resvg_py import svg_to_bytes

from battlemap.render import rasterize
from rules import RandomDice
from tests.running_server import RunningServer
from tests.server.cast import Game, ford, keys_by_role


@pytest.fixture
def game(db):
    return Game()


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """The real command, shared by the tests that leave it running."""
    with RunningServer(tmp_path_factory.mktemp("data")) as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture
def keys(server):
    """The cast's keys to a battle on the real server, in round 1."""
    cast = keys_by_role(server.create(ford()), server.host_key)
    assert server.command(cast["gm"], {"type": "start"})[0] == 200
    return cast


@pytest.fixture
def small_battle(server):
    """The keys to the whole cast on a small field, since the real server draws at full size."""
    keys = server.create(ford("P P P . .\nR R R . .\nS S . A A\nE E . g g"))
    assert server.command(keys["gm"], {"type": "start"})[0] == 200
    return keys


@pytest.fixture
def seeded_dice(monkeypatch):
    monkeypatch.setattr("battlemap.game.drafts.DICE", RandomDice(Random(1)))


@pytest.fixture
def no_child_process(monkeypatch):
    """Starting one takes longer than most tests; those on the real server still do."""
    monkeypatch.setattr("battlemap.web.map_upload.in_child", lambda work, *args: work(*args))


@pytest.fixture(autouse=True)
def _draw_in_this_process(monkeypatch):
    for module in ("after_action", "png"):
        name = f"battlemap.render.{module}.draw_in_child"
        monkeypatch.setattr(name, lambda work, *args: work(*args))


@lru_cache(maxsize=64)
def _draw_once(markup, font_files, **options):
    return svg_to_bytes(markup, font_files=list(font_files), **options)


@pytest.fixture(autouse=True)
def _draw_each_document_once(monkeypatch):
    """resvg gives the same pixels for the same document, and many tests draw the same ones."""

    def draw(markup, font_files, **options):
        return _draw_once(markup, tuple(font_files), **options)

    monkeypatch.setattr(rasterize, "svg_to_bytes", draw)


@pytest.fixture(autouse=True)
def _small_pictures(request, monkeypatch):
    """Drawing costs by the pixel. The cast's field still gets 35 to a square."""
    if not request.node.get_closest_marker("full_size_pictures"):
        for module in ("gif", "png"):
            monkeypatch.setattr(f"battlemap.render.{module}.LONGEST_SIDE", 490)


def pytest_configure(config):
    config.addinivalue_line("markers", "full_size_pictures: draw PNGs and GIFs as users get them")
