"""A bad network: a loopback TCP proxy in front of a test's own server."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from threading import Event, Thread
from time import monotonic, sleep


@dataclass(eq=False)
class _Line:
    browser: socket.socket
    server: socket.socket
    is_dead: bool = False
    loses_answer: bool = False


class DroppingProxy:
    """Use it in a `with` block. Whatever it loses, it loses without telling either end."""

    def __init__(self, server, *, round_trip_seconds=0):
        self._delay = round_trip_seconds / 2
        self._server_port = server.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.lost = 0
        """How many of the chosen requests, or their answers, it has lost."""
        self._lines = set()
        self._lets_sockets_open = Event()
        self.restore()

    def __enter__(self):
        Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.restore()
        _hang_up(self._listener)
        self.hang_up()

    def cut(self):
        """Swallows everything. The connections that it catches stay dead for good."""
        self._is_cut = True
        for line in list(self._lines):
            line.is_dead = True

    def turn_away(self):
        """Closes every connection, old or new, as a server that is down does."""
        self._turns_away = True
        self.hang_up()

    def lose_requests(self, path):
        self._lost_requests = f"{path} HTTP/".encode()

    def lose_answers(self, path):
        self._lost_answers = f"{path} HTTP/".encode()

    def hold_sockets(self):
        self._lets_sockets_open.clear()

    def restore(self):
        self._is_cut = self._turns_away = False
        self._lost_requests = self._lost_answers = None
        self._lets_sockets_open.set()

    def hang_up(self):
        """Closes every connection, as the timeout of a router would in the end."""
        for line in list(self._lines):
            self._end(line)

    def _accept(self):
        with suppress(OSError):
            while True:
                line = _Line(self._listener.accept()[0], socket.socket())
                self._lines.add(line)
                line.is_dead |= self._is_cut
                if self._turns_away or line.server.connect_ex(("127.0.0.1", self._server_port)):
                    self._end(line)
                    continue
                Thread(target=self._carry, args=(line, True), daemon=True).start()
                Thread(target=self._carry, args=(line, False), daemon=True).start()

    def _carry(self, line, is_upward):
        source, sink = (line.browser, line.server) if is_upward else (line.server, line.browser)
        with suppress(OSError), ThreadPoolExecutor(1) as in_order:
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                if is_upward:
                    self._inspect(line, data)
                elif line.loses_answer and not line.is_dead:
                    line.is_dead, self.lost = True, self.lost + 1
                if line.is_dead:
                    continue
                if self._delay:
                    in_order.submit(_send_at, monotonic() + self._delay, sink, data)
                else:
                    sink.sendall(data)
        # Not even a goodbye crosses a dead line.
        if not line.is_dead:
            self._end(line)

    def _inspect(self, line, request):
        if b"upgrade: websocket" in request.lower():
            self._lets_sockets_open.wait()
        if self._lost_requests and self._lost_requests in request:
            line.is_dead, self.lost = True, self.lost + 1
        if self._lost_answers and self._lost_answers in request:
            line.loses_answer = True

    def _end(self, line):
        self._lines.discard(line)
        _hang_up(line.browser)
        _hang_up(line.server)


def _send_at(due, sink, data):
    sleep(max(0, due - monotonic()))
    sink.sendall(data)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
