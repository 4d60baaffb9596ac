"""Everyone in this process who is watching one battle."""

import asyncio
import logging
from collections.abc import Iterable
from time import monotonic
from typing import Any
from uuid import UUID

from django.db import InterfaceError, OperationalError

from battlemap.access.audience import Audience
from battlemap.live.feed import Feed, Pushes
from battlemap.live.peers import Peers
from battlemap.live.signal_hub import SignalHub
from battlemap.live.viewer import CloseCode, Viewer
from battlemap.render.screen import Screen
from battlemap.storage import notices
from battlemap.storage.store import Step
from battlemap.util.threads import in_thread, wait_for_event

logger = logging.getLogger(__name__)

POLL_SECONDS = 1.5
"""How often an idle room reads the database, in case a notice was lost."""

_rooms: dict[UUID, "Room"] = {}


class Room:
    def __init__(self, battle_id: UUID) -> None:
        self._battle_id = battle_id
        self._arrivals: dict[Viewer, int | None] = {}
        """Viewers waiting for a first view, with the version that each page shows."""
        self._viewers: set[Viewer] = set()
        self._by_screen: dict[Screen, set[Viewer]] = {}
        self._feed: Feed | None = None
        self._lock = asyncio.Lock()
        self._noticed = asyncio.Event()
        self._steps: list[Step] = []
        """Steps that this process has saved and not yet pushed."""
        self._next_poll = 0.0
        notices.use_this_loop()
        notices.listeners[battle_id] = self
        self._peers = Peers(battle_id, self._on_peer_message)
        self.signal_hub = SignalHub(self._viewers, self._peers, lambda: self._feed)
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
        self._arrivals[viewer] = drawn
        async with self._lock:
            if viewer in self._arrivals:
                await self._send_first_views()
        self.signal_hub.recount()

    def leave(self, viewer: Viewer) -> None:
        self._arrivals.pop(viewer, None)
        self._viewers.discard(viewer)
        (alike := self._by_screen.get(viewer.screen, set())).discard(viewer)
        if not alike:
            self._by_screen.pop(viewer.screen, None)
        self.signal_hub.recount()
        if not (self._arrivals or self._viewers) and _rooms.get(self._battle_id) is self:
            del _rooms[self._battle_id], notices.listeners[self._battle_id]
            self._follower.cancel()
            self.signal_hub.close()
            self._peers.close()

    async def finish_pushing(self) -> None:
        async with self._lock:
            pass

    def notice(self, step: Step | None) -> None:
        if step:
            self._steps.append(step)
        # Removing a side revokes its key, so the keys must be read again.
        if not step or any(change["part"] == "sides" for change in step.entry.changes):
            self._next_poll = 0
        self._noticed.set()

    def _on_peer_message(self, message: dict[str, Any]) -> None:
        if message["type"] == "changed":
            self.notice(None)
        else:
            self.signal_hub.on_peer_message(message)

    async def _send_first_views(self) -> None:
        """One database read serves every viewer who joined before it began."""
        arrivals = dict(self._arrivals)
        feed = await self._catch_up()
        wanted = {v: (v.screen, drawn == feed.version) for v, drawn in arrivals.items()}
        views = await in_thread(lambda: {kind: feed.whole_view(*kind) for kind in wanted.values()})
        for viewer in wanted.keys() & self._arrivals.keys():
            del self._arrivals[viewer]
            viewer.send(views[wanted[viewer]])
            self._viewers.add(viewer)
            self._by_screen.setdefault(viewer.screen, set()).add(viewer)

    async def _catch_up(self, steps: Iterable[Step] = ()) -> Feed:
        feed = self._feed = self._feed or await in_thread(Feed, self._battle_id)
        self._next_poll = monotonic() + POLL_SECONDS
        # List viewers first: one who joins during the read may hold a newer key.
        viewers = [*self._arrivals, *self._viewers]
        pushes = await in_thread(feed.advance, list(self._by_screen), steps)
        audiences = {secret: Audience.of(key) for secret, key in feed.keys.items()}
        for viewer in viewers:
            if (audience := audiences.get(viewer.secret)) != viewer.screen.audience:
                viewer.dismiss(CloseCode.TROOPS_CHANGED if audience else CloseCode.KEY_GONE)
        self._push(feed, pushes)
        return feed

    async def _push_changes(self) -> None:
        """Steps saved by this process are pushed without a query."""
        steps, self._steps = self._steps, []
        if (feed := self._feed) and steps and monotonic() < self._next_poll:
            self._push(feed, await in_thread(feed.take, list(self._by_screen), steps))
            if feed.version >= steps[-1].entry.version and monotonic() < self._next_poll:
                return
        await self._catch_up(steps)

    def _push(self, feed: Feed, pushes: Pushes) -> None:
        for screen, message in pushes:
            for viewer in self._by_screen.get(screen, ()):
                viewer.send(message)
        self.signal_hub.follow(feed)

    async def _follow(self) -> None:
        while True:
            await wait_for_event(self._noticed, POLL_SECONDS)
            self._noticed.clear()
            try:
                async with self._lock:
                    await self._push_changes()
            except Exception as error:
                is_bug = not isinstance(error, OperationalError | InterfaceError)
                logger.error("Could not push a change: %s", error, exc_info=is_bug)
                # Disconnect everyone, so that no stale page claims to be live.
                self._feed = None
                for viewer in self._viewers:
                    viewer.dismiss(CloseCode.BROKEN)
