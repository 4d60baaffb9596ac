import pytest

from battlemap.models import Battle
from battlemap.render.card_dependencies import outdated_cards
from battlemap.storage import store
from tests.server.cast import Game, slingers_to

HERALD = {"type": "add_figure", "name": "Herald", "square": [0, 0]}
KINDS = ("troop", "figure", "nothing")


@pytest.mark.parametrize(
    ("command", "outdated"),
    [
        (slingers_to(1), ["troop"]),
        ({"type": "paint", "terrain": "forest", "squares": [[x, 2] for x in range(8)]}, ["troop"]),
        (HERALD, ["figure"]),
        ({"type": "rename", "name": "Another name"}, []),
    ],
)
def test_a_card_that_is_not_outdated_has_the_same_html(game, command, outdated):
    def look():
        battle = store.current(Battle.objects.get().id).battle
        queries = {"troop": {"troop": "slingers"}, "figure": {"figure": list(battle.figures)}}
        return battle, {kind: game.get("card/", **queries.get(kind, {})).text for kind in KINDS}

    old, old_cards = look()
    game.do(command)
    new, new_cards = look()
    assert outdated_cards(old, new)["cards"] == outdated
    assert {kind for kind in KINDS if old_cards[kind] != new_cards[kind]} <= set(outdated)


def test_a_player_is_told_to_drag_a_troop_only_once_they_may(db):
    game = Game(setup=True)
    assert "Drag a troop" not in game.get("card/", "player").text
    old = store.current(game.id).battle
    game.do({"type": "configure", "options": {"players_place": True}})
    assert "nothing" in outdated_cards(old, store.current(game.id).battle)["cards"]
    assert "Drag a troop" in game.get("card/", "player").text
