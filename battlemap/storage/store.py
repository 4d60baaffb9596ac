"""Loads and saves battles. Each process keeps the latest state of those in play."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from battlemap import models
from battlemap.storage import hot_queries, rows
from battlemap.storage.battle_size import size_of
from battlemap.storage.history import History
from battlemap.util.sized_cache import SizedCache
from rules.common.art import art_digests
from rules.core.battle import AnyBattle
from rules.core.changes import with_changes

CACHE_MEBIBYTES = 128
"""Enough for hundreds of ordinary battles, or four of 400 troops on a painted 200 × 200 map."""
ERASED_AT_ONCE = 500
MAX_TO_CATCH_UP = 20
"""Steps taken by other processes, beyond which it is quicker to load the battle afresh."""


@dataclass(frozen=True)
class Snapshot:
    battle_id: UUID
    version: int
    battle: AnyBattle
    history: History

    @property
    def start(self) -> int | None:
        """The version of the Start in force. It is 0 for a copy of a battle under way."""
        return None if self.battle.in_setup else self.history.start or 0

    def after(self, entry: models.LogEntry, battle: AnyBattle | None = None) -> "Snapshot":
        battle = battle or with_changes(self.battle, entry.changes)
        return Snapshot(self.battle_id, entry.version, battle, History.after(entry))


class Step(NamedTuple):
    entry: models.LogEntry
    after: Snapshot


_cache: SizedCache[UUID, Snapshot] = SizedCache(CACHE_MEBIBYTES)


def current(battle_id: UUID, version: int | None = None) -> Snapshot:
    """`version` spares a query, for a caller that has just read it."""
    snapshot = _cache.get(battle_id)
    if snapshot is None or snapshot.version != version:
        version = hot_queries.version_of(battle_id)
    if snapshot and snapshot.version == version:
        return snapshot
    if snapshot and 0 < version - snapshot.version <= MAX_TO_CATCH_UP:
        for step in steps_since(snapshot):
            snapshot = step.after
    # Loading takes several queries; if a command lands between them, load again.
    while snapshot is None or snapshot.version != hot_queries.version_of(battle_id):
        snapshot = _load(battle_id)
    _remember(snapshot)
    return snapshot


def steps_since(snapshot: Snapshot) -> Iterator[Step]:
    unseen = models.LogEntry.objects.filter(
        battle_id=snapshot.battle_id, version__gt=snapshot.version
    )
    for entry in unseen.order_by("version"):
        yield Step(entry, snapshot := snapshot.after(entry))


@transaction.atomic
def create(battle: AnyBattle, images: Mapping[str, bytes] | None = None) -> UUID:
    row = models.Battle.objects.create(rules=battle.rules.id, **rows.battle_columns(battle))
    fill_in(row, battle)
    art = art_digests(battle)
    for digest, webp in (images or {}).items():
        row.images.create(digest=digest, webp=webp, is_art=digest in art)
    return row.pk


def fill_in(row: models.Battle, battle: AnyBattle) -> None:
    """Gives a battle's new row its keys, sides and troops."""
    roles = (models.Role.GM, models.Role.WATCH)
    models.Key.objects.bulk_create(models.Key(battle=row, role=role) for role in roles)
    rows.write_sides(row.pk, battle)
    rows.write_troops(row.pk, battle, battle.troops)


def erase(battle_id: UUID) -> None:
    """Removes a battle for good. Its log goes in pieces, as Django loads all that it deletes."""
    log = models.LogEntry.objects.filter(battle_id=battle_id)
    last = log.order_by("version").values_list("version", flat=True).last() or 0
    for version in reversed(range(0, last, ERASED_AT_ONCE)):
        log.filter(version__gt=version).only("pk").delete()
    models.Battle.objects.filter(pk=battle_id).delete()


def pictures_named(battle: AnyBattle) -> set[tuple[str, bool]]:
    """The `digest` and `is_art` of each stored picture that the battle needs."""
    art = {(digest, True) for digest in art_digests(battle)}
    return art | {(backdrop.image, False)} if (backdrop := battle.field.backdrop) else art


def images_in_use(battle_id: UUID, *moments: AnyBattle) -> dict[str, bytes]:
    digests = {digest for battle in moments for digest, _ in pictures_named(battle)}
    found = models.MapImage.objects.filter(battle_id=battle_id, digest__in=digests)
    return {image.digest: bytes(image.webp) for image in found}


def commit(before: Snapshot, entry: models.LogEntry, battle: AnyBattle) -> Snapshot | None:
    """Saves what the entry changed, unless the battle has moved on since `before`."""
    battle_id = before.battle_id
    parts = {change["part"] for change in entry.changes}
    with transaction.atomic():
        if not hot_queries.raise_version(battle_id, before.version):
            return None
        if columns := rows.battle_columns(battle, parts):
            models.Battle.objects.filter(pk=battle_id).update(**columns)
        if "sides" in parts:
            rows.write_sides(battle_id, battle)
        if "troops" in parts:
            changed = [change["id"] for change in entry.changes if change["part"] == "troops"]
            _save_troops(before, battle, changed)
        if "sides" in parts:
            sides = models.Side.objects.filter(battle_id=battle_id)
            sides.exclude(slug__in=list(battle.sides_by_id)).delete()
        hot_queries.add_entry(entry)
    _remember(after := before.after(entry, battle))
    return after


def _save_troops(before: Snapshot, battle: AnyBattle, ids: list[str]) -> None:
    """By plain SQL where it can, as every other battle waits for the write lock meanwhile."""
    others = []
    for id_ in ids:
        was, now = before.battle.troops.get(id_), battle.troops.get(id_)
        if was and now and was.side == now.side:
            hot_queries.rewrite_troop(before.battle_id, id_, rows.troop_columns(now))
        else:
            others.append(id_)
    if others:
        rows.write_troops(before.battle_id, battle, others)


def _load(battle_id: UUID) -> Snapshot:
    row = models.Battle.objects.get(pk=battle_id)
    troops = list(row.troops.select_related("side"))
    latest = row.log.filter(version=row.version).first() if row.version else None
    history = History.after(latest) if latest else History()
    return Snapshot(battle_id, row.version, rows.read_rows(row, row.sides.all(), troops), history)


def _remember(snapshot: Snapshot) -> None:
    _cache.put(snapshot.battle_id, snapshot, size_of(snapshot.battle))
