"""What keeps the suite fast, and `--quick`, which leaves out browsers, servers and many cases."""

import gc
import os
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests import running_server
from tests.hosting.services import Service
from tests.ordering import in_runs
from tests.running_server import RunningServer

# Without cached bytecode, each of the many servers and commands would compile the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# Most of what tests make is freed without the garbage collector, so it can run less often.
gc.set_threshold(50_000)

BROWSER_FOLDERS = [Path(__file__).parent / name for name in ("browser", "engines")]


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Start no browser and no server.")


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "thinned(one_in): --quick runs the first of each `one_in` parameter sets"
    )


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("quick") and collection_path in BROWSER_FOLDERS) or None


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        _keep_the_quick(config, items)
    elif (workers := getattr(config, "workerinput", {}).get("workercount", 1)) > 1:
        items[:] = in_runs(items, workers)


def _keep_the_quick(config, items):
    kept, left_out, counts = [], [], Counter()
    for item in items:
        is_left_out = _is_slow(item)
        if not is_left_out and (marker := item.get_closest_marker("thinned")):
            function = item.nodeid.partition("[")[0]
            is_left_out = counts[function] % marker.kwargs["one_in"] != 0
            counts[function] += 1
        (left_out if is_left_out else kept).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


@pytest.fixture
def thinned(pytestconfig):
    """Gives all of a sequence of cases or, under --quick, the first of each `one_in`."""
    return lambda cases, one_in: cases[::one_in] if pytestconfig.getoption("quick") else cases


def pytest_collection_finish():
    """What is loaded by now lasts, so the garbage collector need not keep looking through it."""
    gc.freeze()


def _is_slow(item):
    is_later_seed = hasattr(item, "callspec") and item.callspec.params.get("seed")
    return is_later_seed or not {"browser", "server"}.isdisjoint(item.fixturenames)


@pytest.fixture(scope="session", autouse=True)
def _skip_tests_that_start_a_process(pytestconfig):
    with pytest.MonkeyPatch.context() as patch:
        if pytestconfig.getoption("quick"):
            starts = (RunningServer, "start"), (Service, "__enter__"), (running_server, "_launch")
            for owner, name in starts:
                patch.setattr(owner, name, lambda *_: pytest.skip("It starts a process"))
        yield
