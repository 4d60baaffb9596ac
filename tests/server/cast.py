"""One battle and everybody around it, played through Django's test client."""

import json
from functools import cache
from uuid import UUID

from django.conf import settings

from battlemap.models import Key
from tests.rules.boards import battle_file, teamed
from tests.server.client import LightClient

CAST = ("gm", "player", "ally", "enemy", "watcher", "host", "stranger")
AT_THE_TABLE = CAST[:5]
WHO_PLAYS = {None: "gm", "blue": "player", "green": "ally", "red": "enemy"}

# The player has Pikes, Slingers and the hidden Guards; the ally Elves; the enemy the rest.
FORD = """
    P P P . . . . . . . . . . .
    R R R . . . . . . . . . . .
    . . . . . . . . . . . . . .
    S S . . . . . . . . . . . .
    . . . . . . A A . . . . . .
    . . . . . . . . . . . . . .
    E E . . . . . . . . g g . .
    . . . . . . . . . . . . . .
"""
FIGHT = {"type": "fight", "troop": "pikes", "target": "raiders"}
RAIDERS_LOSE_BY_9 = {"pikes": [9, 4, 8], "raiders": [2, 7, 6]}


def ford(picture=FORD, **changes):
    return battle_file(picture, **{"sides": teamed(blue="north", green="north"), **changes})


def move(troop, *squares, **fields):
    return {"type": "move", "troop": troop, "squares": [list(s) for s in squares], **fields}


def slingers_to(x, **fields):
    return move("slingers", (x, 3), (x + 1, 3), **fields)


def rename(name, **fields):
    return {"type": "configure", "name": name, **fields}


def keys_by_role(keys, host_key):
    players = {WHO_PLAYS.get(side, side): key for side, key in keys["sides"].items()}
    others = {"host": host_key, "stranger": "NobodyWasEverGivenThis"}
    return {"gm": keys["gm"], "watcher": keys["watch"], **players, **others}


@cache
def _api_client():
    """Shared, because a new client takes far longer to start than a call does to answer."""
    return LightClient(enforce_csrf_checks=True)


def call(path, key, body=None):
    """An API call, which is a POST if there is a body. Bytes are sent as they are."""
    client, headers = _api_client(), {"Authorization": f"Bearer {key}"}
    if body is None:
        return client.get(path, headers=headers)
    data = body if isinstance(body, bytes) else json.dumps(body)
    return client.post(path, data, content_type="application/json", headers=headers)


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def reason(response):
    return response.json()["error"]["message"]


class Game:
    """Starts in round 1, on the player's turn. The GM speaks unless someone else is named."""

    def __init__(self, file=None, *, setup=False):
        response = call("/api/battles", settings.HOST_KEY, file or ford())
        assert response.status_code == 201, response.text
        self.keys = keys_by_role(response.json()["keys"], settings.HOST_KEY)
        self.id: UUID = Key.objects.get(secret=self.keys["gm"]).battle_id
        self.client = LightClient()
        if not setup:
            self.do({"type": "start"})

    def state(self, by="gm"):
        response = call("/api/battle", self.keys[by])
        assert response.status_code == 200, response.text
        return response.json()

    def position(self):
        """The state without its version, which even an undo raises."""
        return {name: value for name, value in self.state().items() if name != "version"}

    def troop(self, troop_id, by="gm"):
        return next((t for t in self.state(by)["troops"] if t["id"] == troop_id), None)

    def send(self, command, by="gm"):
        return call("/api/battle/commands", self.keys[by], command)

    def do(self, command, by="gm"):
        response = self.send(command, by)
        assert response.status_code == 200, response.text
        return response.json()

    def preview(self, command, by="gm"):
        return call("/api/battle/preview", self.keys[by], command)

    def address(self, path="", by="gm"):
        return f"/b/{self.keys[by]}/{path}"

    def get(self, path="", by="gm", **query):
        return self.client.get(self.address(path, by), query)

    def submit(self, path, by="gm", **form):
        """A form, as htmx sends it."""
        return self.client.post(self.address(path, by), form, headers={"HX-Request": "true"})

    def ask(self, path, body, by="gm"):
        return self.client.post(self.address(path, by), body, content_type="application/json")

    def give(self, player, *troops):
        """Makes a link of the player's own, who can then be named like the rest of the cast."""
        response = self.submit("share/give/", player=player, troop=troops)
        assert response.status_code == 200, response.text
        self.keys[player] = Key.objects.get(battle_id=self.id, player=player).secret

    def stage(self, **changes):
        response = self.ask("stage/", changes)
        assert response.status_code == 200, response.text
        return response.json()["staging"]

    def plan(self, *moves, by="gm", **fields):
        return self.ask("plan/", {"moves": moves, **fields}, by)
