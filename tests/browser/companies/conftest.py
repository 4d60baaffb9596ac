"""The Companies battle that the browser tests play."""

import pytest

from tests.browser.game import Game
from tests.rules.boards import battle_file
from tests.rules.companies.table import CAST

FIELD = """
    . . . . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . . .
    . . . . W W W R R R . . . . . . . . . . . .
    . . . . W W W R R R . . . . . L L L L . . .
    . . . . W W W R R R . . . . . L L L L . . .
    . . . . . . . . . . . . . . . L L L L . . .
    . . . . M M M M . . . . . . . L L L L . . .
    . . . . M M M M . . . . . . . . . . . . . .
    . . . . M M M M . . . . . . . . . . . . . .
    . . . . . . . . . . . . H . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . . .
"""


@pytest.fixture
def unstarted(server, windows):
    return Game(server, windows, battle_file(FIELD, CAST, rules="companies"))


@pytest.fixture
def game(unstarted):
    """In the first Turn, whose order is Hero, Watch, Reavers, Legion, Mob."""
    unstarted.command("start", dice={troop["id"]: [5] for troop in unstarted.state["troops"]})
    return unstarted
