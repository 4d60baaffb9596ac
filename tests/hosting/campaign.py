"""A battle in mid-play under each rule set, with some of all that a server keeps."""

from tests.hosting.table import do, give, position, stage, upload_map
from tests.rules.boards import battle_file
from tests.rules.companies.table import CAST

# Pikes, Slingers and the hidden Guards, against Raiders and Archers.
FORD = """
    P P P . . . . . . . . . . .
    R R R . . . . . . . . . . .
    . . . . . . . . . . . . . .
    S S . . . . . . . . . . . .
    . . . . . . A A . . . . . .
    . . . . . . . . . . g g . .
"""
# The Watch, Archers and a Hero, against Reavers.
MOOR = """
    . . . . . . . . . .
    . W W R R . . . . .
    . W W R R . . . . .
    . . . . . . . . . .
    . A A . . . . H . .
"""


def play_campaign(server):
    """By rule set: each battle's keys, and what they should show ever after."""
    return {"troops": _ford(server), "companies": _moor(server)}


def _ford(server):
    keys = server.create(battle_file(FORD, name="The ford"))
    gm, blue = keys["gm"], keys["sides"]["blue"]
    first = position(server, gm)
    upload_map(server, gm)
    do(server, gm, "start")
    keys["player"] = give(server, gm, "Ann", "slingers")
    do(server, keys["player"], "move", troop="slingers", squares=[[2, 3], [3, 3]])
    do(server, keys["player"], "undo")
    dice = {"pikes": [9, 4, 8], "raiders": [2, 7, 6]}
    do(server, gm, "fight", troop="pikes", target="raiders", dice=dice)
    do(server, gm, "spread_suggested")
    do(server, blue, "end_turn")
    do(server, gm, "delegate", side="red")
    stage(server, gm, camera="action", rotation=90)
    return record(server, keys, first)


def _moor(server):
    keys = server.create(battle_file(MOOR, CAST, rules="companies", name="The moor"))
    gm = keys["gm"]
    first = position(server, gm)
    do(server, gm, "start", dice={troop["id"]: [5] for troop in first["troops"]})
    while server.state(gm)["active"] != "watch":
        do(server, gm, "end_turn")
    do(server, gm, "attack", troop="watch", targets={"reavers": 3}, dice={"watch": [7] * 6})
    do(server, gm, "configure", name="A slip")
    do(server, gm, "undo")
    return record(server, keys, first)


def record(server, keys, first):
    own = [key for key in keys.values() if isinstance(key, str)]
    states = {key: server.state(key) for key in (*own, *keys["sides"].values())}
    return {"keys": keys, "first": first, "states": states, "staging": stage(server, keys["gm"])}
