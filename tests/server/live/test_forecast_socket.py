"""A forecast on the real server."""

import json
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Semaphore

import pytest
from websockets.exceptions import InvalidStatus

from battlemap.live import forecast_consumer
from tests.running_server import PATIENCE_SECONDS
from tests.server.sockets import forecasting, heard


def workers(server):
    found = []
    for children in Path(f"/proc/{server.pid}/task").glob("*/children"):
        with suppress(OSError):
            lines = [Path(f"/proc/{pid}/cmdline") for pid in children.read_text().split()]
            found += [line for line in lines if b"spawn_main" in line.read_bytes()]
    return found


def test_it_reports_its_progress_and_leaves_the_battle_alone(server, keys):
    before = server.state(keys["gm"])
    with forecasting(server, keys["gm"], 4) as socket:
        messages = [json.loads(text) for text in socket]
    counts = [message["runs"] for message in messages]
    assert (counts, counts[-1]) == (sorted(counts), 4)
    assert "from 4 runs" in messages[-1]["html"]
    assert server.state(keys["gm"]) == before


@pytest.mark.parametrize("who", ["player", "watcher", "host", "stranger"])
def test_only_the_gm_may_ask(server, keys, who):
    with pytest.raises(InvalidStatus, match="403"):
        forecasting(server, keys[who], 1).__enter__()


@pytest.mark.parametrize("runs", [0, 10_001, "many"])
def test_an_odd_number_of_runs_is_refused(server, keys, runs):
    with forecasting(server, keys["gm"], runs) as socket:
        assert heard(socket) == {"error": "A forecast takes 1 to 10,000 runs."}


@pytest.mark.skipif(sys.platform != "linux", reason="It finds the processes in /proc")
def test_closing_the_socket_ends_its_processes(server, keys):
    with forecasting(server, keys["gm"], 10_000) as socket:
        heard(socket)
        assert workers(server)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while workers(server) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not workers(server)


def test_a_second_forecast_is_told_that_the_server_is_busy(monkeypatch):
    monkeypatch.setattr(forecast_consumer, "_running", Semaphore(0))
    monkeypatch.setattr(forecast_consumer, "WAIT_SECONDS", 0)
    [message] = forecast_consumer._one_at_a_time(message for message in ())
    assert "busy with another forecast" in message["error"]
