"""Clients that load, connect, beat and knock as `static/js/live/` does, without a browser."""

import asyncio
import gzip
import json
import random
import re
from contextlib import asynccontextmanager, suppress
from itertools import count
from time import monotonic
from typing import NamedTuple
from urllib.parse import urljoin

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

FAILURES = (OSError, EOFError, TimeoutError, WebSocketException)
LINES = 6
"""A browser's connections to one server."""


class Pace(NamedTuple):
    """In seconds, from connection.js and server-check.js."""

    beat: float
    check_connection: float
    opening: float


PROMPT, PATIENT = Pace(0.7, 1, 0.7), Pace(10, 5, 8)


class Visitor:
    def __init__(self, port, key, is_table=False, is_watcher=False):
        self.port, self.board, self.is_watcher = port, f"/b/{key}/", is_watcher
        self.is_table, self.mark = is_table, "table&" if is_table else ""
        self.pace = PATIENT if is_watcher else PROMPT
        self.is_live, self.live_at = asyncio.Event(), None
        self._drawn, self._idle = {}, []
        self._lines = asyncio.Semaphore(LINES)

    async def visit(self, files=None):
        """A first visit, given the page's files. It then stays live until it is cancelled."""
        try:
            if files is not None:
                status, page = await self.get(self.board + "table/" * self.is_table)
                assert status == 200, status
                found = re.findall(rb'data-(version|of)="(\w+)"', gzip.decompress(page))
                self._drawn = {name.decode(): value.decode() for name, value in found}
                await asyncio.gather(*map(self.get, files))
                await self.get(self.board + ("table/invite/" if self.is_table else "card/?figure="))
            while True:
                with suppress(*FAILURES):
                    await self._listen()
                self.is_live.clear()
                self._close_lines()
                await self._knock_until_answered()
        finally:
            self._close_lines()

    async def files(self):
        """The page's styles and scripts, with all that they import, and its fonts."""
        found, unread = set(), [self.board + "table/" * self.is_table]
        while unread:
            status, body = await self.get(address := unread.pop(), encoding="identity")
            if status != 200:
                found.discard(address)
            names = re.findall(rb"""["(]((?:/static|\.\.?)/[\w./-]+\.(?:js|css|woff2|svg))""", body)
            new = {urljoin(address, name.decode()) for name in names} - found
            found |= new
            unread += new
        self._close_lines()
        return sorted(found)

    async def get(self, path, encoding="gzip"):
        async with self._lines:
            while self._idle:
                # The server may have closed it meanwhile.
                with suppress(OSError, EOFError):
                    return await self._get_on(self._idle.pop(), path, encoding)
            line = await asyncio.open_connection("127.0.0.1", self.port)
            return await self._get_on(line, path, encoding)

    async def _get_on(self, line, path, encoding):
        reader, writer = line
        try:
            request = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: {encoding}"
            writer.write(f"{request}\r\n\r\n".encode())
            head = await reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"(?i)content-length: (\d+)", head)
            body = await reader.readexactly(int(length[1]) if length else 0)
        except BaseException:
            writer.close()
            raise
        self._idle.append(line)
        return int(head.split()[1]), body

    def _close_lines(self):
        while self._idle:
            self._idle.pop()[1].close()

    async def _listen(self):
        query = f"{self.mark}drawn={self._drawn.get('version')}&of={self._drawn.get('of')}"
        address = f"ws://127.0.0.1:{self.port}{self.board}live/?{query}"
        options = {"proxy": None, "max_size": None, "ping_interval": None, "close_timeout": 0}
        async with connect(address, open_timeout=self.pace.opening, **options) as socket:
            self._drawn = json.loads(await socket.recv())
            self.live_at = monotonic()
            self.is_live.set()
            await socket.send('{"type": "hello"}')
            while True:
                try:
                    await asyncio.wait_for(socket.recv(), self.pace.beat)
                except TimeoutError:
                    await socket.send("beat")

    async def _knock_until_answered(self):
        if self.is_watcher:
            for failures in count():
                await asyncio.sleep(random.uniform(0, min(2**failures, 6)))
                if await self._knock():
                    return
        knocks = []
        while not any(
            check_connection.done() and check_connection.result() for check_connection in knocks
        ):
            knocks.append(asyncio.create_task(self._knock()))
            await asyncio.wait([knocks[-1]], timeout=0.3)
            if knocks[-1].done() and not knocks[-1].result():
                await asyncio.sleep(0.3)

    async def _knock(self):
        with suppress(*FAILURES):
            path = f"{self.board}knock/?{self.mark}origin=http://127.0.0.1"
            status, _ = await asyncio.wait_for(self.get(path), self.pace.check_connection)
            return status == 204
        return False


def seated(port, keys):
    """The pages of the GM, of a player on each side, and of a table screen."""
    boards = [Visitor(port, key) for key in (keys["gm"], *keys["sides"].values())]
    return [*boards, Visitor(port, keys["watch"], is_table=True)]


@asynccontextmanager
async def visiting(visitors, files=None, *, over=0):
    """They arrive evenly `over` so many seconds, so that their heartbeats do not coincide."""
    visits = []
    try:
        for visitor in visitors:
            visits.append(asyncio.create_task(visitor.visit(files)))
            if over:
                await asyncio.sleep(over / len(visitors))
        yield
    finally:
        for visit in visits:
            visit.cancel()
