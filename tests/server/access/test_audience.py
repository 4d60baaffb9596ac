"""Hidden troops. To show that nothing leaks, two battles differ only in what is hidden."""

import re

import pytest

from tests.server.cast import FIGHT, FORD, RAIDERS_LOSE_BY_9, Game, ford, move
from tests.server.pushes import Pushes

pytestmark = pytest.mark.django_db

LURKERS = {"id": "zq-lurkers", "name": "Xanthic Lurkers", "squares": [[10, 6], [11, 6]]}
OTHERS = {"id": "others", "name": "Others", "squares": [[12, 0], [13, 0]], "talent": 1}
UNDO, REDO = {"type": "undo"}, {"type": "redo"}


def probes(troop_id):
    """Commands that name the troop, and moves onto, past and beside the Lurkers."""
    return [
        move(troop_id, (9, 6), (10, 6)),
        {"type": "take_back", "troop": troop_id},
        {"type": "spread", "troop": troop_id, "morale": 1},
        {"type": "shoot", "troop": "archers", "target": troop_id},
        {"type": "fight", "troop": "raiders", "target": troop_id},
        {"type": "fight", "troop": troop_id, "target": "raiders"},
        {"type": "remove_troop", "troop": troop_id},
        {"type": "end_turn", "who": troop_id},
        {"type": "batch", "commands": [move("archers", (10, 6), (11, 6)), move(troop_id, (0, 0))]},
    ]


def secret_steps(hidden):
    """All that can happen to a troop without bringing it into the open."""
    troop, squares = hidden["id"], hidden["squares"]
    return [
        ("player", move(troop, *((x, y + 1) for x, y in squares))),
        ("player", UNDO),
        ("player", REDO),
        ("gm", {"type": "take_back", "troop": troop}),
        ("gm", {"type": "damage", "troop": troop, "amount": 2, "reason": hidden["name"]}),
        ("player", {"type": "spread", "troop": troop, "discipline": 2}),
        ("gm", {"type": "edit_troop", "troop": troop, "changes": {"morale": 9}}),
        ("gm", {"type": "duplicate_troop", "troop": troop}),
        ("gm", UNDO),
        ("gm", {"type": "remove_troop", "troop": troop}),
        ("gm", UNDO),
        (
            "gm",
            {
                "type": "batch",
                "commands": [move(troop, *squares), FIGHT | {"dice": RAIDERS_LOSE_BY_9}],
            },
        ),
        ("player", {"type": "end_turn"}),
    ]


def answers_to_looking(game, who):
    onto = {"troop": "archers", "squares": LURKERS["squares"]}
    return [
        *(game.get(path, who) for path in ("", "forces/", "card/")),
        game.get("log/", who, before=999),
        game.get("card/", who, troop="archers"),
        game.get("table/", "watcher"),
        game.plan(onto, by=who),
        game.plan({"troop": "archers", "preset": "column"}, by=who),
        game.plan({"troop": "archers", "line": LURKERS["squares"]}, by=who),
        game.preview({"type": "move", **onto}, who),
        game.preview(move("archers", (10, 5), (11, 5)), who),
        game.preview(UNDO, who),
        game.send(UNDO, who),
    ]


def answers_to_naming(game, who, troop_id):
    return [
        game.get("card/", who, troop=troop_id),
        game.get("card/", who, troop=[troop_id, "archers"]),
        game.plan({"troop": troop_id, "preset": "line"}, by=who),
        *(game.preview(command, who) for command in probes(troop_id)),
        *(game.send(command, who) for command in probes(troop_id)),
    ]


def as_text(game, responses):
    """Without the id, keys and CSRF tokens, in which any two battles differ."""
    secrets = "|".join([r"\b[A-Za-z0-9]{64}\b", game.id.hex, *game.keys.values()])
    return [f"{r.status_code} {re.sub(secrets, '', r.text)}" for r in responses]


def all_that_is_sent(hidden, who):
    game = Game(ford(guards=hidden))
    pushes, sent = Pushes(game), []
    for actor, command in secret_steps(hidden):
        game.do(command, actor)
        sent += [*pushes.since_last_time()[who], pushes.view(who)]
        if who != "table":
            sent.append(str(game.state(who)))
    return sent if who == "table" else sent + as_text(game, answers_to_looking(game, who))


@pytest.mark.parametrize("who", ["enemy", "watcher", "table"])
@pytest.mark.thinned(one_in=3)
def test_what_an_outsider_is_sent_does_not_depend_on_what_is_hidden(who):
    sent = all_that_is_sent(LURKERS, who)
    assert not [text for text in sent if "lurkers" in text.lower()]
    assert sent == all_that_is_sent(OTHERS, who)


@pytest.mark.parametrize("who", ["gm", "player", "ally"])
def test_its_own_team_and_the_gm_see_a_hidden_troop(who):
    game = Game(ford(guards=LURKERS))
    pushes = Pushes(game)
    game.do(move(LURKERS["id"], (10, 7), (11, 7)), "player")
    assert game.troop(LURKERS["id"], who)["squares"] == [[10, 7], [11, 7]]
    pages = [game.get(by=who), game.get("forces/", who), game.get("log/", who, before=9)]
    for text in [page.text for page in pages] + pushes.since_last_time()[who]:
        assert LURKERS["name"] in text


@pytest.mark.parametrize("who", ["enemy", "watcher"])
def test_a_hidden_troop_answers_exactly_as_one_that_does_not_exist(who):
    def answers(file):
        game = Game(file)
        game.do({"type": "end_turn"})
        named = answers_to_naming(game, who, LURKERS["id"])
        return as_text(game, named + answers_to_looking(game, who))

    assert answers(ford(guards=LURKERS)) == answers(ford(FORD.replace("g", ".")))


def test_what_a_troop_did_in_hiding_stays_out_of_the_log_once_it_is_found(game):
    game.do(move("guards", (9, 6), (10, 6)), "player")
    game.do({"type": "edit_troop", "troop": "guards", "changes": {"hidden": False}})
    assert game.troop("guards", "enemy")
    assert " moved" in game.get("log/", "ally", before=9).text
    assert " moved" not in game.get("log/", "enemy", before=9).text


def test_a_side_whose_last_troop_is_hidden_has_not_lost():
    game = Game(ford("R R . . . g g"))
    assert game.state("enemy")["winners"] == []
    assert "Victory" not in game.get(by="enemy").text
