"""House rules and tags, as the dialog, the card and army lists handle them."""

import re

import pytest

from battlemap.render.house_rules import WHEN
from rules.common.house_rule_definition import CONDITIONS
from tests.server.cast import Game, ford, reason
from tests.server.companies_cast import companies
from tests.server.markup import Markup

pytestmark = pytest.mark.django_db

SPEARS = {"name": "Spears", "tags": ["spears"], "against": ["cavalry"], "when": ["melee"]} | {
    "bonus": 2
}
ZEAL = {"name": "Zeal", "side": "blue", "bonus": 1}


def with_rules(*rules, **changes):
    return Game(ford(house_rules=list(rules), **changes))


def text_of(response):
    assert response.status_code == 200, response.text
    return " ".join(Markup(response.text).text.split())


def rule_ids(game):
    return re.findall(r"\?rule=(\w+)", game.get("house-rules/").text)


def names(game):
    return [rule["name"] for rule in game.state()["house_rules"]]


def test_every_condition_has_words():
    assert set(WHEN) == set(CONDITIONS)


def test_players_read_the_rules_as_sentences_and_are_shown_no_troops():
    game = with_rules(SPEARS, {"name": "<i>Mud", "terrain": ["rough", "open"], "speed": -1})
    words = text_of(game.get("house-rules/", by="enemy"))
    assert "Troops tagged spears, in melee against cavalry, get +2." in words
    assert "<i>MudTroops on rough ground or on open ground get -1 speed." in words
    assert "Guards" not in words
    assert "Edit" not in words


@pytest.mark.parametrize(("bonus", "flank"), [("each_die", 2), ("once", 6)])
def test_a_ready_made_rule_suits_the_options_and_is_added_once(bonus, flank):
    game = Game(ford(options={"bonus": bonus}))
    for _ in range(2):
        game.submit("house-rules/add/", name="Flank")
    assert [rule["bonus"] for rule in game.state()["house_rules"]] == [flank]


@pytest.mark.parametrize("file", [ford, companies])
def test_all_eight_ready_made_rules_are_accepted(file):
    game = Game(file(), setup=True)
    offered = re.findall(r'name="name" value="([^"]+)"', game.get("house-rules/").text)
    for name in offered:
        game.submit("house-rules/add/", name=name)
    assert names(game) == offered
    assert len(offered) == 8


def test_an_edit_finds_its_rule_after_the_list_has_changed():
    game = with_rules(ZEAL, SPEARS)
    zeal, spears = rule_ids(game)
    game.submit("house-rules/remove/", rule=zeal)
    game.submit("house-rules/edit/", rule=spears, name="Pikes", tags="a; b,A", speed=" −2")
    assert game.state()["house_rules"] == [{"name": "Pikes", "tags": ["a", "b"], "speed": -2}]
    assert "changed or removed" in reason(game.submit("house-rules/remove/", rule=zeal))
    assert names(game) == ["Pikes"]


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"bonus": "lots"}, "The bonus must be a whole number"),
        ({"bonus": "1", "tags": " , "}, "Fill in the tag"),
        ({"bonus": "1", "when": ["charging", "unmoved"]}, "both “charging” and “standing still”"),
        ({}, "does nothing"),
    ],
)
def test_a_bad_rule_is_refused_with_its_cause(game, form, words):
    assert words in reason(game.submit("house-rules/edit/", name="Odd", **form))


def test_a_copy_adds_what_fits_and_names_the_rest():
    source = with_rules(SPEARS, ZEAL, {"name": "Elven", "side": "green", "speed": 1})
    sides = [{"id": "blue", "name": "A"}, {"id": "red", "name": "B"}]
    options = {"bonus": "once"}
    game = Game(ford(sides=sides, troops=[], options=options, house_rules=[ZEAL]), setup=True)
    assert "not the GM's link" in reason(
        game.submit("house-rules/copy/", link=source.address(by="player"))
    )
    words = text_of(game.submit("house-rules/copy/", link=source.address()))
    assert names(game) == ["Zeal", "Spears"]
    assert "“Zeal” was left out: its name is taken." in words
    assert "“Elven” was left out: its side or zone is not here." in words
    assert "+1 in that battle is worth about +3 here" in words


@pytest.mark.parametrize("is_host", [True, False])
def test_only_the_host_copies_without_a_link(game, monkeypatch, is_host):
    monkeypatch.setattr("battlemap.access.callers.is_at_the_server", lambda request: is_host)
    source = with_rules(SPEARS)
    assert (str(source.id) in game.get("house-rules/copy/").text) == is_host
    game.submit("house-rules/copy/", source=source.id)
    assert names(game) == ["Spears"] * is_host


