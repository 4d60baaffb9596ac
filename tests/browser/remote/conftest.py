import pytest

from tests.browser.game import Game
from tests.browser.windows import Windows
from tests.dropping_proxy import DroppingProxy


@pytest.fixture
def proxy(server):
    with DroppingProxy(server) as running:
        yield running


@pytest.fixture
def far_game(browser, server, proxy):
    """The skirmish in round 1, whose pages reach the server through the proxy."""
    game = Game(server, windows := Windows(browser, proxy.url))
    game.command("start")
    yield game
    faults = windows.close()
    assert not faults, "\n".join(faults)
