"""Files that are not whole backups change nothing."""

import io
import json
import zipfile

import pytest

from tests.hosting.commands import battlemap
from tests.running_server import RunningServer
from tests.server.cast import ford


def rewritten(backup, change):
    with zipfile.ZipFile(io.BytesIO(backup)) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    index = json.loads(parts["backup.json"])
    change(index, parts)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name, data in (parts | {"backup.json": json.dumps(index)}).items():
            new.writestr(name, data)
    return file.getvalue()


def cut_short(backup):
    return backup[: len(backup) // 2]


def with_a_spoilt_header(backup):
    place = backup.rindex(b"PK\x01\x02") + 10
    return backup[:place] + b"\x63" + backup[place + 1 :]


def with_its_last_battle_spoilt(backup):
    return rewritten(backup, lambda index, parts: parts.update({index["battles"][-1]["file"]: "?"}))


def from_a_later_version(backup):
    return rewritten(backup, lambda index, parts: index.update(format=99))


def one_exported_battle(backup):
    with zipfile.ZipFile(io.BytesIO(backup)) as zipped:
        return zipped.read(zipped.namelist()[0])


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A server, a backup of it, and the key of a battle that is newer than the backup."""
    folder = tmp_path_factory.mktemp("club")
    with RunningServer(folder) as server:
        for _ in range(2):
            server.create(ford())
        battlemap(folder, "backup", folder / "club.zip")
        yield server, folder / "club.zip", server.create(ford(name="Newer"))["gm"]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (cut_short, "damaged"),
        (with_a_spoilt_header, "damaged"),
        (with_its_last_battle_spoilt, "damaged"),
        (from_a_later_version, "later Battlemap"),
        (one_exported_battle, "host's page"),
    ],
)
def test_a_bad_file_is_explained_and_changes_nothing(club, tmp_path, spoil, reason):
    server, backup, gm = club
    (file := tmp_path / "bad.zip").write_bytes(spoil(backup.read_bytes()))
    message = battlemap(server.data_dir, "restore", file, status=1)
    assert reason in message
    assert "Nothing was changed" in message
    assert server.state(gm)["name"] == "Newer"
    assert list(server.data_dir.glob("backups/*")) == []


def test_a_backup_never_overwrites_a_file(club):
    server, backup, _ = club
    before = backup.read_bytes()
    assert "exists already" in battlemap(server.data_dir, "backup", backup, status=1)
    assert backup.read_bytes() == before
