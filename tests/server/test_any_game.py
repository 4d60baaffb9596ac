"""Any game through the server: its army lists, and the pages that its troops appear on."""

import pytest

from tests.rules.free.table import free_file
from tests.server.cast import FORD, Game, call, reason, refusal
from tests.server.markup import Markup

LIST = """Name,Size,HP,AC,Attack,Attack,Speed,Rolls,Notes
Orcs,6,30,13,+5,1d12+3,4,Morale d20 + 2; Volley: 8d10>=7,Cowards
Ogre,1,59,,+6,,,,
"""
ORC_STATS = [("AC", "13"), ("Attack", "+5"), ("Attack", "1d12+3")]


def upload(game, text):
    return call("/api/battle/roster?side=red", game.keys["gm"], text.encode())


def named(game, name):
    return next(troop for troop in game.state()["troops"] if troop["name"] == name)


def stats(troop):
    return [(stat["name"], stat["value"]) for stat in troop["stats"]]


@pytest.fixture
def game(db):
    return Game(free_file(FORD), setup=True)


@pytest.mark.parametrize(
    "text",
    [
        LIST,
        "My horde\n\n" + LIST.replace("Name,Size,HP", "NAME,size,Health"),
        LIST.replace(",", "\t"),
        LIST + "Total,7,89\n",
    ],
)
def test_other_columns_become_stats(game, text):
    assert upload(game, text).json()["ignored_columns"] == []
    *_, orcs, ogre = game.state()["troops"]
    assert (orcs["health"], orcs["speed"], orcs["note"], len(orcs["squares"])) == (
        30,
        4,
        "Cowards",
        6,
    )
    assert (stats(orcs), stats(ogre), ogre["speed"]) == (ORC_STATS, [("Attack", "+6")], None)
    assert [roll["formula"] for roll in orcs["rolls"]] == ["d20 + 2", "8d10>=7"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name,Size,AC\nOrcs,6,13", "No column is headed “Health”"),
        ("Name,Size,Health\nOrcs,6,0", "Give Orcs some health"),
        ("Name,Size,Health,Rolls\nOrcs,6,9,Axe 200d6", "200 dice"),
        ("Name,Size,Health" + ",S" * 13 + "\nOrcs,6,9" + ",1" * 13, "13 columns would be stats"),
    ],
)
def test_a_list_that_cannot_be_used_is_refused_with_the_cause(game, text, words):
    response = upload(game, text)
    assert refusal(response) == (400, "bad_roster")
    assert words in reason(response)


def test_a_downloaded_roster_and_the_template_read_back_whole(game):
    upload(game, LIST)
    orcs = named(game, "Orcs")
    more = [*orcs["stats"], {"name": "Speed", "value": "=fast"}]
    game.do({"type": "edit_troop", "troop": orcs["id"], "changes": {"stats": more}})
    game.do({"type": "damage", "troop": orcs["id"], "amount": 4})
    other = Game(free_file(FORD), setup=True)
    for path in ("save/roster/", "save/template/"):
        assert upload(other, game.get(path).getvalue().decode()).status_code == 200
    copy = named(other, "Orcs")
    assert (copy["health"], copy["maximum"], copy["rolls"]) == (26, 30, orcs["rolls"])
    assert stats(copy) == [*ORC_STATS, ("Speed", "=fast")]
    assert stats(named(other, "Spearmen")) == [("Armour", "14"), ("Morale", "Steady")]


def test_the_card_offers_health_and_rolls_to_its_own_side_and_no_commander_to_anyone(game):
    sheet = {
        "stats": [{"name": "<b>", "value": "2d6 fire"}],
        "rolls": [{"name": "Morale", "formula": "d20+3"}],
    }
    game.do({"type": "edit_troop", "troop": "pikes", "changes": sheet})
    game.do({"type": "start"})
    cards = {who: game.get("card/", who, troop="pikes").text for who in ("gm", "player", "enemy")}
    for who, card in cards.items():
        text = Markup(card).text
        assert [text.count(words) for words in ("<b>", "2d6 fire", "d20+3")] == [1, 1, 1]
        assert "Touching: 3 squares against 3 squares" in text
        assert ("Heal" in text.replace("Health", "")) == (who != "enemy")
        assert ("formula" in card) == (who != "enemy")
        assert "Standing order" not in text
    for path in ("", "settings/", "forces/", "replay/", "new/troop/", "save/report/"):
        page = game.get(path)
        assert page.status_code == 200, path
        assert not any(words in page.text for words in ("Play this side", ">Forecast<", "Odds for"))


def test_under_real_dice_a_players_damage_waits_for_its_faces_and_is_undone_whole(game):
    game.do({"type": "start"})
    game.stage(real_dice=True)
    health = game.troop("pikes")["health"]
    waiting = game.send({"type": "damage", "troop": "pikes", "amount": "2d6"}, "player").json()
    assert "Pikes: damage" in Markup(game.get("dice/requests/").text).text
    number = waiting["waiting"]["request"]
    game.do({"type": "answer_request", "request": number, "dice": {"roll": [3, 4]}})
    assert game.troop("pikes")["health"] == health - 7
    game.do({"type": "undo"})
    assert game.troop("pikes")["health"] == health
    assert "damage taken" not in game.get("save/report/").text


@pytest.mark.parametrize(
    ("kind", "amount", "is_undone"),
    [
        ("damage", 5, True),
        ("damage", "50", True),
        ("heal", 3, True),
        ("damage", "2d6", False),
        ("heal", "d4", False),
    ],
)
def test_a_player_can_undo_a_typed_amount_but_not_dice(game, kind, amount, is_undone):
    undo = {"type": "undo"}
    game.do({"type": "start"})
    game.do({"type": "damage", "troop": "pikes", "amount": 4})
    assert refusal(game.send(undo, "player")) == (403, "not_yours")
    before = game.position()
    game.do({"type": kind, "troop": "pikes", "amount": amount}, "player")
    assert refusal(game.send(undo, "enemy")) == (403, "not_yours")
    assert game.send(undo, "player").status_code == (200 if is_undone else 403)
    assert (game.position() == before) == is_undone


def test_the_edit_form_says_how_a_stat_gets_a_button(game):
    assert "d20+5" in game.get("card/", troop="pikes").text
    for value, buttons in (("+5", 0), ("d20+5", 1)):
        changes = {"stats": [{"name": "To hit", "value": value}]}
        game.do({"type": "edit_troop", "troop": "pikes", "changes": changes})
        assert len(game.troop("pikes")["offered_rolls"]) == buttons
