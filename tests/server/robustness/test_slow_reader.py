"""A real socket that stops reading."""

import json
import socket
import sys
from contextlib import closing, suppress

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from battlemap.live.viewer import BACKLOG, BACKLOG_CHARS, CloseCode, Viewer
from tests.running_server import PATIENCE_SECONDS, RunningServer
from tests.server.browsing import submit
from tests.server.cast import ford, rename
from tests.server.pushes import SCREENS
from tests.server.sockets import heard, live

PING = json.dumps({"type": "ping", "square": [1, 2]})
LABELS = [{"square": [n % 100, 10 + n // 100], "text": "<" * 80} for n in range(500)]
WORDY = ford(width=100, height=20, labels=LABELS)
"""Each redraw of it pushes a fifth of a megabyte, which soon fills the kernel's buffers."""

SMALL_BACKLOG_CHARS = 2**20
WITH_SMALL_BUFFERS = f"""
import socket, uvicorn
from battlemap.cli import main

class Server(uvicorn.Server):
    def run(self, sockets):
        from battlemap.live import viewer
        viewer.BACKLOG_CHARS = {SMALL_BACKLOG_CHARS}
        sockets[0].setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**14)
        # On a slow machine, the keepalive would close a sleeper before its queue filled.
        self.config.ws_ping_interval = None
        super().run(sockets)

uvicorn.Server = Server
main()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    command = [sys.executable, "-c", WITH_SMALL_BUFFERS, "--no-browser"]
    with RunningServer(tmp_path_factory.mktemp("data"), command=command) as running:
        yield running
    assert "Traceback" not in running.output, running.output


class Sleeper:
    """A page that reads nothing until it is woken, though it may go on sending."""

    def __init__(self, server, key):
        self._line = socket.socket()
        self._line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
        self._line.settimeout(PATIENCE_SECONDS)
        self._line.connect(("127.0.0.1", server.port))
        address = parse_uri(f"ws://127.0.0.1:{server.port}/b/{key}/live/")
        self.protocol = ClientProtocol(address, max_size=None)
        self.protocol.send_request(self.protocol.connect())
        self._flush()
        events = []
        while len(events) < 2:  # The handshake, and the view.
            events += self._read()
        self.send(json.dumps({"type": "hello"}))

    def send(self, text):
        self.protocol.send_text(text.encode())
        with suppress(ConnectionError):
            self._flush()

    def wake(self):
        """All that was held for it, up to the server's goodbye."""
        frames = []
        while not self.protocol.close_rcvd:
            frames += self._read()
        return [json.loads(frame.data) for frame in frames if frame.opcode == Opcode.TEXT]

    def close(self):
        self._line.close()

    def _flush(self):
        self._line.sendall(b"".join(self.protocol.data_to_send()))

    def _read(self):
        data = self._line.recv(2**20)
        assert data, "It was cut off with no goodbye"
        self.protocol.receive_data(data)
        return self.protocol.events_received()


def redraw(server, key, number):
    """A change of options sends every page the whole board."""
    command = {"type": "configure", "options": {"players_see_odds": number % 2 == 1}}
    status, answer = server.command(key, command)
    assert status == 200, answer
    return answer["version"]


def test_it_is_dropped_while_the_others_get_every_change(server):
    keys, changes = server.create(WORDY), 12
    sleeper = Sleeper(server, keys["sides"]["red"])
    with closing(sleeper), live(server, keys["watch"]) as watcher:
        heard(watcher)
        for number in range(changes):
            sleeper.send("beat")
            sleeper.send(PING)
            version, pushed = redraw(server, keys["gm"], number), heard(watcher)
            assert pushed["version"] == version
            assert len(pushed["html"]) * changes > 2 * SMALL_BACKLOG_CHARS, "Too small to fill it"
        held = [message["version"] for message in sleeper.wake() if message["type"] == "change"]
    assert sleeper.protocol.close_rcvd.code == CloseCode.TOO_SLOW
    assert held == list(range(1, len(held) + 1))
    assert len(held) < changes / 2


def test_not_reading_is_no_way_to_go_on_signalling_with_a_replaced_key(server):
    keys = server.create(WORDY)
    with closing(Sleeper(server, keys["sides"]["red"])) as sleeper:
        for number in range(4):  # More than the kernel holds, but too few to be dropped.
            redraw(server, keys["gm"], number)
        submit(server, f"/b/{keys['gm']}/share/replace/", {"role": "side", "side": "red"})
        with live(server, keys["watch"]) as page:
            page.send(json.dumps({"type": "hello"}))
            assert [heard(page)["type"] for _ in range(2)] == ["view", "staging"]
            sleeper.send(PING)
            server.command(keys["gm"], rename("Later"))
            assert heard(page)["type"] == "change"


def test_what_waits_for_one_socket_is_bounded_in_number_and_in_size():
    for message, most in (("beat", BACKLOG), ("x" * (BACKLOG_CHARS // 4), 5)):
        viewer, longest = Viewer("key", SCREENS["gm"]), 0
        for _ in range(3 * BACKLOG):
            viewer.send(message)
            viewer.offer(message)
            longest = max(longest, viewer.outbox.qsize())
        assert longest <= most
        assert viewer.outbox.get_nowait() == CloseCode.TOO_SLOW
        assert viewer.outbox.empty()
