"""The after-action report."""

import pytest
from markdown_it import MarkdownIt

from tests.server import companies_cast as companies
from tests.server.cast import FIGHT, RAIDERS_LOSE_BY_9, Game, ford
from tests.server.markup import Markup

OWN_TAGS = {"h1", "h2", "h3", "p", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"}


def report(game, who="gm", **query):
    return game.get("save/report/", who, **query).text


def hurt(troop, reason, amount=1):
    return {"type": "damage", "troop": troop, "amount": amount, "reason": reason}


def test_it_tells_the_rounds_rolls_casualties_and_winner(game):
    fight, *_ = game.do(FIGHT | {"dice": RAIDERS_LOSE_BY_9})["events"]
    game.do({"type": "spread_suggested"})
    game.do({"type": "end_round"})
    for troop in game.state()["troops"]:
        if troop["side"] == "red" and not troop["destroyed"]:
            game.do(hurt(troop["id"], "A landslide", 99))
    text = report(game)
    parts = ["**Victory for", "2 of 2 lost", "## Round 1", fight["account"], "## Round 2"]
    assert sorted(parts, key=text.index) == parts


def test_a_companies_battle_is_told_too(db):
    game = companies.started()
    game.do(companies.TWO_SQUADS_FALL)
    assert "Watch attacked Reavers" in report(game)


def test_a_battle_that_has_not_begun_is_undecided(db):
    assert "Undecided" in report(Game(setup=True))


def test_steps_that_were_undone_or_rewound_are_left_out_until_they_are_back(game):
    def told():
        return [name for name in ("Hail", "Frost") if name in report(game)]

    game.do(hurt("elves", "Hail"))
    game.do(hurt("slingers", "Frost"))
    for command, expected in [
        ({"type": "undo"}, ["Hail"]),
        ({"type": "redo"}, ["Hail", "Frost"]),
        ({"type": "rewind", "version": 1}, []),
        ({"type": "undo"}, ["Hail", "Frost"]),
        ({"type": "redo"}, []),
        ({"type": "rewind", "version": 4}, ["Hail"]),
    ]:
        game.do(command)
        assert told() == expected, command


@pytest.mark.parametrize(
    "name",
    ["**a** _b_ `c` ~~d~~", "![a](b) <i>&amp;", "a | b \\", "# a #", "1. a", "- a", "---", "> a"],
)
def test_names_stay_text_when_it_is_rendered(db, name):
    file = ford(name=name)
    file["sides"][0]["name"] = name
    next(troop for troop in file["troops"] if troop["id"] == "pikes")["name"] = name
    game = Game(file)
    game.do(FIGHT | {"dice": RAIDERS_LOSE_BY_9})
    page = Markup(MarkdownIt().enable(["table", "strikethrough"]).render(report(game)))
    tags = [tag for tag, _ in page.elements]
    assert (set(tags) - OWN_TAGS, tags.count("ul")) == (set(), 1)
    assert page.text.splitlines().count(name) == 2, "The title, and its row in the casualties"


def test_a_hidden_troop_is_told_of_only_to_its_team_and_to_a_gm_who_asks(game):
    game.do(hurt("guards", "Ague"))
    game.do({"type": "edit_troop", "troop": "pikes", "changes": {"note": "Cowards"}})
    for text in (report(game), report(game, "watcher"), report(game, "enemy", secrets="")):
        assert not [word for word in ("Guards", "Ague", "Cowards") if word in text]
    for text in (report(game, "ally"), report(game, secrets="")):
        assert "Ague" in text


def test_it_lists_the_house_rules_if_there_are_any(game):
    assert "House rules" not in report(game)
    rule = {"name": "*Wet* bows", "when": ["shooting"], "bonus": -1}
    game.do({"type": "configure", "house_rules": [rule]})
    assert "## House rules\n\n- \\*Wet\\* bows: Troops when shooting get -1." in report(game)


def test_it_lists_the_characters_that_the_reader_knows_of(db):
    figure = {"square": [0, 0], "side": "blue", "bonus": 2}
    deeds = [{"name": "Smite", "kind": "harm", "amount": "d6"}]
    figures = [
        figure | {"id": "ansa", "name": "*Ansa*", "deeds": deeds},
        figure | {"id": "spy", "name": "Spy", "hidden": True},
        {"id": "well", "name": "Well", "square": [1, 0]},
    ]
    text = report(Game(ford(figures=figures)), "enemy")
    assert "## Characters\n\n- \\*Ansa\\* (Harrow), bonus +2, deeds: Smite\n" in text
    assert not [word for word in ("Spy", "Well") if word in text]


def test_quiet_rounds_after_the_victory_are_left_out(db):
    game = Game(ford())
    for troop in game.state()["troops"]:
        if troop["side"] == "red":
            game.do(hurt(troop["id"], "A landslide", 99))
    at_the_victory = report(game)
    for _ in range(3):
        game.do({"type": "end_round"})
    assert report(game) == at_the_victory
