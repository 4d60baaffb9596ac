"""The skirmish that the browser tests play.

     0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 0 1 2 3
 3   . . . . . . . . . . . . . . . . . . . . . . . .    P  Pikes    4 16 4  Harrow
 4   . . . P P . . . . . . R R . . . . . . . . . . .    B  Bows     3 12 3  Harrow, ranged
 5   . . . P P . . . . . . R R . . . . . . . . . . .    R  Raiders  4 14 5  The Horde
 6   . . . P P . . . . . . R R . . . . . . . . . . .    W  Wolves   4 10 4  The Horde
 7   . . . . . . . . . . . . . . . . . . . . . . . .
 8   . . . . . . . . . . . . . . . . . . . . . . . .
 9   . . B B . . . . . . . . . . . . . . . . W W . .
10   . . B B . . . . . . . . . . . . . . . . W W . .
"""

import json

from tests.browser.board import Board
from tests.browser.phone import Phone
from tests.browser.windows import PHONE, TV


def block(left, top, width, height):
    return {(x, y) for x in range(left, left + width) for y in range(top, top + height)}


PIKES = block(3, 4, 2, 3)
BOWS = block(2, 9, 2, 2)
RAIDERS = block(11, 4, 2, 3)
WOLVES = block(20, 9, 2, 2)
CHARGING_PIKES = block(9, 4, 2, 3)


def troop(name, side, stats, squares, attack="melee"):
    numbers = dict(zip(("talent", "discipline", "morale"), stats, strict=True))
    identity = {"id": name.lower(), "name": name, "side": side}
    return {**identity, **numbers, "attack": attack, "squares": sorted(squares)}


SKIRMISH = {
    "format": 1,
    "name": "Skirmish",
    "rules": "troops",
    "width": 24,
    "height": 16,
    "sides": [{"id": "blue", "name": "Harrow"}, {"id": "red", "name": "The Horde"}],
    "troops": [
        troop("Pikes", "blue", (4, 16, 4), PIKES),
        troop("Bows", "blue", (3, 12, 3), BOWS, attack="ranged"),
        troop("Raiders", "red", (4, 14, 5), RAIDERS),
        troop("Wolves", "red", (4, 10, 4), WOLVES),
    ],
}


class Game:
    """One battle: its pages, and a GM somewhere else who acts through the API."""

    def __init__(self, server, windows, file=SKIRMISH, **changes):
        self.server = server
        self.windows = windows
        self.keys = server.create(file | changes)

    def gm(self, **options):
        return Board(self.windows.open(f"/b/{self.keys['gm']}/", **options))

    def player(self, side, **options):
        return Board(self.windows.open(f"/b/{self.keys['sides'][side]}/", **options))

    def phone(self, side):
        return Phone(self.windows.open(f"/b/{self.keys['sides'][side]}/", PHONE))

    def watcher(self):
        return Board(self.windows.open(f"/b/{self.keys['watch']}/"))

    def table(self, device=TV, **options):
        return Board(self.windows.open(f"/b/{self.keys['watch']}/table/", device, **options))

    def stage(self, **settings):
        """Changes the table screen's settings."""
        body, headers = json.dumps(settings).encode(), {"Content-Type": "application/json"}
        status, answer = self.server.fetch(f"/b/{self.keys['gm']}/stage/", body, headers)
        assert status == 200, answer

    def command(self, kind, **fields):
        status, answer = self.server.command(self.keys["gm"], {"type": kind, **fields})
        assert status == 200, answer

    def move(self, troop_id, squares):
        self.command("move", troop=troop_id, squares=sorted(squares))

    def join_two_melees(self):
        """Pikes against Raiders, and Bows against Wolves: the round's end will roll both."""
        self.move("pikes", CHARGING_PIKES)
        self.command("move", troop="wolves", squares=sorted(block(4, 9, 2, 2)), override=True)

    @property
    def state(self):
        return self.server.state(self.keys["gm"])

    @property
    def version(self):
        return self.state["version"]

    def troop(self, name):
        return next(troop for troop in self.state["troops"] if troop["name"] == name)
