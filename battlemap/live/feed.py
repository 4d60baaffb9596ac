"""Follows one battle's log, and renders each change once for each kind of screen."""

from collections.abc import Collection
from uuid import UUID

from battlemap import store
from battlemap.models import Key, LogEntry, Role
from battlemap.render import messages
from battlemap.render.screen import Screen


class Feed:
    """Reads the database, so its methods run in a worker thread, one at a time."""

    def __init__(self, battle_id: UUID) -> None:
        self._snapshot = store.current(battle_id)
        self._views: dict[Screen, str] = {}

    @property
    def version(self) -> int:
        return self._snapshot.version

    def whole_view(self, screen: Screen) -> str:
        if screen not in self._views:
            self._views[screen] = messages.whole_view(screen, self._snapshot)
        return self._views[screen]

    def advance(self, screens: Collection[Screen]) -> list[tuple[Screen, str]]:
        """A message for every screen, for each entry that has been logged since the last call."""
        snapshot, rendered = self._snapshot, []
        unseen = LogEntry.objects.filter(battle_id=snapshot.battle_id, version__gt=self.version)
        for entry in unseen.order_by("version"):
            before, snapshot = snapshot, snapshot.after(entry)
            rendered += [(s, messages.change(s, before, entry, snapshot)) for s in screens]
        if snapshot is not self._snapshot:
            self._snapshot, self._views = snapshot, {}
        return rendered

    def valid_secrets(self) -> set[str]:
        sides = self._snapshot.battle.sides_by_id
        keys = Key.objects.filter(battle_id=self._snapshot.battle_id, battle__deleted_at=None)
        return {key.secret for key in keys if key.role != Role.SIDE or key.side in sides}
