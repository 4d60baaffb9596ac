"""Reads a whole battle from one file, with its pictures and history but none of its keys."""

import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import IO, Any
from uuid import UUID

from django.db import DatabaseError, transaction
from django.utils import timezone
from msgspec.structs import asdict

from battlemap import models
from battlemap.files import records
from battlemap.files.check_archive import check_archive
from battlemap.files.images import digest_of
from battlemap.files.long_json import read_object
from battlemap.files.maps import looks_like_json
from battlemap.storage import rows, store
from battlemap.storage.starts import began_in_setup, with_starts
from battlemap.util.json_text import parse_json
from battlemap.util.limits import LARGE_FILE, SMALL_FILE, check_size
from rules import Malformed, read_battle
from rules.catalogue import PARTS
from rules.core.battle import AnyBattle
from rules.ignored_fields import IgnoredField, ignored_fields
from rules.parsing import MAX_NAME, parse

SUBJECT = "That exported battle"
BATCH_BYTES = 200_000
"""How much of a log is saved in one transaction, while every other battle waits to write."""
ABANDONED_AFTER = timedelta(days=1)


def import_battle(file: IO[bytes], *, is_trusted: bool = False) -> UUID:
    """The battle is checked whole before any of it is saved, and gets new keys.

    It is saved in short transactions. Only the last gives it keys and sides, without which nothing
    lists or opens it. One that is trusted, as from the host's own backup, may be of any size.
    """
    with _unpacked(file, is_trusted) as (zipped, found, log):
        state = _state_in(found, log)
        _erase_abandoned_imports()
        battle = models.Battle.objects.create(
            **asdict(found.battle) | {"played_at": timezone.now()}
        )
        try:
            _save_log(battle, log)
            for image in found.images:
                battle.images.create(**asdict(image), webp=zipped.read(image.path))
            with transaction.atomic():
                battle.played_at = found.battle.played_at
                battle.save(update_fields=["played_at"])
                store.fill_in(battle, state)
        except BaseException:
            # If the database is what failed, a later import clears up.
            with suppress(DatabaseError):
                store.erase(battle.pk)
            raise
    return battle.pk


def read_any_battle(
    file: IO[bytes], on_ignored: Callable[[IgnoredField], object] = lambda field: None
) -> AnyBattle:
    """An exported battle as it stands, or a battle file. Nothing is saved."""
    if not looks_like_json(file):
        with _unpacked(file) as (_, found, log):
            return _state_in(found, log)
    data = file.read(SMALL_FILE + 1)
    check_size(len(data), SMALL_FILE, "A battle file")
    battle = read_battle(raw := parse_json(data))
    for field in ignored_fields(raw, battle):
        on_ignored(field)
    return battle


def _state_in(found: records.Records, log: records.Log) -> AnyBattle:
    battle = models.Battle(**asdict(found.battle))
    sides = {side.slug: models.Side(battle=battle, **asdict(side)) for side in found.sides}
    troops = [
        models.Troop(battle=battle, **asdict(troop) | {"side": sides.get(troop.side)})
        for troop in found.troops
    ]
    return check_archive(found, log, lambda: rows.read_rows(battle, sides.values(), troops))


def _erase_abandoned_imports() -> None:
    long_ago = timezone.now() - ABANDONED_AFTER
    abandoned = models.Battle.objects.filter(keys=None, played_at__lt=long_ago)
    for battle_id in list(abandoned.values_list("pk", flat=True)):
        store.erase(battle_id)


def _save_log(battle: models.Battle, log: records.Log) -> None:
    in_setup = began_in_setup((record.changes for record in log), battle.turn)
    entries = (_unsaved_entry(battle, record) for record in log)
    pks: list[int] = []
    batch, size = [], 0
    for index, entry in enumerate(with_starts(entries, in_setup)):
        batch.append(entry)
        size += log.size_of(index)
        if size >= BATCH_BYTES or index == len(log) - 1:
            _save_entries(batch, pks)
            batch, size = [], 0


def _unsaved_entry(battle: models.Battle, record: records.LogEntryRecord) -> models.LogEntry:
    """Until it is saved, its `step_id` is the version of that step."""
    columns = asdict(record)
    return models.LogEntry(battle=battle, step_id=columns.pop("step"), **columns)


@transaction.atomic
def _save_entries(batch: list[models.LogEntry], pks: list[int]) -> None:
    """`pks` holds the primary keys of the entries saved so far. The batch's are appended."""
    links = [(entry, entry.step_id) for entry in batch if entry.step_id]
    for entry in batch:
        entry.step_id = None
    pks += (entry.pk for entry in models.LogEntry.objects.bulk_create(batch))
    for entry, version in links:
        entry.step_id = pks[version - 1]
    models.LogEntry.objects.bulk_update([entry for entry, _ in links], ["step"])


@contextmanager
def _unpacked(
    file: IO[bytes], is_trusted: bool = False
) -> Iterator[tuple[zipfile.ZipFile, records.Records, records.Log]]:
    with tempfile.TemporaryFile() as scratch:
        log = records.Log(scratch)
        try:
            zipped = zipfile.ZipFile(file)
            if not is_trusted:
                size = sum(part.file_size for part in zipped.infolist())
                check_size(size, 2 * LARGE_FILE, "Unpacked, an exported battle")
            with zipped.open(records.INDEX) as index:
                raw = read_object(index, "log", log)
            _check_format(raw.get("format"))
            found = parse(raw, records.Records, SUBJECT)
            if figures := raw["battle"].get("figures"):  # Format 1 has them outside `parts`.
                found.battle.parts["figures"] = figures
            if unknown := found.battle.parts.keys() - {part.name for part in PARTS}:
                message = f"{SUBJECT} uses “{min(unknown)[:MAX_NAME]}”, which is unknown here."
                raise records.needs_upgrade(message)
            found.images = list({image.digest: image for image in found.images}.values())
            if any(digest_of(zipped.read(image.path)) != image.digest for image in found.images):
                raise Malformed("bad_file", f"{SUBJECT} has a damaged picture.")
        except records.DAMAGED_ZIP:
            message = "That is not an exported battle or a battle file"
            raise Malformed("bad_file", f"{message}, or it is damaged or cut short.") from None
        with zipped:
            yield zipped, found, log


def _check_format(found: Any) -> None:
    if isinstance(found, int) and not 1 <= found <= records.FORMAT:
        message = f"{SUBJECT} is in format {found}; this Battlemap reads up to {records.FORMAT}."
        raise records.needs_upgrade(message)