def test_several_troops_are_tagged_in_one_step_and_keep_their_other_tags():
    game = with_rules(SPEARS)
    assert "spears · No troop on the field has this tag" in text_of(game.get("house-rules/"))
    game.submit("tags/", troop="pikes", tags="veteran")
    game.submit("tags/", troop=["pikes", "slingers"], tags="Spears")
    assert "spears · 2 troops" in text_of(game.get("house-rules/"))
    game.submit("tags/", troop=["pikes", "slingers"], tags="SPEARS", remove="yes")
    assert [game.troop(id_)["tags"] for id_ in ("pikes", "slingers")] == [["veteran"], []]
    game.do({"type": "undo"})
    assert game.troop("pikes")["tags"] == ["veteran", "Spears"]
    too_many = game.submit("tags/", troop="pikes", tags="a,b,c,d,e,f,g")
    assert reason(too_many) == "Pikes can have at most 8 tags."


def test_a_card_names_rules_even_when_odds_are_kept_from_players():
    flank = {"name": "Hatred", "against": ["cavalry"], "bonus": 3}
    game = with_rules(flank, options={"players_see_odds": False})
    game.submit("tags/", troop="raiders", tags="cavalry")
    assert "Hatred +3" in text_of(game.get("card/", by="player", troop="pikes"))


def test_cards_mention_tags_and_house_rules_only_if_the_battle_has_a_rule(game):
    for each, is_mentioned in ((game, False), (with_rules(ZEAL), True)):
        for troops in (["pikes"], ["pikes", "slingers"]):
            words = text_of(each.get("card/", troop=troops))
            assert ("Tags" in words, "House rules" in words) == (is_mentioned, is_mentioned)


@pytest.mark.parametrize(
    "cells",
    [
        "Name,Attack,Size,Talent,Discipline,Morale,TAGS,Indirect\n"
        'Crew,ranged,4,3,9,3,"Siege; slow,\nsiege",yes',
        "Name,Kind,War,Presence,People,Stock,Tags,Indirect\n"
        "Crew,company,2,2,4,Archers,Siege,yes\n,,,,4,Infantry,slow,",
    ],
)
def test_tags_and_indirect_come_from_a_list_and_go_out_with_the_roster(cells):
    rules = "troops" if "Talent" in cells else "companies"
    for _ in ("the list", "its roster"):
        game = Game(ford(rules=rules, troops=[]), setup=True)
        answer = game.submit("armies/", cells=cells, side="blue", add="")
        assert answer.status_code == 204, answer.text
        [crew] = game.state()["troops"]
        assert (crew["tags"], crew["indirect"]) == (["Siege", "slow"], True)
        cells = game.get("save/roster/").content.decode("utf-8-sig")


@pytest.mark.parametrize(
    "cells",
    [
        "Name,Attack,Size,Talent,Discipline,Morale,Modifiers\nA,melee,4,3,9,3,Rage +2 for 3 rounds",
        "Name,Kind,Stock,Charms\nA,hero,Champion,Rage +2 soak for 3 Turns",
    ],
)
def test_a_timed_effect_stays_timed_in_the_roster(cells):
    game = Game(ford(rules="troops" if "Talent" in cells else "companies", troops=[]), setup=True)
    game.submit("armies/", cells=cells, side="blue", add="")
    assert cells.rpartition(",")[2] in game.get("save/roster/").text


def test_a_companies_card_and_drag_name_what_applies():
    game = Game(companies(house_rules=[ZEAL | {"side": None, "speed": 1}]))
    unit = next(troop for troop in game.state()["troops"] if troop["side"] == "blue")
    assert "Zeal +1 Zeal +1 speed" in text_of(game.get("card/", troop=unit["id"]))
    plan = game.plan({"troop": unit["id"], "squares": unit["squares"]}, freely=True)
    assert "Zeal +1 speed" in plan.json()["tip"]


def test_dragging_archers_names_what_would_apply_against_their_targets():
    game = with_rules({"name": "Bodkins", "against": ["cavalry"], "bonus": 2})
    game.submit("tags/", troop="raiders", tags="cavalry")
    tip = game.plan({"troop": "slingers", "squares": [[1, 3], [2, 3]]}).json()["tip"]
    assert "Bodkins +2 against Raiders" in tip
