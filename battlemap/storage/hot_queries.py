"""The queries of every move and poll, in SQL: the ORM builds them slower than SQLite runs them."""

from types import SimpleNamespace
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import JSONField, Model
from django.utils import timezone

from battlemap.models import Battle, DiceRequest, Key, LogEntry, Troop
from battlemap.storage.rows import TROOP_COLUMNS
from battlemap.util.json_text import json_text


def _names(model: type[Model]) -> SimpleNamespace:
    """A model's table and columns, quoted. A query that names a lost field fails on import."""
    quote, meta = connection.ops.quote_name, model._meta
    columns = {field.name: quote(str(field.column)) for field in meta.concrete_fields}
    return SimpleNamespace(table=quote(meta.db_table), **columns)


_B, _D, _K, _T = _names(Battle), _names(DiceRequest), _names(Key), _names(Troop)
_KEY_FIELDS = Key._meta.concrete_fields
_KEY_COLUMNS = ", ".join(f"k.{getattr(_K, field.name)}" for field in _KEY_FIELDS)
_LIVE_KEYS = f"""
    SELECT b.{_B.version}, b.{_B.staging}, {_KEY_COLUMNS} FROM {_K.table} k
    JOIN {_B.table} b ON b.{_B.id} = k.{_K.battle}
    WHERE b.{_B.deleted_at} IS NULL
"""
_OPEN_KEY = f"{_LIVE_KEYS} AND k.{_K.secret} = %s"
_KEYS_OF_BATTLE = f"{_LIVE_KEYS} AND k.{_K.battle} = %s ORDER BY k.{_K.id}"
_OPEN_DICE_REQUESTS = f"""
    SELECT d.{_D.key}, d.{_D.id}, d.{_D.state} FROM {_D.table} d
    JOIN {_K.table} k ON k.{_K.id} = d.{_D.key}
    WHERE k.{_K.battle} = %s AND d.{_D.state} != %s
"""
_VERSION = f"SELECT {_B.version} FROM {_B.table} WHERE {_B.id} = %s"
_RAISE_VERSION = f"""
    UPDATE {_B.table} SET {_B.version} = {_B.version} + 1, {_B.played_at} = %s
    WHERE {_B.id} = %s AND {_B.version} = %s
"""
_REWRITE_TROOP = f"""
    UPDATE {_T.table}
    SET {", ".join(f"{getattr(_T, name)} = %({name})s" for name in (*TROOP_COLUMNS, "sheet"))}
    WHERE {_T.battle} = %(battle)s AND {_T.slug} = %(slug)s
"""
_L = _names(LogEntry)
_ENTRY_FIELDS = [field for field in LogEntry._meta.concrete_fields if not field.primary_key]
_ADD_ENTRY = f"""
    INSERT INTO {_L.table} ({", ".join(getattr(_L, field.name) for field in _ENTRY_FIELDS)})
    VALUES ({", ".join("%s" for _ in _ENTRY_FIELDS)})
"""


class FoundKey(NamedTuple):
    key: Key
    version: int
    staging: dict[str, Any]


def find_key(secret: str) -> FoundKey | None:
    with connection.cursor() as cursor:
        cursor.execute(_OPEN_KEY, [secret])
        return _read_key(row) if (row := cursor.fetchone()) else None


def keys_of(battle_id: UUID) -> list[FoundKey]:
    """Oldest first. A deleted battle has none."""
    with connection.cursor() as cursor:
        cursor.execute(_KEYS_OF_BATTLE, [battle_id.hex])
        return [_read_key(row) for row in cursor.fetchall()]


def open_dice_requests(battle_id: UUID) -> set[tuple[int, int, str]]:
    """Each one's key, id and state."""
    with connection.cursor() as cursor:
        cursor.execute(_OPEN_DICE_REQUESTS, [battle_id.hex, DiceRequest.State.CLOSED.value])
        return set(cursor.fetchall())


def _read_key(row: tuple[Any, ...]) -> FoundKey:
    version, staging, *columns = row
    values = [
        msgspec.json.decode(column) if isinstance(field, JSONField) else field.to_python(column)
        for field, column in zip(_KEY_FIELDS, columns, strict=True)
    ]
    key = Key.from_db(DEFAULT_DB_ALIAS, [field.attname for field in _KEY_FIELDS], values)
    return FoundKey(key, version, msgspec.json.decode(staging))


def version_of(battle_id: UUID) -> int:
    with connection.cursor() as cursor:
        cursor.execute(_VERSION, [battle_id.hex])
        if (row := cursor.fetchone()) is None:
            raise Battle.DoesNotExist
    return int(row[0])


def raise_version(battle_id: UUID, version: int) -> bool:
    """Adds one to the version. Returns False, changing nothing, if it is not `version`."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(_RAISE_VERSION, [now, battle_id.hex, version])
        return bool(cursor.rowcount)


def rewrite_troop(battle_id: UUID, slug: str, columns: dict[str, Any]) -> None:
    """For a troop that is saved already, and stays on its side."""
    as_json = {column: json_text(columns[column]) for column in ("squares", "sheet")}
    with connection.cursor() as cursor:
        cursor.execute(_REWRITE_TROOP, columns | as_json | {"battle": battle_id.hex, "slug": slug})


def add_entry(entry: LogEntry) -> None:
    """Does what `save` does for a new entry."""
    with connection.cursor() as cursor:
        values = [f.get_db_prep_save(getattr(entry, f.attname), cursor.db) for f in _ENTRY_FIELDS]
        if cursor.db.features.can_return_columns_from_insert:
            cursor.execute(f"{_ADD_ENTRY} RETURNING {_L.id}", values)
            [(entry.pk,)] = cursor.fetchall()
        else:
            cursor.execute(_ADD_ENTRY, values)
            entry.pk = cursor.lastrowid
    entry._state.adding, entry._state.db = False, DEFAULT_DB_ALIAS
