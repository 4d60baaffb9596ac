"""Connects a room to the same battle's rooms in other processes.

The room is the only member of the battle's channel group, and relays to its sockets, so a
message crosses the channel layer once for each process.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from uuid import UUID

from channels.layers import get_channel_layer

from battlemap.storage import notices

logger = logging.getLogger(__name__)

RENEW_SECONDS = 2
MAX_UNSENT = 64


class Peers:
    """Messages may be lost. Anything essential is in the database, which rooms also poll."""

    def __init__(self, battle_id: UUID, on_message: Callable[[dict[str, Any]], None]) -> None:
        self._group = notices.group_name(battle_id)
        self._on_message = on_message
        self._unsent: asyncio.Queue[dict[str, Any]] = asyncio.Queue(MAX_UNSENT)
        self._is_closed = False
        self._listener: asyncio.Task[None] | None = None
        if notices.reaches_other_processes():
            self._listener = asyncio.create_task(self._listen())
            self._sender = asyncio.create_task(self._send_queued())

    def send(self, kind: str, **fields: Any) -> None:
        if self._listener is None:
            return
        with suppress(asyncio.QueueFull):
            self._unsent.put_nowait({"type": kind, "room": notices.THIS_PROCESS, **fields})

    def close(self) -> None:
        """Tells the other processes that nobody is connected here."""
        self._is_closed = True
        if self._listener:
            self._listener.cancel()
        self.send("presence", people=[])

    async def _send_queued(self) -> None:
        while not (self._is_closed and self._unsent.empty()):
            message = await self._unsent.get()
            with suppress(Exception):
                await get_channel_layer().group_send(self._group, message)

    async def _listen(self) -> None:
        while True:
            try:
                await self._stay_in_the_group()
            except Exception as error:
                logger.warning("Cannot hear other processes, and will try again: %s", error)
                await asyncio.sleep(RENEW_SECONDS)

    async def _stay_in_the_group(self) -> None:
        layer = get_channel_layer()
        channel = await layer.new_channel()
        receiver = asyncio.create_task(self._receive(channel))
        try:
            while not receiver.done():
                # Rejoin regularly, in case the layer has lost or expired its members.
                await layer.group_add(self._group, channel)
                await asyncio.wait([receiver], timeout=RENEW_SECONDS)
            receiver.result()
        finally:
            receiver.cancel()
            with suppress(Exception):
                await layer.group_discard(self._group, channel)

    async def _receive(self, channel: str) -> None:
        while True:
            message = await get_channel_layer().receive(channel)
            if message["room"] != notices.THIS_PROCESS:
                self._on_message(message)
