"""Runs database work for the sockets."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async

P = ParamSpec("P")
T = TypeVar("T")


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Off the event loop, and off the one thread that Channels would share among all sockets."""
    result: T = await database_sync_to_async(work, thread_sensitive=False)(*args, **kwargs)
    return result
