import pytest

from tests.browser.game import Game
from tests.browser.windows import ReusedWindows
from tests.dropping_proxy import DroppingProxy


@pytest.fixture(scope="package")
def shared_proxy(server):
    with DroppingProxy(server) as running:
        yield running


@pytest.fixture(scope="package")
def far_windows(browser, shared_proxy):
    return ReusedWindows(browser, shared_proxy.url, has_pixels=False)


@pytest.fixture
def proxy(shared_proxy):
    yield shared_proxy
    shared_proxy.restore()
    shared_proxy.hang_up()
    shared_proxy.lost = 0


@pytest.fixture
def far_game(server, far_windows, proxy):
    """The skirmish in round 1, whose pages reach the server through the proxy."""
    game = Game(server, far_windows)
    game.command("start")
    yield game
    faults = far_windows.close()
    assert not faults, "\n".join(faults)
