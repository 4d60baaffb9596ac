"""Random play for half an hour, or for `SOAK_MINUTES`, and the server's memory meanwhile."""

import asyncio
import json
import os
import sqlite3
from contextlib import closing
from itertools import cycle
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from urllib.parse import urlencode

from battlemap.samples import samples
from rules import read_battle, write_battle
from rules.core.changes import with_changes
from tests.benchmarks.armies import under_fog
from tests.benchmarks.pushes import mebibytes
from tests.benchmarks.usage import cpu_seconds
from tests.benchmarks.visitors import Visitor, seated, visiting
from tests.rules import random_games as troops
from tests.rules.companies import random_games as companies
from tests.rules.free.random_games import random_free_file
from tests.running_server import DATABASE, RunningServer

MINUTES = float(os.environ.get("SOAK_MINUTES", 30))
READINGS = 6
SHARE_OF_TIME = 0.2
"""The rest is spent waiting."""
TRIES_IN_A_GAME = 150
SAMPLES = ("ford", "siege", "ambush", "moor", "riot")
UNSEEN_CHANGES = """
    SELECT changes FROM battlemap_logentry JOIN battlemap_key USING (battle_id)
    WHERE secret = ? AND version > ? ORDER BY version
"""


class Game:
    """A battle on the server, and a copy that follows its log, to choose commands by."""

    def __init__(self, server, file, rng):
        self.server, self.rng, self.keys = server, rng, server.create(file)
        self.battle, self.version = read_battle(file), 0
        games = companies if file["rules"] == "companies" else troops
        self._commands = games.random_commands(rng, lambda: self.battle)
        self._tries = self._fresh_at = 0

    def try_a_command(self, database):
        """Looks at a card and a preview first, as a player does. Returns whether it was legal."""
        self._tries += 1
        side, command = next(self._commands)
        if starts_again := self._tries % TRIES_IN_A_GAME == 0:
            side, command = None, {"type": "rewind", "version": self._fresh_at}
        elif self.rng.random() < 0.05:
            side, command = None, {"type": self.rng.choice(["undo", "undo", "redo"])}
        key = self.keys["sides"].get(side, self.keys["gm"])
        self._look(key, command)
        status, answer = self.server.command(key, command)
        assert status < 500, (command, answer)
        for (changes,) in database.execute(UNSEEN_CHANGES, (self.keys["gm"], self.version)):
            self.battle = with_changes(self.battle, json.loads(changes))
            self.version += 1
        if starts_again:
            self._fresh_at = self.version
        return status == 200

    def _look(self, key, command):
        self.server.fetch(f"/b/{key}/card/?{urlencode({'troop': command.get('troop', '')})}")
        if command["type"] == "move":
            self.server.call(f"/b/{key}/plan/", key, {"moves": [command]})
        else:
            self.server.call("/api/battle/preview", key, command)
        if self.rng.random() < 0.02:
            self.server.fetch(f"/b/{self.rng.choice([key, self.keys['watch']])}/")


def main():
    print("| Minutes | Legal commands | Share of a core | Resident MiB |\n" + "|---" * 4 + "|")
    with TemporaryDirectory() as data, RunningServer(data) as server:
        asyncio.run(_soak(server))


def _files(rng):
    """Three small battles of each rule set, and some samples. Most have fog."""
    for games in troops, companies:
        yield games.random_battle_file(rng)
        yield from (troops.in_fog(rng, games.random_battle_file(rng)) for _ in range(2))
    yield from (random_free_file(rng) for _ in range(3))
    yield from (under_fog(write_battle(samples()[name].battle)) for name in SAMPLES)


async def _soak(server):
    rng = Random(1)
    games = [Game(server, file, rng) for file in _files(rng)]
    pages = [page for game in games for page in seated(server.port, game.keys)]
    pages += [Visitor(server.port, game.keys["watch"], is_watcher=True) for game in games]
    async with visiting(pages):
        seconds, legal = 60 * MINUTES / READINGS, 0
        for reading in range(1, READINGS + 1):
            before = cpu_seconds(server)
            legal += await asyncio.to_thread(_play, server, games, seconds)
            share = (cpu_seconds(server) - before) / seconds
            figures = f"{legal:,} | {share:.0%} | {mebibytes(server):.0f}"
            print(f"| {reading * seconds / 60:g} | {figures} |", flush=True)


def _play(server, games, seconds):
    end, legal, turns = monotonic() + seconds, 0, cycle(games)
    with closing(sqlite3.connect(server.data_dir / DATABASE)) as database:
        while (began := monotonic()) < end:
            legal += next(turns).try_a_command(database)
            sleep(min((monotonic() - began) * (1 / SHARE_OF_TIME - 1), 1))
    return legal


if __name__ == "__main__":
    main()
