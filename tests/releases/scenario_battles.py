"""Battles that between them use every part, for a release's files."""

from tests.hosting.campaign import record
from tests.hosting.table import do, give, position, stage, upload_art
from tests.rules.boards import battle_file
from tests.server.browsing import submit

# Pikes and Slingers hold a gate against Raiders and Archers. The Guards come later.
KEEP = """
    . . . . . . . . . . . . . . . . . .
    . . P P . . R R . . . . . . . . . .
    . . P P . . R R . . . . . . . . . .
    . . . . . . . . . . . ^ ^ . . . . .
    . S S . . . . A A . . ^ ^ . . . . .
    . . . . . . . . . . . . . . . . . .
    G G . . . . . . . . . . . . . . . .
"""
GATE = [[5, 1], [6, 1]]
DEEDS = [
    {"name": "Smite", "kind": "harm", "amount": "1d2", "reach": 9, "uses": 2},
    {"name": "War cry", "kind": "boost", "amount": "2", "rounds": 3},
]
SCENARIO = {
    "name": "The keep",
    "theme": "autumn",
    "options": {"fog": True, "sight": 6, "watchers_see": "blue"},
    "heights": {"1": [[1, 4], [2, 4]]},
    "low_walls": [[[5, 2], [6, 2]]],
    "doors": [{"between": GATE, "open": False, "health": 900, "side": "blue"}],
    "zones": [{"id": "yard", "name": "The yard", "squares": [[2, 1], [3, 1], [2, 2], [3, 2]]}],
    "briefing": "Hold until the Guards come.",
    "last_round": 9,
    "goals": [
        {"id": "hold", "side": "blue", "kind": "hold", "zone": "yard", "rounds": 6, "points": 3},
        {"id": "kill", "side": "red", "kind": "destroy", "troops": ["pikes"], "secret": True},
    ],
    "house_rules": [{"name": "Set spears", "tags": ["spears"], "when": ["melee"], "bonus": 2}],
    "figures": [
        {"id": "ash", "name": "Ash", "side": "blue", "square": [2, 1], "troop": "pikes"}
        | {"bonus": 1, "speed": 6, "deeds": DEEDS},
    ],
    "pikes": {"tags": ["spears"], "emblem": "pike"},
    "raiders": {"siege": True},
    "guards": {"arrives": 5},
}
HOST = {
    "N": {"name": "Knights", "side": "blue", "health": 30, "speed": 6}
    | {"stats": [{"name": "AC", "value": "18"}], "rolls": [{"name": "Lance", "formula": "2d6"}]},
    "O": {"name": "Ogres", "side": "red", "health": 59, "range": 4},
}
HEATH = """
    N N . . . . . .
    . . . . . O O .
"""


def play_scenario_battles(server):
    return {"scenario": _keep(server), "free": _heath(server)}


def _keep(server):
    keys = server.create(battle_file(KEEP, **SCENARIO))
    gm, red = keys["gm"], keys["sides"]["red"]
    first = position(server, gm)
    for owner in "troop=pikes", "figure=ash", "side=red":
        upload_art(server, gm, owner)
    do(server, gm, "paint", squares=[[9, 6], [10, 6]], terrain="road")
    do(server, gm, "start")
    keys["player"] = give(server, gm, "Bo", "pikes", figure="ash")
    do(server, keys["player"], "deed", figure="ash", deed="War cry", target="pikes")
    do(server, keys["player"], "roll", formula="4d6kh3", reason="Morale", secret=True)
    do(server, gm, "end_turn")
    do(server, red, "batter", troop="raiders", between=GATE)
    do(server, gm, "move", troop="archers", squares=[[16, 4], [17, 4]], override=True)
    do(server, gm, "end_round")
    do(server, gm, "deed", figure="ash", deed="Smite", target="raiders")
    assert submit(server, f"/b/{gm}/next/make/", {"name": "After the keep"})[0] == 200
    return record(server, keys, first) | {"next": "After the keep"}


def _heath(server):
    keys = server.create(battle_file(HEATH, HOST, rules="free", name="The heath"))
    gm, blue = keys["gm"], keys["sides"]["blue"]
    first = position(server, gm)
    do(server, gm, "start")
    do(server, blue, "roll", troop="knights", formula="2d6", reason="Lance")
    burst = {"shape": "burst", "start": [5, 1], "end": [6, 1]}
    do(server, gm, "damage_area", area=burst, amount="3d6", reason="Fireball")
    do(server, gm, "keep_area", area=burst, zone="fire", name="Burning heath")
    stage(server, gm, real_dice=True)
    assert server.command(blue, {"type": "roll", "formula": "d20"})[0] == 202
    return record(server, keys, first)
