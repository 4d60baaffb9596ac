"""`--workers`."""

import json
import socket
from contextlib import ExitStack

from tests.hosting.commands import battlemap
from tests.hosting.table import do, map_picture, upload_map
from tests.running_server import RunningServer
from tests.server.cast import ford
from tests.server.sockets import forecasting, heard, live


def test_two_workers_play_upload_forecast_and_stop_cleanly(shared, tmp_path):
    server = RunningServer(tmp_path, "--workers", "2", env=shared, shortcuts=False)
    with server, ExitStack() as stack:
        gm = server.create(ford())["gm"]
        upload_map(server, gm)
        assert map_picture(server, gm).size == (140, 80)
        with forecasting(server, gm, 2) as forecast:
            assert [json.loads(report) for report in forecast][-1]["runs"] == 2
        viewers = [stack.enter_context(live(server, gm)) for _ in range(8)]
        assert {heard(viewer)["version"] for viewer in viewers} == {1}
        do(server, gm, "start")
        assert {heard(viewer)["version"] for viewer in viewers} == {2}

        assert server.stop() == 0
    # A worker that lived on would still hold the port.
    socket.create_server(("127.0.0.1", server.port)).close()
    assert server.output.endswith("Press Ctrl+C to stop.\n"), server.output


def test_more_than_one_worker_without_redis_is_refused(tmp_path):
    assert "REDIS_URL" in battlemap(tmp_path, "--port", 0, "--workers", 2, status=1)
