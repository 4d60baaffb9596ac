"""Follows one battle's log, and renders each change once for each kind of screen."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from uuid import UUID

import msgspec

from battlemap.models import Battle, Key, Role
from battlemap.render.messages import Stream
from battlemap.render.region import RenderCache
from battlemap.render.screen import Screen
from battlemap.storage import hot_queries, store
from battlemap.storage.staging import Staging

Pushes = list[tuple[Screen, str]]


class Feed:
    """Reads the database, so its methods run in a worker thread, one at a time."""

    def __init__(self, battle_id: UUID) -> None:
        self.snapshot = store.current(battle_id)
        self.keys: dict[str, Key] = {}
        """The battle's valid keys, by secret."""
        self.staging = Staging()
        self.dice_requests: set[tuple[int, int, str]] = set()
        """Each open request's key, id and state."""
        self._streams: dict[Screen, Stream] = {}

    @property
    def version(self) -> int:
        return self.snapshot.version

    def whole_view(self, screen: Screen, is_drawn: bool = False) -> str:
        return self._stream(screen).whole_view(is_drawn)

    def advance(self, screens: Collection[Screen], steps: Iterable[store.Step] = ()) -> Pushes:
        """A message for every screen, for each entry that has been logged since the last call.

        Those among `steps` need not be read.
        """
        pushes, battle_id = self.take(screens, steps), self.snapshot.battle_id
        with suppress(Battle.DoesNotExist):
            if hot_queries.version_of(battle_id) > self.version:
                pushes += self.take(screens, store.steps_since(self.snapshot))
        found, sides = hot_queries.keys_of(battle_id), self.snapshot.battle.sides_by_id
        self.keys = {k.secret: k for k, _, _ in found if k.role != Role.SIDE or k.side in sides}
        self.staging = msgspec.convert(found[0].staging if found else {}, Staging)
        self.dice_requests = hot_queries.open_dice_requests(battle_id)
        return pushes

    def take(self, screens: Collection[Screen], steps: Iterable[store.Step]) -> Pushes:
        """Like `advance`, for steps already loaded. Skips any step that is out of sequence."""
        self._streams = {screen: self._stream(screen) for screen in screens}
        pushes: Pushes = []
        for entry, after in steps:
            if entry.version == self.version + 1:
                render_cache, streams = RenderCache(), self._streams.items()
                pushes += [(s, stream.change(entry, after, render_cache)) for s, stream in streams]
                self.snapshot = after
        return pushes

    def _stream(self, screen: Screen) -> Stream:
        if screen not in self._streams:
            self._streams[screen] = Stream(screen, self.snapshot)
        return self._streams[screen]
