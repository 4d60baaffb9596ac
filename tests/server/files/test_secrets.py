"""Notes and hidden troops stay out of everything that preparing adds."""

import pytest

from tests.server.cast import AT_THE_TABLE, CAST, Game, ford
from tests.server.files.fixtures import opened, plain, send_map, send_roster
from tests.server.pushes import SCREENS, Pushes

ROSTER = b"""Name,Attack,Size,Talent,Discipline,Morale,Hidden,Note
Levy,melee,2,3,12,3,,Turncoats
Lurkers,melee,2,3,12,3,yes,
"""


def all_told(game, act):
    """By screen, everything sent while something is done and on every page afterwards."""
    pushes = Pushes(game)
    act()
    told = {who: [*texts, pushes.view(who)] for who, texts in pushes.since_last_time().items()}
    for who in AT_THE_TABLE:
        pages = ["", "forces/", "save/", "save/roster/", "armies/", "map/", "view-as/"]
        answers = [game.get(page, who) for page in pages] + [game.get("log/", who, before=99)]
        for troop in game.state(who)["troops"]:
            answers += [game.get(page, who, troop=troop["id"]) for page in ("card/", "sheet/")]
        told[who] += [str(game.state(who)), *(answer.text for answer in answers)]
    told["table"].append(game.get("table/", "watcher").text)
    return {who: str(texts).casefold() for who, texts in told.items()}


def who_hears(word, told):
    return {who for who in SCREENS if word in told[who]}


def test_a_note_reaches_no_one_but_the_gm(game):
    def write():
        assert send_roster(game, ROSTER).status_code == 200
        game.do(
            {"type": "edit_troop", "troop": "pikes", "changes": {"note": "Cowards", "talent": 2}}
        )
        game.do({"type": "duplicate_troop", "troop": "pikes"})
        for kind in ("undo", "undo", "redo"):
            game.do({"type": kind})

    told = all_told(game, write)
    assert who_hears("turncoats", told) == who_hears("cowards", told) == {"gm"}


def test_a_troop_listed_as_hidden_is_neither_named_nor_counted_to_others(game):
    told = all_told(game, lambda: send_roster(game, ROSTER))
    assert who_hears("lurkers", told) == {"gm", "player", "ally"}
    assert who_hears("given 1 troop", told) == set(SCREENS)
    assert who_hears("given 2", told) == set()


@pytest.mark.parametrize("who", AT_THE_TABLE)
@pytest.mark.thinned(one_in=3)
def test_a_hidden_troop_is_only_in_the_pictures_of_those_who_know_of_it(game, who):
    without = Game(ford(troops=[t for t in ford()["troops"] if not t["hidden"]]))
    pictures = [each.get("save/picture/", who).content for each in (game, without)]
    assert (pictures[0] == pictures[1]) == (who in ("enemy", "watcher"))


def test_anyone_at_the_table_gets_the_picture_and_only_the_gm_the_whole_battle(game):
    for path, allowed in (("save/picture/", AT_THE_TABLE), ("save/battle/", ("gm",))):
        assert tuple(who for who in CAST if game.get(path, who).status_code == 200) == allowed


@pytest.mark.full_size_pictures
def test_the_downloaded_picture_has_the_map_under_it(game):
    send_map(game, plain((0, 0, 128)))
    picture = opened(game.get("save/picture/", "watcher").content)
    assert picture.size == (1400, 800)
    assert picture.getpixel((1250, 150)) == pytest.approx((0, 0, 128), abs=4)
