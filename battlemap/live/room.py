"""Everyone in this process who is watching one battle."""

import asyncio
import logging
from contextlib import suppress
from typing import Any
from uuid import UUID

from battlemap.audience import Audience
from battlemap.live.feed import Feed
from battlemap.live.gallery import Gallery
from battlemap.live.line import Line
from battlemap.live.signals import Hello, Signal
from battlemap.live.threads import in_thread
from battlemap.live.viewer import Goodbye, Viewer

logger = logging.getLogger(__name__)

PATROL_SECONDS = 1.5
"""How long a room goes without a notice before it looks for one that was lost."""

_rooms: dict[UUID, "Room"] = {}


class Room:
    def __init__(self, battle_id: UUID) -> None:
        self._battle_id = battle_id
        self._guests: set[Viewer] = set()
        """Those who have arrived, including any still waiting for their first view."""
        self._viewers: set[Viewer] = set()
        self._feed: Feed | None = None
        self._lock = asyncio.Lock()
        self._noticed = asyncio.Event()
        self._line = Line(battle_id, self._hear)
        self._gallery = Gallery(self._viewers, self._line, lambda: self._feed)
        self._follower = asyncio.create_task(self._follow())

    @classmethod
    def of(cls, battle_id: UUID) -> "Room":
        if battle_id not in _rooms:
            _rooms[battle_id] = cls(battle_id)
        return _rooms[battle_id]

    @property
    def version(self) -> int:
        return self._feed.version if self._feed else 0

    async def join(self, viewer: Viewer, drawn: int | None = None) -> None:
        """The viewer gets the current view, and then every change after it."""
        self._guests.add(viewer)
        async with self._lock:
            feed = await self._catch_up()
            viewer.send(await in_thread(feed.whole_view, viewer.screen, drawn == feed.version))
            self._viewers.add(viewer)
        self._gallery.stir()

    def leave(self, viewer: Viewer) -> None:
        self._guests.discard(viewer)
        self._viewers.discard(viewer)
        self._gallery.stir()
        if not self._guests and _rooms.get(self._battle_id) is self:
            del _rooms[self._battle_id]
            self._follower.cancel()
            self._gallery.close()
            self._line.close()

    def take(self, viewer: Viewer, signal: Hello | Signal) -> None:
        self._gallery.take(viewer, signal)

    def _hear(self, message: dict[str, Any]) -> None:
        if message["type"] == "changed":
            self._noticed.set()
        else:
            self._gallery.hear(message)

    async def _catch_up(self) -> Feed:
        feed = self._feed = self._feed or await in_thread(Feed, self._battle_id)
        screens = {viewer.screen for viewer in self._viewers}
        # Whoever arrives while the keys are being read may hold a newer one.
        guests = list(self._guests)
        rendered = await in_thread(feed.advance, screens)
        audiences = {secret: Audience.of(key) for secret, key in feed.keys.items()}
        for viewer in guests:
            if (audience := audiences.get(viewer.secret)) != viewer.screen.audience:
                viewer.dismiss(Goodbye.TROOPS_CHANGED if audience else Goodbye.KEY_GONE)
        for screen, message in rendered:
            for viewer in self._viewers:
                if viewer.screen == screen:
                    viewer.send(message)
        self._gallery.follow(feed)
        return feed

    async def _follow(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(PATROL_SECONDS):
                    await self._noticed.wait()
            self._noticed.clear()
            try:
                async with self._lock:
                    await self._catch_up()
            except Exception:
                logger.exception("Could not push a change")
                # No page may go on saying that it is live.
                self._feed = None
                for viewer in self._viewers:
                    viewer.dismiss(Goodbye.BROKEN)
