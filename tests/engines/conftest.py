import pytest

from tests.running_server import RunningServer


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with RunningServer(tmp_path_factory.mktemp("engines")) as running:
        yield running
