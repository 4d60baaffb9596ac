"""Tells the rooms in every process that a battle has changed."""

import asyncio
import logging
from concurrent.futures import wait
from secrets import token_hex
from typing import Protocol
from uuid import UUID

from channels.layers import InMemoryChannelLayer, get_channel_layer

from battlemap.storage.store import Step

logger = logging.getLogger(__name__)

THIS_PROCESS = token_hex(8)
TIMEOUT_SECONDS = 5


class Listener(Protocol):
    def notice(self, step: Step | None) -> None: ...

    async def finish_pushing(self) -> None: ...


listeners: dict[UUID, Listener] = {}
"""This process's rooms. They are called directly, which works even if Redis is down."""
_loop: asyncio.AbstractEventLoop | None = None


def group_name(battle_id: UUID) -> str:
    return f"battle.{battle_id.hex}"


def reaches_other_processes() -> bool:
    """The in-memory layer does not, and it looks through every room's channel for each message."""
    return not isinstance(get_channel_layer(), InMemoryChannelLayer)


def use_this_loop() -> None:
    global _loop
    _loop = asyncio.get_running_loop()


def announce(battle_id: UUID, step: Step | None = None) -> None:
    """Announces a saved step or, with no step, a change to keys or staging. Thread-safe.

    It does not wait, and does nothing outside a server. Rooms also poll the database.
    """
    if _loop and _loop.is_running():
        asyncio.run_coroutine_threadsafe(_broadcast(battle_id, step), _loop)


def wait_for_room(battle_id: UUID) -> None:
    """Blocks a worker thread while this process's room, if any, renders what it has begun."""
    if _loop and _loop.is_running() and (listener := listeners.get(battle_id)):
        wait([asyncio.run_coroutine_threadsafe(listener.finish_pushing(), _loop)], TIMEOUT_SECONDS)


async def _broadcast(battle_id: UUID, step: Step | None) -> None:
    if listener := listeners.get(battle_id):
        listener.notice(step)
    if not reaches_other_processes():
        return
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            notice = {"type": "changed", "room": THIS_PROCESS}
            await get_channel_layer().group_send(group_name(battle_id), notice)
    except Exception as error:
        logger.warning("Could not tell other processes of a change: %r", error)
