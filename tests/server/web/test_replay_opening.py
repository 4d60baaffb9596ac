"""The moment at which the replay opens."""

import pytest

from tests.server.cast import slingers_to


@pytest.mark.parametrize(
    ("who", "query", "version", "autoplay"),
    [
        ("gm", "", 1, False),
        ("player", "", 1, False),
        ("player", "?since=2", 2, True),
        ("player", "?since=0", 1, True),
        ("player", "?since=99", 3, True),
    ],
)
def test_it_opens_at_start_or_where_a_player_left_off(game, client, who, query, version, autoplay):
    game.do(slingers_to(1), "player")
    game.do({"type": "undo"})
    page = client.get(game.address(f"replay/{query}", who)).context
    assert (page["versions"][page["place"]], page["autoplay"]) == (version, autoplay)


@pytest.mark.parametrize("since", ["", "-1", "soon", "9" * 5000], ids=lambda text: text[:5])
def test_since_must_be_a_version(game, since):
    answer = game.get(f"replay/?since={since}", "player")
    assert answer.status_code == 400
    assert "must be a version number" in answer.text
