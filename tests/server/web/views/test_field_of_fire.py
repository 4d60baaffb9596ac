"""The drawing of the ground that a troop could shoot at."""

from battlemap.render.outline import area_paths
from rules.grid.area import Area

NOTHING = {"inside": "", "border": ""}


def fire(game, troop, by="player", **fields):
    return game.ask("plan/fire/", {"troop": troop, **fields}, by).json()


def test_an_area_is_drawn_by_its_runs():
    assert area_paths(Area.of_rows(5, [0, 0b0110])) == {
        "inside": "M100 100H300v100H100z",
        "border": "M100 100v100M300 100v100M100 100H300M100 200H300",
    }


def test_it_follows_a_legal_move_only(game):
    standing = fire(game, "slingers")
    assert NOTHING != standing != fire(game, "slingers", squares=[[2, 3], [3, 3]])
    assert fire(game, "slingers", squares=[[99, 3], [98, 3]]) == standing


def test_a_hidden_troop_has_none_for_its_enemies(game):
    game.do({"type": "edit_troop", "troop": "slingers", "changes": {"hidden": True}})
    assert fire(game, "slingers", "enemy") == fire(game, "nobody", "enemy") == NOTHING
    assert fire(game, "slingers") != NOTHING
