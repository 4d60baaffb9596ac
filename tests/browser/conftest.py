"""A real server and a real browser.

Playwright runs an event loop in the main thread, and Django's ORM refuses to work beside one.
So nothing here outlives this package.
"""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.game import Game
from tests.browser.windows import PATIENCE_MS, Windows
from tests.chromium import find_chromium
from tests.running_server import RunningServer

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
]


@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with RunningServer(tmp_path_factory.mktemp("browser")) as running:
        yield running


@pytest.fixture(scope="package")
def all_windows(browser, server):
    return Windows(browser, server.url)


@pytest.fixture
def windows(all_windows):
    yield all_windows
    faults = all_windows.close()
    assert not faults, "\n".join(faults)


@pytest.fixture
def game(server, windows):
    """The skirmish, in round 1 with Harrow to act."""
    game = Game(server, windows)
    game.command("start")
    return game


@pytest.fixture
def gm(game):
    return game.gm()
