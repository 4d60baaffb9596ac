"""The WebSocket behind a live page."""

import asyncio
from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from battlemap.live.room import Room
from battlemap.live.signals import read_signal
from battlemap.live.socket_auth import admit, audience_digest, query_of
from battlemap.live.viewer import CloseCode, Viewer
from battlemap.render.screen import Screen
from battlemap.util.json_text import json_text
from battlemap.util.text import whole_number
from battlemap.util.throttle import Throttle, TooFast


class LiveConsumer(AsyncWebsocketConsumer):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop would start a task, and wait for a thread, for every heartbeat.

        There is no channel layer here: the room listens for all its sockets.
        """
        self.scope, self.base_send, self.channel_layer = scope, send, None
        self.room: Room | None = None
        self.writer: asyncio.Task[None] | None = None
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(message))(message)
        finally:
            if self.writer:
                self.writer.cancel()
            if self.room:
                self.room.leave(self.viewer)

    async def connect(self) -> None:
        if (caller := await admit(self.scope)) is None:
            await self.close()
            return
        await self.accept()
        query = query_of(self.scope)
        if "audience" in query and query["audience"] != audience_digest(caller.audience):
            await self.close(code=int(CloseCode.TROOPS_CHANGED))
            return
        is_table = "table" in query and caller.audience.actor is None
        self.viewer = Viewer(caller.key.secret, Screen(caller.audience, is_table), caller.key.pk)
        self.throttle = Throttle(per_second=40, burst=80)
        self.writer = asyncio.create_task(self._write())
        self.room = Room.of(caller.key.battle_id)
        # A battle restored from a backup keeps its keys, and may repeat a version.
        is_same_battle = query.get("of") == caller.key.battle_id.hex
        drawn = whole_number(query.get("drawn", "")) if is_same_battle else None
        await self.room.join(self.viewer, drawn)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Heartbeats are sent only on request, so other clients get only changes."""
        # Ignore a closing socket: its key may be revoked, and it may never read the close.
        if not self.room or not text_data or self.viewer.is_leaving:
            return
        with suppress(TooFast):
            self.throttle.spend("socket")
            if text_data == "beat":
                self.viewer.send(json_text({"type": "beat", "version": self.room.version}))
            elif signal := read_signal(text_data):
                self.room.signal_hub.on_signal(self.viewer, signal)

    async def _write(self) -> None:
        # `send` fails on a socket that has just closed. The disconnect event cleans up.
        with suppress(OSError, RuntimeError):
            while not isinstance(message := await self.viewer.next_message(), CloseCode):
                await self.send(text_data=message)
            await self.close(code=int(message))
