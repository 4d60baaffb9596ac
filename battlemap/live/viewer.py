"""One socket in a room, with its queue of outgoing messages."""

import asyncio
from dataclasses import dataclass, field
from enum import IntEnum
from secrets import token_hex

from battlemap.render.screen import Screen

BACKLOG = 256
"""A socket with this many queued messages is closed. It reconnects for a fresh view."""
BACKLOG_CHARS = 8 * 2**20
"""The limit on their total length, since one message can reach a megabyte."""


class CloseCode(IntEnum):
    BROKEN = 1011
    TOO_SLOW = 1013
    KEY_GONE = 4401
    TROOPS_CHANGED = 4409


@dataclass(eq=False)
class Viewer:
    secret: str
    screen: Screen
    key_id: int = 0
    name: str = ""
    is_page: bool = False
    """The client has sent Hello."""
    id: str = field(default_factory=lambda: token_hex(4))
    outbox: asyncio.Queue[str | CloseCode] = field(default_factory=asyncio.Queue)
    is_leaving: bool = False
    _chars: int = 0

    def send(self, message: str) -> None:
        """Never waits, so a slow socket holds up no other."""
        if self.outbox.qsize() >= BACKLOG or self._chars > BACKLOG_CHARS:
            self.dismiss(CloseCode.TOO_SLOW)
        elif not self.is_leaving:
            self._chars += len(message)
            self.outbox.put_nowait(message)

    async def next_message(self) -> str | CloseCode:
        if isinstance(message := await self.outbox.get(), str):
            self._chars -= len(message)
        return message

    def offer(self, message: str) -> bool:
        """Sends a short-lived message, unless the socket is falling behind. Returns whether."""
        if has_room := self.outbox.qsize() < BACKLOG // 8:
            self.send(message)
        return has_room

    def dismiss(self, reason: CloseCode) -> None:
        self.is_leaving, self._chars = True, 0
        while not self.outbox.empty():
            self.outbox.get_nowait()
        self.outbox.put_nowait(reason)
