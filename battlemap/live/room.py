"""Everyone in this process who is watching one battle.

The room is the only member of the battle's channel group, and relays to its sockets. With
every socket in the group, the in-memory layer is ten times slower at a thousand viewers.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar
from uuid import UUID

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer

from battlemap.live import notices
from battlemap.live.feed import Feed
from battlemap.live.viewer import Goodbye, Viewer

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

PATROL_SECONDS = 5
"""How long a room goes without a notice before it looks for one that was lost."""

_rooms: dict[UUID, "Room"] = {}


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Off the event loop, and off the one thread that Channels would share among all sockets."""
    result: T = await database_sync_to_async(work, thread_sensitive=False)(*args, **kwargs)
    return result


class Room:
    def __init__(self, battle_id: UUID) -> None:
        self._battle_id = battle_id
        self._guests: set[Viewer] = set()
        """Those who have arrived, including any still waiting for their first view."""
        self._viewers: set[Viewer] = set()
        self._feed: Feed | None = None
        self._lock = asyncio.Lock()
        self._listener = asyncio.create_task(self._listen())

    @classmethod
    def of(cls, battle_id: UUID) -> "Room":
        if battle_id not in _rooms:
            _rooms[battle_id] = cls(battle_id)
        return _rooms[battle_id]

    @property
    def size(self) -> int:
        return len(self._viewers)

    @property
    def version(self) -> int:
        return self._feed.version if self._feed else 0

    async def join(self, viewer: Viewer) -> None:
        """The viewer gets the current view, and then every change after it."""
        self._guests.add(viewer)
        async with self._lock:
            feed = await self._catch_up()
            viewer.send(await in_thread(feed.whole_view, viewer.screen))
            self._viewers.add(viewer)

    def leave(self, viewer: Viewer) -> None:
        self._guests.discard(viewer)
        self._viewers.discard(viewer)
        if not self._guests and _rooms.get(self._battle_id) is self:
            del _rooms[self._battle_id]
            self._listener.cancel()

    async def _catch_up(self) -> Feed:
        feed = self._feed = self._feed or await in_thread(Feed, self._battle_id)
        screens = {viewer.screen for viewer in self._viewers}
        # Whoever arrives while the keys are being read may hold a newer one.
        guests = list(self._guests)
        rendered, secrets = await in_thread(lambda: (feed.advance(screens), feed.valid_secrets()))
        for viewer in guests:
            if viewer.secret not in secrets:
                viewer.dismiss(Goodbye.KEY_GONE)
        for screen, message in rendered:
            for viewer in self._viewers:
                if viewer.screen == screen:
                    viewer.send(message)
        return feed

    async def _listen(self) -> None:
        layer, group = get_channel_layer(), notices.group_name(self._battle_id)
        channel = await layer.new_channel()
        notice: asyncio.Future[object] | None = None
        try:
            while True:
                try:
                    # Joined again each time, because the in-memory layer forgets its members.
                    await layer.group_add(group, channel)
                    async with self._lock:
                        await self._catch_up()
                except Exception:
                    logger.exception("Could not push a change")
                    # No page may go on saying that it is live.
                    self._feed = None
                    for viewer in self._viewers:
                        viewer.dismiss(Goodbye.BROKEN)
                notice = notice or asyncio.ensure_future(layer.receive(channel))
                await asyncio.wait([notice], timeout=PATROL_SECONDS)
                notice = None if notice.done() else notice
        finally:
            if notice:
                notice.cancel()
            with suppress(Exception):
                await layer.group_discard(group, channel)
