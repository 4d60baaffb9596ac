"""A rule set with no fights, odds or commander needs only a few methods."""

from msgspec.structs import replace

from rules import Commander, read_battle, suggest
from rules.catalogue import RULE_SETS
from rules.common.side_turns import end_side_turn
from rules.core.options import GridOptions
from rules.core.ruleset import RuleSet, TroopSummary, TurnStatus
from rules.core.unit import Unit
from tests.server.cast import Game, move


class Block(Unit, frozen=True, kw_only=True):
    public_fields = (*Unit.public_fields, "health")
    health: int


class Blocks(RuleSet[Block, GridOptions]):
    id, title, summary = "blocks", "Blocks", "Nothing but movement."
    sheet, troop_type, options_type = ("health",), Block, GridOptions
    end_turn = staticmethod(end_side_turn)

    def harm(self, scene, troop, amount):
        scene.put(replace(troop, health=troop.health - amount))

    def heal(self, scene, troop, amount):
        self.harm(scene, troop, -amount)
        return amount

    def speed(self, battle, troop):
        return 3

    def summarize(self, battle, troop):
        return TroopSummary(str(troop.health), 1, ranged=False)

    def turn_status(self, battle, actor):
        return TurnStatus("Anyone may move")


FILE = {"format": 1, "name": "Blocks", "rules": "blocks", "width": 10, "height": 10} | {
    "sides": [{"id": side, "name": side} for side in ("blue", "red")],
    "troops": [
        {"id": side, "name": side, "side": side, "health": 5, "squares": [[x, 0]]}
        for side, x in (("blue", 0), ("red", 4))
    ],
}


def test_it_plays_a_round_and_has_no_commander(db, monkeypatch):
    monkeypatch.setitem(RULE_SETS, "blocks", Blocks())
    game = Game(FILE)
    game.do(move("blue", (3, 0)), by="player")
    game.do({"type": "end_round"})
    assert (game.state()["round"], game.troop("blue")["squares"]) == (2, [[3, 0]])
    assert game.get(by="watcher").status_code == 200
    assert game.send({"type": "delegate", "side": "red"}).status_code >= 400
    assert suggest(read_battle(FILE), "red") is None
    assert Commander("red").next_order(read_battle(FILE)) is None


def test_house_rules_alter_its_sight(db, monkeypatch):
    monkeypatch.setitem(RULE_SETS, "blocks", Blocks())
    scouts = {"name": "Scouts", "side": "blue", "sight": 2}
    game = Game(FILE | {"options": {"fog": True, "sight": 2}, "house_rules": [scouts]})
    assert game.troop("red", by="player")
    assert not game.troop("blue", by="enemy")
