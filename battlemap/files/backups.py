"""Backs up all battles and their links in one file, which any database can restore."""

import os
import shutil
import tempfile
import zipfile
from pathlib import Path
from typing import IO, Annotated, Literal

import msgspec
from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone
from msgspec import Meta, Struct

from battlemap.files.archive import import_battle
from battlemap.files.exporting import write_export
from battlemap.files.records import DAMAGED_ZIP, Moment
from battlemap.models import Battle, Installation, Key, Role
from battlemap.storage import store
from battlemap.storage.staging import Staging
from rules import Malformed
from rules.parsing import Name, OptionalText, parse, to_plain

FORMAT = 1
INDEX = "backup.json"
DAMAGED = "That is not a backup, or it is damaged."
FROM_A_LATER_VERSION = "That backup is from a later Battlemap. Upgrade first."


class KeyRecord(Struct):
    secret: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9]{16,64}\Z")]
    role: Literal["gm", "side", "watch"]
    side: OptionalText
    player: OptionalText
    troops: list[Name]
    next_secret: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9]{0,64}\Z")] = ""
    figures: list[Name] = []


class SavedBattle(Struct):
    """One battle in a backup: the name of its export in the ZIP, and what the export omits."""

    file: str
    deleted_at: Moment | None
    staging: Staging
    keys: list[KeyRecord]


class Index(Struct):
    format: int
    public_url: Annotated[str, Meta(max_length=200)]
    battles: list[SavedBattle]


def new_path(label: str, suffix: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-{label}{suffix}"


def write_backup(path: Path) -> int:
    """Saves each battle at one consistent version, even during play. Returns the count."""
    unfinished = path.with_name(f"{path.name}.part")
    saved = []
    try:
        unfinished.touch(mode=0o600)
        with zipfile.ZipFile(unfinished, "w") as zipped:
            # A battle that is still being imported has no keys yet.
            whole = Battle.objects.filter(keys__role=Role.GM)
            for row in whole.only("deleted_at", "staging").order_by("played_at"):
                name = f"battles/{row.pk}.battlemap"
                with zipped.open(name, "w", force_zip64=True) as export:
                    write_export(row.pk, export)
                values = row.keys.order_by("pk").values_list(*KeyRecord.__struct_fields__)
                keys = [KeyRecord(*key) for key in values]
                saved.append(SavedBattle(name, row.deleted_at, row.staging, keys))
            public_url = Installation.objects.values_list("public_url", flat=True).first() or ""
            zipped.writestr(INDEX, msgspec.json.encode(Index(FORMAT, public_url, saved)))
        with unfinished.open("r+b") as file:
            os.fsync(file)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    return len(saved)


def restore_backup(path: Path) -> int:
    """Replaces all battles atomically. Each gets a new id, which invalidates every cache."""
    try:
        with zipfile.ZipFile(path) as zipped, transaction.atomic():
            index = _read_index(zipped)
            # Lock the battles, or on PostgreSQL a move could append to a log being deleted.
            for battle_id in list(Battle.objects.select_for_update().values_list("pk", flat=True)):
                store.erase(battle_id)
            for saved in index.battles:
                # Copy the member out, because each seek in a ZIP member rereads from the start.
                with zipped.open(saved.file) as member, tempfile.TemporaryFile() as export:
                    shutil.copyfileobj(member, export)
                    _restore_battle(saved, export)
            Installation.objects.update_or_create(pk=1, defaults={"public_url": index.public_url})
    except (*DAMAGED_ZIP, IntegrityError):
        raise Malformed("bad_file", DAMAGED) from None
    return len(index.battles)


def _read_index(zipped: zipfile.ZipFile) -> Index:
    # ZipFile opens a truncated backup as the last complete export inside it.
    if all(part.header_offset for part in zipped.infolist()):
        raise zipfile.BadZipFile("it is cut short")
    if "battle.json" in zipped.namelist():
        raise Malformed("bad_file", "That is one exported battle. Open it from the host's page.")
    raw = msgspec.json.decode(zipped.read(INDEX))
    if isinstance(raw, dict) and raw.get("format", FORMAT) != FORMAT:
        raise Malformed("unknown_format", FROM_A_LATER_VERSION)
    return parse(raw, Index, "The backup")


def _restore_battle(saved: SavedBattle, export: IO[bytes]) -> None:
    battle_id = import_battle(export, is_trusted=True)
    Battle.objects.filter(pk=battle_id).update(
        deleted_at=saved.deleted_at, staging=to_plain(saved.staging)
    )
    for key in saved.keys:
        # Replace keys one by one, so a side added during the backup keeps its new key.
        Key.objects.filter(
            battle_id=battle_id, role=key.role, side=key.side, player=key.player
        ).delete()
        Key.objects.create(battle_id=battle_id, **msgspec.structs.asdict(key))
