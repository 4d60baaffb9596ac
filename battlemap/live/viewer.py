"""One open socket's place in a room."""

import asyncio
from dataclasses import dataclass, field
from enum import IntEnum

from battlemap.render.screen import Screen

BACKLOG = 256
"""Messages that may wait for one socket before it is dropped, to come back for a fresh view."""


class Goodbye(IntEnum):
    """WebSocket close codes."""

    BROKEN = 1011
    TOO_SLOW = 1013
    KEY_GONE = 4401


@dataclass(eq=False)
class Viewer:
    secret: str
    screen: Screen
    outbox: asyncio.Queue[str | Goodbye] = field(default_factory=asyncio.Queue)
    is_leaving: bool = False

    def send(self, message: str) -> None:
        """Never waits, so a slow socket holds up no other."""
        if self.outbox.qsize() >= BACKLOG:
            self.dismiss(Goodbye.TOO_SLOW)
        elif not self.is_leaving:
            self.outbox.put_nowait(message)

    def dismiss(self, reason: Goodbye) -> None:
        self.is_leaving = True
        while not self.outbox.empty():
            self.outbox.get_nowait()
        self.outbox.put_nowait(reason)
