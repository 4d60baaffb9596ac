"""The server on the machines that hosts have: their signals, file modes and code pages."""

import asyncio
import json
import os
import shutil
import signal
import socket
import sqlite3
import sys
from contextlib import closing

import pytest
import uvicorn
from django.db import connection

from battlemap.cli import listener
from battlemap.util.data_folder import make_private
from tests.hosting.commands import battlemap
from tests.running_server import CHECKOUT, RunningServer
from tests.server.cast import ford

posix_only = pytest.mark.skipif(os.name != "posix", reason="Needs POSIX signals and file modes")


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_stopped_server_leaves_everything_in_one_file(tmp_path, name):
    with RunningServer(tmp_path / "data", shortcuts=False) as server:
        server.create(ford(name="Kept"))
        assert server.send(signal.Signals[name]) == 0
    assert "Traceback" not in server.output
    assert not any(log.stat().st_size for log in server.data_dir.glob("*-wal"))
    alone = shutil.copy(server.data_dir / "battlemap.sqlite3", tmp_path)
    with closing(sqlite3.connect(alone)) as opened:
        assert opened.execute("SELECT name FROM battlemap_battle").fetchall() == [("Kept",)]


@posix_only
def test_an_open_data_folder_and_all_that_is_in_it_become_private(tmp_path):
    shutil.copy(CHECKOUT / "tests/releases/0.1/battlemap.sqlite3", tmp_path)
    (tmp_path / "battlemap.sqlite3").chmod(0o644)
    tmp_path.chmod(0o755)
    with RunningServer(tmp_path) as server:
        server.create(ford())
        paths = [tmp_path, *tmp_path.rglob("*")]
        assert [path for path in paths if path.stat().st_mode & 0o077] == []
    assert {"battlemap.sqlite3-wal", "backups", "static"} <= {path.name for path in paths}


@posix_only
def test_a_folder_that_is_everybodys_stays_so_but_our_files_in_it_do_not(tmp_path):
    tmp_path.chmod(0o1777)
    for name in ("host-key", "notes.txt"):
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o644)
    make_private(tmp_path)
    modes = [(tmp_path / name).stat().st_mode & 0o777 for name in (".", "host-key", "notes.txt")]
    assert modes == [0o777, 0o600, 0o644]


def test_settings_are_taken_as_typed_and_any_folder_can_be_printed(tmp_path):
    env = {"BATTLEMAP_HOST_KEY": "$ecret", "PYTHONIOENCODING": "cp1252"}
    with RunningServer(tmp_path / "Битвы", env=env) as server:
        assert server.call("/api/battles", "$ecret", ford())[0] == 201
    assert "\\u0411" in server.output


def test_a_forecast_prints_any_name_in_a_code_page(tmp_path):
    (file := tmp_path / "battle.json").write_text(json.dumps(ford(name="Брод")))
    printed = battlemap(tmp_path, "forecast", file, "--runs", 1, PYTHONIOENCODING="cp1252")
    assert printed.encode().decode("unicode_escape").startswith("Брод: 1 run")


def test_sqlite_is_told_to_reach_the_disk_on_macos(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_windows_gets_the_selector_loop_and_no_more_sockets_than_it_can_take(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        loop, limited = listener.event_loop(), listener.listen("127.0.0.1", 0, workers=1)
    make_loop = uvicorn.Config("unused:app", loop=loop, log_config=None).get_loop_factory()
    assert make_loop is asyncio.SelectorEventLoop
    limited.most_connections = 1

    def check_connection():
        with socket.create_connection(limited.getsockname()):
            return limited.accept()[0]

    with limited:
        with check_connection(), pytest.raises(ConnectionAbortedError):
            check_connection()
        check_connection().close()
