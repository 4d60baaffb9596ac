"""Thread pools for blocking work. Each thread keeps its database connection."""

import asyncio
import operator
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync

P = ParamSpec("P")
T = TypeVar("T")

FOR_REQUESTS = ThreadPoolExecutor(16, "request")
FOR_HEALTH = ThreadPoolExecutor(1, "health")
"""A separate pool, so that a busy server still passes its health check."""
FOR_COMMANDERS = ThreadPoolExecutor(4, "commander")
"""For the orders that the commander gives after its request has been answered."""
_FOR_SOCKETS = ThreadPoolExecutor(4, "socket")
"""A separate pool, so that requests cannot delay a push."""
_call_for_socket = DatabaseSyncToAsync(operator.call, thread_sensitive=False, executor=_FOR_SOCKETS)


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs a socket's blocking work in a pool, since Channels would use a single thread."""
    result: T = await _call_for_socket(work, *args, **kwargs)
    return result


async def wait_for_event(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
