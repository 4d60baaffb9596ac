import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from django.conf import settings

from battlemap.cli.setup import data_dir_option, explained, load_django, open_database
from rules import Refusal
from rules.wording import counted


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@data_dir_option
def backup(file: Path | None) -> None:
    """Save every battle, with its links, to FILE.

    Without FILE it goes into the data folder's "backups". The server may be running.
    """
    if file and file.exists():
        raise click.ClickException(f"{file} exists already. Choose a new name.")
    open_database(must_exist=True)
    from battlemap.files.backups import new_path, write_backup  # Models load only after set-up.

    with _file_errors(file):
        path = file or new_path("backup", ".zip")
        click.echo(f"Saved {counted(write_backup(path), 'battle')} to {path}")
    click.echo("It holds every link, so keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_dir_option
def restore(file: Path) -> None:
    """Replace every battle with those in a backup.

    What is there now is backed up first. The server may be running, unless FILE is a copy of
    the database, such as the one made before an upgrade.
    """
    load_django()
    from battlemap.files.database_copies import kind_of_copy, restore_copy

    with _file_errors(file):
        is_copy = kind_of_copy(file)
        try:
            count, before = (restore_copy if is_copy else _restore_backup)(file)
        except Refusal as refusal:
            raise click.ClickException(f"{refusal.message} Nothing was changed.") from None
    where = "DATABASE_URL" if os.environ.get("DATABASE_URL") else settings.DATA_DIR
    click.echo(f"Restored {counted(count, 'battle')} into {where}")
    click.echo(f"What was there before is in {before}")
    if is_copy:
        click.echo("Start the version that you are going back to. A later one upgrades it again.")


def _restore_backup(file: Path) -> tuple[int, Path]:
    open_database()
    from battlemap.files.backups import new_path, restore_backup, write_backup

    write_backup(before := new_path("before-restore", ".zip"))
    try:
        return restore_backup(file), before
    except Refusal:
        before.unlink()
        raise


@contextmanager
def _file_errors(file: Path | None) -> Iterator[None]:
    with explained():
        try:
            yield
        except OSError as error:
            where = file or "the data folder"
            raise click.ClickException(f"Cannot use {where}: {error.strerror or error}.") from None
