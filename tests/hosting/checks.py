"""What must hold of a campaign, wherever it has been kept."""

from tests.hosting.table import do, map_picture, position, stage


def pared(found, expected):
    """`found` without the fields that `expected` lacks, since later releases may add some."""
    if isinstance(found, dict) and isinstance(expected, dict):
        # The wording of a refusal is not public; that there is one is.
        reasons = (name for name in expected if name.startswith("cannot_") and found.get(name))
        found = found | {name: expected[name] for name in reasons if expected[name]}
        return {name: pared(found[name], expected[name]) for name in expected if name in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return [pared(*pair) for pair in zip(found, expected, strict=True)]
    return found


def check_campaign(server, campaign):
    """It plays on, so it can be asked only once."""
    for battle in campaign.values():
        for key, state in battle["states"].items():
            assert pared(server.state(key), state) == state
            assert server.fetch(f"/b/{key}/")[0] == 200
        staging = stage(server, battle["keys"]["gm"])
        assert pared(staging, battle["staging"]) == battle["staging"]
        if "next" in battle:
            assert battle["next"] in server.fetch(f"/b/{battle['keys']['gm']}/next/")[1]
        check_history(server, battle["keys"]["gm"], battle)
    player = campaign["troops"]["keys"]["player"]
    assert server.command(player, {"type": "take_back", "troop": "pikes"})[0] == 403


def check_history(server, gm, battle):
    """It replays, undoes to its first moment, redoes to its last, and plays on."""
    expected, now = battle["states"][battle["keys"]["gm"]], position(server, gm)
    assert pared(server.state(gm), expected) == expected
    if expected.get("backdrop"):
        assert map_picture(server, gm).format == "WEBP"
    for art in expected.get("art", ()):
        assert server.fetch_bytes(f"/b/{gm}/art/{art['image']}.webp")[0] == 200
    moments = (f"replay/{version}/" for version in range(expected["version"] + 1))
    for page in ("replay/", "save/report/", *moments):
        assert server.fetch(f"/b/{gm}/{page}")[0] == 200, page

    undone = 0
    while (answer := server.command(gm, {"type": "undo"}))[0] == 200:
        undone += 1
    assert answer[1]["error"]["code"] == "nothing_to_undo"
    assert pared(position(server, gm), battle["first"]) == battle["first"]
    for _ in range(undone):
        do(server, gm, "redo")
    assert position(server, gm) == now

    if any(troop.get("owed") for troop in now["troops"]):
        do(server, gm, "spread_suggested")
    do(server, gm, "end_round")
    after = server.state(gm)
    assert after["round"] > now["round"] or after["winners"]
