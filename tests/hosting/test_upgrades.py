"""The copy that is made before a migration."""

import re
import sqlite3
from contextlib import closing

import psycopg

from tests.hosting.commands import battlemap, manage
from tests.running_server import RunningServer
from tests.server.cast import ford

APPLIED = "SELECT name FROM django_migrations"
FIRST = [("0001_initial",)]


def ask(query, file, DATABASE_URL=None):
    opened = psycopg.connect(DATABASE_URL) if DATABASE_URL else sqlite3.connect(file)
    with closing(opened):
        rows = opened.execute(query).fetchall()
        opened.commit()
    return rows


def test_the_database_is_copied_first_and_left_alone_if_it_cannot_be(tmp_path, database):
    file, backups = tmp_path / "battlemap.sqlite3", tmp_path / "backups"
    with RunningServer(tmp_path, env=database) as server:
        gm = server.create(ford(name="Old"))["gm"]
    manage(tmp_path, "migrate", "battlemap", "0001", BATTLEMAP_COPY_MADE="1", **database)
    assert not backups.exists()

    backups.write_text("A file, where the folder should be.")
    assert "BATTLEMAP_COPY_MADE" in battlemap(tmp_path, "--port", 0, status=1, **database)
    assert ask(APPLIED, file, **database) == FIRST
    backups.unlink()

    with server:
        assert server.state(gm)["name"] == "Old"
        (copy,) = backups.iterdir()
        assert str(copy) in server.output

        later = server.create(ford(name="New"))["gm"]
        assert "Stop the server" in battlemap(tmp_path, "restore", copy, status=1, **database)
        assert server.state(later)["name"] == "New"
    before = re.search(r"before is in (.*)", battlemap(tmp_path, "restore", copy, **database))[1]
    assert ask(APPLIED, file, **database) == FIRST
    assert ask("SELECT name FROM battlemap_battle", file, **database) == [("Old",)]
    # It upgrades again only if the tables of later migrations have gone.
    with server:
        assert server.state(gm)["name"] == "Old"
    battlemap(tmp_path, "restore", before, **database)
    with server:
        assert server.state(later)["name"] == "New"


def test_a_copy_that_is_cut_short_changes_nothing(tmp_path, database):
    manage(tmp_path, "migrate", "battlemap", "0001", **database)
    manage(tmp_path, "migrate", **database)
    (copy,) = tmp_path.glob("backups/*")
    copy.write_bytes(copy.read_bytes()[:-20] if database else copy.read_bytes()[:9000])
    battlemap(tmp_path, "restore", copy, status=1, **database)
    assert len(ask(APPLIED, tmp_path / "battlemap.sqlite3", **database)) > 1


def test_postgresql_is_left_alone_without_pg_dump(tmp_path, postgres):
    database = {"DATABASE_URL": postgres.new_database()}
    manage(tmp_path, "migrate", "battlemap", "0001", **database)
    assert "pg_dump" in battlemap(tmp_path, "--port", 0, status=1, PATH=str(tmp_path), **database)
    assert ask(APPLIED, None, **database) == FIRST
    assert list(tmp_path.glob("backups/*")) == []


def test_a_database_from_a_later_version_is_refused(tmp_path, database):
    manage(tmp_path, "migrate", **database)
    later = """
        INSERT INTO django_migrations (app, name, applied)
        VALUES ('battlemap', '9999_later', '2999-01-01') RETURNING name
    """
    ask(later, tmp_path / "battlemap.sqlite3", **database)
    assert "later Battlemap" in battlemap(tmp_path, "--port", 0, status=1, **database)
