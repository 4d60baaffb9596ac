"""Follows one battle's log, and renders each change once for each kind of screen."""

from collections.abc import Collection, Iterable
from uuid import UUID

import msgspec
from django.db.models import F

from battlemap.models import DiceRequest, Key, Role
from battlemap.render.messages import Stream
from battlemap.render.region import RenderCache
from battlemap.render.screen import Screen
from battlemap.storage import store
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

    def advance(self, screens: Collection[Screen]) -> Pushes:
        """A message for every screen, for each entry that has been logged since the last call."""
        pushes = self.take(screens, store.steps_since(self.snapshot))
        sides = self.snapshot.battle.sides_by_id
        found = Key.objects.filter(battle_id=self.snapshot.battle_id, battle__deleted_at=None)
        keys = list(found.annotate(staging=F("battle__staging")).order_by("pk"))
        self.keys = {key.secret: key for key in keys if key.role != Role.SIDE or key.side in sides}
        self.staging = msgspec.convert(keys[0].staging if keys else {}, Staging)
        requests = DiceRequest.objects.filter(key__in=keys).exclude(state=DiceRequest.State.CLOSED)
        self.dice_requests = set(requests.values_list("key", "pk", "state"))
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
