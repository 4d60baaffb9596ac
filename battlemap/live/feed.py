"""Follows one battle's log, and renders each change once for each kind of screen."""

from collections.abc import Collection
from uuid import UUID

import msgspec
from django.db.models import F

from battlemap import store
from battlemap.models import Key, LogEntry, Role
from battlemap.render import messages
from battlemap.render.screen import Screen
from battlemap.staging import Staging


class Feed:
    """Reads the database, so its methods run in a worker thread, one at a time."""

    def __init__(self, battle_id: UUID) -> None:
        self.snapshot = store.current(battle_id)
        self.keys: dict[str, Key] = {}
        """Those that open the battle, by their secrets."""
        self.staging = Staging()
        self._views: dict[tuple[Screen, bool], str] = {}

    @property
    def version(self) -> int:
        return self.snapshot.version

    def whole_view(self, screen: Screen, is_drawn: bool = False) -> str:
        if (kind := (screen, is_drawn)) not in self._views:
            self._views[kind] = messages.whole_view(screen, self.snapshot, is_drawn=is_drawn)
        return self._views[kind]

    def advance(self, screens: Collection[Screen]) -> list[tuple[Screen, str]]:
        """A message for every screen, for each entry that has been logged since the last call."""
        snapshot, rendered = self.snapshot, []
        unseen = LogEntry.objects.filter(battle_id=snapshot.battle_id, version__gt=self.version)
        for entry in unseen.order_by("version"):
            before, snapshot = snapshot, snapshot.after(entry)
            rendered += [(s, messages.change(s, before, entry, snapshot)) for s in screens]
        if snapshot is not self.snapshot:
            self.snapshot, self._views = snapshot, {}
        self._read_keys_and_staging()
        return rendered

    def _read_keys_and_staging(self) -> None:
        sides = self.snapshot.battle.sides_by_id
        found = Key.objects.filter(battle_id=self.snapshot.battle_id, battle__deleted_at=None)
        keys = list(found.annotate(staging=F("battle__staging")).order_by("pk"))
        self.keys = {key.secret: key for key in keys if key.role != Role.SIDE or key.side in sides}
        self.staging = msgspec.convert(keys[0].staging if keys else {}, Staging)
