import pytest

from tests.browser.game import Game
from tests.browser.windows import Windows


@pytest.fixture
def new_windows(browser, server):
    """Browsers with cold caches, whose clocks and scripts no other test inherits."""
    windows = Windows(browser, server.url)
    yield windows
    faults = windows.close()
    assert not faults, "\n".join(faults)


@pytest.fixture
def isolated_game(server, new_windows):
    game = Game(server, new_windows)
    game.command("start")
    return game
