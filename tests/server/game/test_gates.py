"""Gates on the server: undo, exports, and what each role is shown."""

import io

from battlemap.files.archive import import_battle
from battlemap.storage import store
from tests.server.cast import Game, ford, refusal

EDGE = [[1, 3], [2, 3]]
BATTER = {"type": "batter", "troop": "slingers", "between": EDGE}


def gated():
    return Game(ford(doors=[{"between": EDGE, "health": 7, "side": "red"}]))


def test_the_gm_undoes_a_battering_and_an_export_keeps_it(db):
    game = gated()
    before = game.position()
    game.do(BATTER | {"dice": {"slingers": [9]}})
    assert game.state("watcher")["doors"] == [
        {"between": EDGE, "open": True, "group": None, "health": 0, "side": "red"}
    ]
    assert "The gate took 9" in game.get(by="enemy").text
    imported = import_battle(io.BytesIO(game.get("save/battle/").getvalue()))
    assert store.current(imported).battle.field == store.current(game.id).battle.field
    game.do({"type": "undo"})
    assert game.position() == before


def test_a_player_undoes_opening_a_gate_but_not_a_roll(db):
    game = gated()
    game.do({"type": "door", "between": EDGE, "open": True}, "enemy")
    game.do({"type": "undo"}, "enemy")
    game.do(BATTER, "player")
    assert game.send({"type": "undo"}, "player").status_code in (403, 409)


def test_only_the_gm_and_its_side_are_offered_the_gate(db):
    game = gated()
    pages = {who: game.get(by=who).text for who in ("gm", "player", "enemy", "watcher")}
    assert all("7 health" in page for page in pages.values())
    assert [who for who, page in pages.items() if "Open the gate" in page] == ["gm", "enemy"]


def test_whoever_could_end_the_turn_is_reminded_of_an_unused_batter(db):
    game, everybody = gated(), ("gm", "player", "enemy", "watcher")
    reminded = [who for who in everybody if "can still batter" in game.get(by=who).text]
    assert reminded == ["gm", "player"]
    game.do(BATTER | {"dice": {"slingers": [1]}})
    assert "can still batter" not in game.get().text


def test_the_gm_is_not_reminded_in_another_sides_turn_but_is_as_the_round_ends(db):
    game = gated()
    game.do({"type": "end_turn"})
    assert "can still batter" not in game.get().text
    for _ in game.state()["sides"][1:]:
        game.do({"type": "end_turn"})
    assert "can still batter" in game.get().text


def test_a_side_cannot_be_removed_while_it_has_a_gate(db):
    game = gated()
    sides = game.state()["sides"]
    game.do({"type": "configure", "sides": [*sides, {"id": "town", "name": "Town"}]})
    game.do({"type": "door", "between": EDGE, "side": "town"})
    assert refusal(game.send({"type": "configure", "sides": sides}))[1] == "side_in_use"
