"""Nothing here outlives the package, for the reason that the browser tests give."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.browser.conftest import browser  # noqa: F401
from tests.hosting.services import Postgres, Redis
from tests.hosting.table import do
from tests.running_server import RunningServer
from tests.server.cast import ford, keys_by_role


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="package")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    """The environment that chooses an empty database of each kind."""
    if request.param == "sqlite":
        return {}
    return {"DATABASE_URL": request.getfixturevalue("postgres").new_database()}


@pytest.fixture(scope="module")
def shared(postgres, redis):
    """The environment of every process of one club."""
    services = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    return services | {"BATTLEMAP_HOST_KEY": "the-clubs-key"}


@pytest.fixture(scope="module")
def pair(shared, tmp_path_factory):
    """Two machines, as it were, started at the same moment on an empty database."""
    servers = [RunningServer(tmp_path_factory.mktemp("machine"), env=shared) for _ in range(2)]
    with ExitStack() as stack:
        for server in servers:
            stack.callback(server.stop)
        with ThreadPoolExecutor() as pool:
            list(pool.map(RunningServer.start, servers))
        yield servers


@pytest.fixture
def keys(pair):
    """The cast's keys to a battle that both serve, in round 1."""
    cast = keys_by_role(pair[0].create(ford()), pair[0].host_key)
    do(pair[1], cast["gm"], "start")
    return cast
