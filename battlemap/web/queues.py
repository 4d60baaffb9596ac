"""Decides when a request may take a thread. Until then it waits on the event loop.

A request passes three queues for its kind of work: its key's, its battle's and the server's. So
one busy key cannot starve its battle, and one busy battle cannot starve the server.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from enum import Enum, auto
from typing import Any, NamedTuple
from uuid import UUID
from weakref import WeakValueDictionary

from django.core.exceptions import RequestAborted
from django.db import Error as DatabaseFailure

from battlemap.access import callers
from battlemap.storage import hot_queries
from battlemap.util.threads import in_thread

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Any]]


class Work(Enum):
    PAGE = auto()
    COMMAND = auto()
    SEARCH = auto()
    RECORD = auto()
    """Reads a whole log, or draws a whole battle."""
    FILE = auto()
    """May need a child process."""


class Limits(NamedTuple):
    """How many requests may run at once."""

    key: int
    battle: int
    server: int


LIMITS = {
    # key < battle, so that the key which all watchers share cannot lock the players out.
    Work.PAGE: Limits(key=2, battle=3, server=8),
    Work.COMMAND: Limits(key=1, battle=1, server=8),
    # A battle's searches gain nothing by running together, as they share one interpreter.
    Work.SEARCH: Limits(key=1, battle=1, server=6),
    Work.RECORD: Limits(key=1, battle=1, server=3),
    Work.FILE: Limits(key=1, battle=1, server=2),
}
_ROUTES = {
    Work.COMMAND: r"POST (/api/battle/commands|/b/\w+/(house-rules|tags|scenario)/)",
    Work.SEARCH: r"POST /api/battle/preview|\w+ /b/\w+/(plan/|dice/\?|suggest/|card/\?.*troop=)",
    Work.RECORD: r"\w+ /b/\w+/(replay/|save/(picture|report|battle)/)|\w+ /host/.*/thumbnail/",
    Work.FILE: (
        r"POST (/api/battle/(map|art|roster)|/b/\w+/(armies|map/measure)/|/host/.*/import/)"
        r"|\w+ /b/\w+/save/film/"
    ),
}
_KEY_IN_PATH = re.compile(r"/b/([^/]+)/")
_HOST = "the host"
REMEMBERED_KEYS = 4096

_queues: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
_battles: dict[str, UUID] = {}
"""Each key's battle. It only picks a queue and grants no access, so stale entries are safe."""


@asynccontextmanager
async def request_turn(scope: Scope, receive: Receive) -> AsyncIterator[None]:
    """Raises `RequestAborted` if the client disconnects while waiting. Read the body first."""
    work, key = work_of(scope), _key_in(scope)
    limits = LIMITS[work]
    async with AsyncExitStack() as slots:
        await slots.enter_async_context(_slot((work, key, _is_table(scope)), limits.key, receive))
        battle = await _battle_of(key, receive)
        await slots.enter_async_context(_slot((work, battle), limits.battle, receive))
        await slots.enter_async_context(_slot(work, limits.server, receive))
        yield


def work_of(scope: Scope) -> Work:
    request = f"{scope['method']} {path_of(scope)}?{_query_of(scope)}"
    return next((work for work, route in _ROUTES.items() if re.match(route, request)), Work.PAGE)


def path_of(scope: Scope) -> str:
    return str(scope["path"]).removeprefix(scope.get("root_path", ""))


@asynccontextmanager
async def _slot(name: Hashable, at_once: int, receive: Receive) -> AsyncIterator[None]:
    queue = _queues.setdefault(name, asyncio.Semaphore(at_once))
    if queue.locked():
        await _acquire_unless_abandoned(queue, receive)
    else:
        await queue.acquire()
    try:
        yield
    finally:
        queue.release()


async def _acquire_unless_abandoned(queue: asyncio.Semaphore, receive: Receive) -> None:
    """The body has been read, so `receive` returns only when the client disconnects."""
    acquired, gone = asyncio.ensure_future(queue.acquire()), asyncio.ensure_future(receive())
    try:
        await asyncio.wait([acquired, gone], return_when=asyncio.FIRST_COMPLETED)
        if gone.done():
            raise RequestAborted
    except BaseException:
        if not acquired.cancel():
            queue.release()
        raise
    finally:
        gone.cancel()


async def _battle_of(key: str, receive: Receive) -> UUID | str | None:
    """The host counts as one battle, requests with no key as another, and wrong keys as a third."""
    if key in ("", _HOST):
        return key
    if key not in _battles and key.isalnum():
        async with _slot("keys", 1, receive):
            # The view will hit the same database error, and report it.
            with suppress(DatabaseFailure):
                if opening := await in_thread(hot_queries.find_key, key):
                    _battles[key] = opening.key.battle_id
        if len(_battles) > REMEMBERED_KEYS:
            del _battles[next(iter(_battles))]
    return _battles.get(key)


def _key_in(scope: Scope) -> str:
    path = path_of(scope)
    if path.startswith(("/host/", "/api/battles")):
        return _HOST
    if in_path := _KEY_IN_PATH.match(path):
        return in_path[1]
    # Strip as the API does, or added spaces would give one key many queues.
    return _header(scope, b"authorization").partition(" ")[2].strip()


def _is_table(scope: Scope) -> bool:
    return callers.is_table_screen(scope["path"], _query_of(scope), _header(scope, b"cookie"))


def _query_of(scope: Scope) -> str:
    return str(scope.get("query_string", b"").decode("latin-1"))


def _header(scope: Scope, name: bytes) -> str:
    return str(dict(scope["headers"]).get(name, b"").decode("latin-1"))
