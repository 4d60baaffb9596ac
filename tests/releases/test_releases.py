"""Every release's database, backup and exported battles still open."""

import json
import re
import shutil
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.hosting.checks import check_campaign, check_history
from tests.hosting.commands import battlemap
from tests.running_server import RunningServer
from tests.server.browsing import CSRF_TOKEN

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def campaign(release):
    return json.loads((release / "expected.json").read_text())


def open_export(server, file):
    """Gives the new battle's GM key."""
    upload = SimpleUploadedFile(file.name, file.read_bytes())
    form = encode_multipart(BOUNDARY, {"file": upload, "csrfmiddlewaretoken": CSRF_TOKEN})
    headers = {"Content-Type": MULTIPART_CONTENT, "Cookie": f"battlemap_csrf={CSRF_TOKEN}"}
    status, page = server.fetch(f"/host/{server.host_key}/import/", form, headers)
    assert status == 200, page
    return re.search(r"/b/(\w+)/", page)[1]


def test_every_release_is_kept():
    assert [folder.name for folder in RELEASES] == ["0.1", "0.2"]


def test_its_database_opens(release, campaign, tmp_path):
    shutil.copy(release / "battlemap.sqlite3", tmp_path)
    with RunningServer(tmp_path) as server:
        check_campaign(server, campaign)


def test_its_backup_is_restored(release, campaign, tmp_path):
    battlemap(tmp_path, "restore", release / "backup.zip")
    with RunningServer(tmp_path) as server:
        check_campaign(server, campaign)


def test_its_exported_battles_open(release, campaign, tmp_path):
    with RunningServer(tmp_path) as server:
        for name, battle in campaign.items():
            check_history(server, open_export(server, release / f"{name}.battlemap"), battle)
