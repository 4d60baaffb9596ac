"""A real server and a real browser.

Playwright runs an event loop in the main thread, and Django's ORM refuses to work beside one.
So nothing here outlives this package.
"""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from battlemap.util.data_folder import DATABASE
from tests.browser.game import Game
from tests.browser.windows import PATIENCE_MS, ReusedWindows
from tests.chromium import find_chromium
from tests.running_server import RunningServer

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
]
# A context's tabs share one process, which is quicker than starting one for each.
SHARED_PROCESS = ["--process-per-site", "--renderer-process-limit=1"]
# With no memory for tiles, Chromium does all but fill in the pixels, which is a fifth of its work.
NO_PIXELS = "--force-gpu-mem-available-mb=0"


def launch(chromium, *flags):
    return chromium.launch(executable_path=find_chromium(), args=[*FLAGS, *SHARED_PROCESS, *flags])


@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, launch(playwright.chromium, NO_PIXELS) as chromium:
        yield chromium


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with RunningServer(tmp_path_factory.mktemp("browser")) as running:
        yield running


@pytest.fixture(scope="package")
def all_windows(browser, server):
    return ReusedWindows(browser, server.url, has_pixels=False)


@pytest.fixture
def pixels(browser, server):
    """A test that names this fixture gets `windows` whose pages can take screenshots."""
    with launch(browser.browser_type) as chromium:
        yield ReusedWindows(chromium, server.url, has_pixels=True)


@pytest.fixture
def windows(request, server, all_windows):
    windows = request.getfixturevalue("pixels") if "pixels" in request.fixturenames else all_windows
    yield windows
    faults = windows.close()
    forget_battles(server)
    assert not faults, "\n".join(faults)


def forget_battles(server):
    """Or the host's page, which lists those with a key, would grow slower with every test."""
    with closing(sqlite3.connect(server.data_dir / DATABASE)) as database, database:
        database.execute("DELETE FROM battlemap_key")


@pytest.fixture
def game(server, windows):
    """The skirmish, in round 1 with Harrow to act."""
    game = Game(server, windows)
    game.command("start")
    return game


@pytest.fixture
def gm(game):
    return game.gm()
