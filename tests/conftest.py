"""What keeps the suite fast, and `--quick`, which leaves out browsers, servers and later seeds."""

import gc
import os
import sys

import pytest

from tests.hosting.services import Service
from tests.running_server import RunningServer

# Without cached bytecode, each of the many servers and commands would compile the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Start no browser and no server.")


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if _is_slow(item)])
        items[:] = [item for item in items if not _is_slow(item)]


def pytest_collection_finish():
    """What is loaded by now lasts, so the garbage collector need not keep looking through it.

    Most of what tests make is freed without the collector, so it also runs less often.
    """
    gc.freeze()
    gc.set_threshold(20_000)


def _is_slow(item):
    is_later_seed = hasattr(item, "callspec") and item.callspec.params.get("seed")
    return is_later_seed or not {"browser", "server"}.isdisjoint(item.fixturenames)


@pytest.fixture(scope="session", autouse=True)
def _skip_tests_that_start_their_own_server(pytestconfig):
    with pytest.MonkeyPatch.context() as patch:
        if pytestconfig.getoption("quick"):
            for owner, method in ((RunningServer, "start"), (Service, "__enter__")):
                patch.setattr(owner, method, lambda _: pytest.skip("It starts a server"))
        yield
