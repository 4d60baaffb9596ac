"""What a room shows its pages besides the battle: signals, staging, and who is there."""

import asyncio
import logging
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from battlemap.access.audience import Audience
from battlemap.live.feed import Feed
from battlemap.live.laid_areas import LaidAreas
from battlemap.live.peers import Peers
from battlemap.live.presence import FORGET_SECONDS, Presence, people_in
from battlemap.live.signals import ClearArea, Hello, LayArea, Signal, read_signal
from battlemap.live.viewer import Viewer
from battlemap.live.who_is_online import who_is_online_message
from battlemap.render.screen import Screen
from battlemap.storage.staging import Staging
from battlemap.util.json_text import json_text
from battlemap.util.threads import in_thread, wait_for_event

logger = logging.getLogger(__name__)

DEBOUNCE_SECONDS = 0.15
"""Viewers often join together, so wait briefly and count them once."""


class SignalHub:
    def __init__(
        self, viewers: Collection[Viewer], peers: Peers, feed: Callable[[], Feed | None]
    ) -> None:
        self._viewers = viewers
        self._peers = peers
        self._feed = feed
        self._presence = Presence()
        self._staging = Staging()
        self._areas = LaidAreas()
        self._dice_requests: set[tuple[int, int, str]] = set()
        self._online = ""
        self._online_basis: object = None
        """All that `_online` was made from."""
        self._needs_count = asyncio.Event()
        self._counter = asyncio.create_task(self._keep_count())

    def recount(self) -> None:
        """Schedules an update of the GM's list of who is online."""
        self._needs_count.set()

    def close(self) -> None:
        self._counter.cancel()

    def follow(self, feed: Feed) -> None:
        self.recount()
        if feed.staging != self._staging:
            self._staging = feed.staging
            message = self._staging_message()
            for page in self._pages():
                page.send(message)
        if changed := feed.dice_requests ^ self._dice_requests:
            self._dice_requests = feed.dice_requests
            _tell_of_dice_requests(self._pages(), changed)
        self._areas.show(self._pages(), feed.snapshot.battle)

    def on_signal(self, viewer: Viewer, signal: Hello | Signal) -> None:
        """Handles a signal from one of this room's sockets."""
        audience, feed = viewer.screen.audience, self._feed()
        if isinstance(signal, Hello):
            viewer.is_page, viewer.name = True, signal.name.strip() if audience.side else ""
            viewer.send(self._staging_message())
            _tell_of_dice_requests([viewer], self._dice_requests)
            if audience.is_gm and self._online:
                viewer.send(self._online)
            self._areas.greet(viewer, has_areas=signal.has_areas)
            if feed:
                self._areas.show([viewer], feed.snapshot.battle)
            self.recount()
        elif feed and signal.is_allowed(audience, feed.snapshot.battle):
            if feed.staging.paused and not audience.is_gm and signal.is_play:
                return
            sender = _sender_of(viewer, feed)
            self._relay(signal, sender, audience.side)
            self._peers.send("signal", text=json_text(signal), sender=sender, side=audience.side)

    def on_peer_message(self, message: dict[str, Any]) -> None:
        """Handles a message from another process."""
        if message["type"] == "presence":
            if self._presence.record(message["room"], message["people"]):
                self.recount()
        elif isinstance(signal := read_signal(message["text"]), Signal):
            self._relay(signal, message["sender"], message["side"])

    def _relay(self, signal: Signal, sender: dict[str, str], side: str | None) -> None:
        if (feed := self._feed()) is None:
            return
        if isinstance(signal, LayArea | ClearArea):
            self._areas.take(signal, sender, side)
            self._areas.show(self._pages(), feed.snapshot.battle)
            return
        messages: dict[Screen, str] = {}
        for page in self._pages():
            if page.screen not in messages:
                seen = signal.as_seen_on(page.screen, feed.snapshot.battle, side)
                messages[page.screen] = json_text(seen | {"sender": sender}) if seen else ""
            if messages[page.screen] and (signal.is_echoed or page.id != sender["id"]):
                page.offer(messages[page.screen])

    async def _keep_count(self) -> None:
        while True:
            await wait_for_event(self._needs_count, FORGET_SECONDS / 3)
            await asyncio.sleep(DEBOUNCE_SECONDS)
            self._needs_count.clear()
            try:
                await self._count()
            except Exception:
                logger.exception("Could not tell the GM who is connected")

    async def _count(self) -> None:
        self._peers.send("presence", people=(people := people_in(self._viewers)))
        everyone, feed = self._presence.everyone(people), self._feed()
        if not feed or not any(self._pages(gm_only=True)):
            self._online, self._online_basis = "", None
            return
        seats = [(key.pk, key.player, Audience.of(key)) for key in feed.keys.values()]
        if (basis := (feed.version, seats, everyone)) == self._online_basis:
            return
        online = await in_thread(who_is_online_message, feed.snapshot, feed.keys.values(), everyone)
        self._online_basis = basis
        if online != self._online:
            self._online = online
            for page in self._pages(gm_only=True):
                page.send(online)

    def _pages(self, gm_only: bool = False) -> Iterator[Viewer]:
        return (v for v in self._viewers if v.is_page and (v.screen.audience.is_gm or not gm_only))

    def _staging_message(self) -> str:
        return json_text({"type": "staging", "staging": self._staging})


def _tell_of_dice_requests(pages: Iterable[Viewer], requests: set[tuple[int, int, str]]) -> None:
    """Only the GM and those who made them are told, and their pages then ask for the list."""
    keys = {key for key, _, _ in requests}
    for page in pages if keys else ():
        if page.screen.audience.is_gm or page.key_id in keys:
            page.send(json_text({"type": "dice_requests"}))


def _sender_of(viewer: Viewer, feed: Feed) -> dict[str, str]:
    side = feed.snapshot.battle.sides_by_id.get(viewer.screen.audience.side or "")
    name = viewer.name or (side.name if side else "GM")
    return {"id": viewer.id, "name": name, "colour": (side and side.colour) or "neutral"}
