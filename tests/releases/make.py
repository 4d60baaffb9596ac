"""Keeps this release's files, for every later one to open.

Run `.venv/bin/python -m tests.releases.make tests/releases/VERSION` once, and never edit them.
"""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.catalogue import PARTS
from tests.hosting.campaign import play_campaign
from tests.hosting.commands import battlemap
from tests.releases.scenario_battles import play_scenario_battles
from tests.running_server import RunningServer

PARTS_OF_BATTLES = "SELECT parts FROM battlemap_battle"


def make(folder):
    folder.mkdir()
    with TemporaryDirectory() as data_dir:
        with RunningServer(data_dir) as server:
            campaign = play_campaign(server) | play_scenario_battles(server)
            for name, battle in campaign.items():
                status, export = server.fetch_bytes(f"/b/{battle['keys']['gm']}/save/battle/")
                assert status == 200
                (folder / f"{name}.battlemap").write_bytes(export)
        battlemap(data_dir, "backup", folder / "backup.zip")
        with closing(sqlite3.connect(Path(data_dir, "battlemap.sqlite3"))) as database:
            database.execute("VACUUM INTO ?", [str(folder / "battlemap.sqlite3")])
            _check_uses_every_part(database)
    (folder / "expected.json").write_text(json.dumps(campaign) + "\n")


def _check_uses_every_part(database):
    stored = [json.loads(parts) for (parts,) in database.execute(PARTS_OF_BATTLES)]
    unused = [part.name for part in PARTS if not any(parts.get(part.name) for parts in stored)]
    assert not unused, f"No battle uses {', '.join(unused)}."


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    make(Path(sys.argv[1]).resolve())
