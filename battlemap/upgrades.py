"""Copies the database before any migration changes it."""

import os
import sqlite3
import subprocess
from collections.abc import Sized
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import connection

from battlemap.backups import new_path
from battlemap.models import Battle


def copy_before_migrating(plan: Sized = (), **signal: Any) -> None:
    """Hears `pre_migrate`, so it covers `manage.py migrate` as well as a start."""
    is_new = Battle._meta.db_table not in connection.introspection.table_names()
    if not plan or is_new or os.environ.get("BATTLEMAP_COPY_MADE"):
        return
    try:
        path = _copy()
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"The database needs an upgrade, but could not be copied first: {error}. Nothing has "
            "changed. Mend that, or copy it yourself and start once with BATTLEMAP_COPY_MADE=1."
        ) from None
    print(f"Copied the database to {path} before upgrading it.", flush=True)


def _copy() -> Path:
    is_sqlite = connection.vendor == "sqlite"
    path = new_path("before-upgrade", ".sqlite3" if is_sqlite else ".pgdump")
    try:
        (_copy_sqlite if is_sqlite else _dump_postgres)(path)
    except BaseException:
        # Half a copy must not pass for a whole one.
        path.unlink(missing_ok=True)
        raise
    return path


def _copy_sqlite(path: Path) -> None:
    with (
        closing(sqlite3.connect(connection.settings_dict["NAME"])) as source,
        closing(sqlite3.connect(path)) as copy,
    ):
        source.backup(copy)


def _dump_postgres(path: Path) -> None:
    # The arguments that Django would give psql, less the program's name.
    (_, *login), env = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    command = ["pg_dump", "--format=custom", "--no-password", f"--file={path}", *login]
    done = subprocess.run(command, env=os.environ | (env or {}), capture_output=True, text=True)
    if done.returncode:
        raise OSError(done.stderr.strip())
