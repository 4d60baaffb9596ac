"""A full disk, and a database that another program holds."""

import errno
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import pytest
from django.conf import settings as django_settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.running_server import RunningServer
from tests.server.browsing import CSRF_TOKEN, submit
from tests.server.cast import ford, slingers_to
from tests.server.files.fixtures import plain
from tests.server.robustness.ledger import Ledger, connect
from tests.server.robustness.limits import ONE_RECRUIT
from tests.server.sockets import heard, live

MOVE = slingers_to(1, id="the move")


@contextmanager
def full_disk(server):
    """No file of the server's can take another byte."""
    import resource

    before = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked_database(server):
    with connect(server) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


def writes(server, keys):
    """At most four for a key, so that they all wait for the lock at the same time."""
    gm, host = keys[0], server.host_key

    def post(path, key, body):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        return lambda: server.fetch(path, data, {"Authorization": f"Bearer {key}"})

    def form(path, **fields):
        return lambda: submit(server, path, fields)

    return {
        "command": post("/api/battle/commands", gm, MOVE),
        "staging": post(f"/b/{gm}/stage/", gm, {"paused": True}),
        "player": form(f"/b/{gm}/share/give/", player="Ann", troop="pikes"),
        "link": form(f"/b/{gm}/share/replace/", role="gm"),
        "roster": post("/api/battle/roster?side=blue", keys[1], ONE_RECRUIT),
        "map": post("/api/battle/map", keys[1], plain()),
        "battle": post("/api/battles", host, ford()),
        "sample": form(f"/host/{host}/samples/ford/"),
        "tv": lambda: server.fetch("/tv"),
    }


WITH_A_SHORT_WAIT_FOR_LOCKS = """
from battlemap import cli, settings
settings.DATABASES["default"]["OPTIONS"]["timeout"] = 0.2
cli.main()
"""


@pytest.fixture
def own_server(tmp_path):
    command = [sys.executable, "-c", WITH_A_SHORT_WAIT_FOR_LOCKS, "--no-browser"]
    env = {"BATTLEMAP_DATA_DIR": str(tmp_path)}
    with RunningServer(tmp_path, command=command, env=env) as running:
        yield running
    assert "Traceback" not in running.output, running.output


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs prlimit")


@pytest.mark.parametrize("trouble", [pytest.param(full_disk, marks=on_linux), locked_database])
def test_every_write_gets_a_clear_503_and_play_resumes_afterwards(own_server, trouble):
    keys = [own_server.create(ford())["gm"] for _ in range(2)]
    own_server.command(gm := keys[0], {"type": "start"})
    before, attempts = [own_server.state(key) for key in keys], writes(own_server, keys)
    with live(own_server, gm) as socket:
        heard(socket)
        with trouble(own_server), ThreadPoolExecutor(len(attempts)) as pool:
            answers = dict(zip(attempts, pool.map(lambda f: f(), attempts.values()), strict=True))
            assert [own_server.state(key) for key in keys] == before
            assert own_server.fetch(f"/b/{gm}/")[0] == 200
        assert {what: answers[what][0] for what in answers} == dict.fromkeys(answers, 503)
        assert all("full disk" in text for _, text in answers.values())
        assert own_server.command(gm, MOVE)[1]["version"] == heard(socket)["version"] == 2
    assert attempts["map"]()[0] == 200
    for key in keys:
        Ledger(own_server, key).assert_adds_up(ford())


@on_linux
def test_an_upload_too_large_for_memory_hears_that_the_disk_is_full(own_server):
    key = own_server.create(ford())["gm"]
    with full_disk(own_server):
        upload, headers = Random(0).randbytes(30 * 2**20), {"Authorization": f"Bearer {key}"}
        status, text = own_server.fetch("/api/battle/map", upload, headers)
    assert (status, "Nothing changed" in text) == (503, True)
    assert own_server.state(key)["version"] == 0


def test_a_disk_that_fills_while_a_form_is_unpacked_is_a_503(db, monkeypatch, settings):
    def no_room(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("django.core.files.uploadhandler.TemporaryUploadedFile", no_room)
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    client.cookies[django_settings.CSRF_COOKIE_NAME] = CSRF_TOKEN
    form = {"csrfmiddlewaretoken": CSRF_TOKEN, "file": SimpleUploadedFile("a", b"{}")}
    response = client.post(f"/host/{django_settings.HOST_KEY}/import/", form)
    assert (response.status_code, "full disk" in response.text) == (503, True)
