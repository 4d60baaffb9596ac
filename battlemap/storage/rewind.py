"""A battle as it was, rebuilt from the changes in its log."""

from dataclasses import replace
from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct

from battlemap.models import LogEntry
from battlemap.storage.battle_size import size_of
from battlemap.storage.log_events import Rewound
from battlemap.storage.store import Snapshot
from battlemap.util.sized_cache import SizedCache
from rules import Actor, Forbidden, Illegal
from rules.core.battle import AnyBattle
from rules.core.changes import merged, reversed_changes, with_changes
from rules.core.events import Event

_recent: SizedCache[UUID, tuple[int, AnyBattle]] = SizedCache(mebibytes=4)
"""Each battle's last rebuilt version, since a replay will ask for a neighbouring one."""


class Rewind(Struct, tag="rewind", forbid_unknown_fields=True):
    """A rewind is logged as an ordinary step, so it can be undone."""

    version: Annotated[int, Meta(ge=0)]

    def apply(self, now: Snapshot, actor: Actor) -> tuple[AnyBattle, list[Event]]:
        if not actor.is_gm:
            raise Forbidden("gm_only", "Only the GM can return the battle to an earlier moment.")
        if self.version >= now.version:
            message = f"The battle is at version {now.version}; {self.version} is not earlier."
            raise Illegal("not_past", message, brief="The battle is at that moment already")
        then = battle_at(now, self.version)
        since = LogEntry.objects.filter(battle_id=now.battle_id, version__gt=self.version)
        if then.name != now.battle.name and since.filter(events__0__type="renamed").exists():
            then = replace(then, name=now.battle.name)
        return then, [Rewound(to=self.version, moment=then.rules.moment_mid_sentence(then))]


def battle_at(now: Snapshot, version: int) -> AnyBattle:
    known = filter(None, [(now.version, now.battle), _recent.get(now.battle_id)])
    start, battle = min(known, key=lambda moment: abs(moment[0] - version))
    between = LogEntry.objects.filter(
        battle_id=now.battle_id, version__gt=min(start, version), version__lte=max(start, version)
    )
    steps = between.order_by("version").values_list("changes", flat=True)
    leap = merged(change for changes in steps.iterator() for change in changes)
    battle = with_changes(battle, leap if version > start else reversed_changes(leap))
    _recent.put(now.battle_id, (version, battle), size_of(battle))
    return battle
