"""Hidden units. To show that nothing leaks, two battles differ only in what is hidden."""

import pytest

from battlemap.game import drafts
from rules.core.dice import DryRunDice
from tests.rules.companies.table import FAST, charm, squads
from tests.server.access.test_audience import as_text
from tests.server.cast import move
from tests.server.companies_cast import (
    END_THE_TURN,
    FIELD,
    TWO_SQUADS_FALL,
    companies,
    edit,
    started,
)
from tests.server.markup import Markup
from tests.server.pushes import Pushes

pytestmark = pytest.mark.django_db

AMBUSH = FIELD.replace("A", "a")
GIFTED = {"charms": [charm("Veil", "defense", 1, extended=True)]}
LURKERS = GIFTED | {"id": "zq-lurkers", "name": "Xanthic Lurkers", "squares": [[1, 6], [2, 6]]}
OTHERS = GIFTED | {"id": "others", "name": "Others", "squares": [[7, 1], [8, 1]]}
LURKERS["squads"] = squads(2, initiative=30, health=40)
OTHERS["squads"] = squads(2, initiative=20, health=60)


def secret_steps(hidden):
    """Much that can happen to a unit without bringing it into the open."""
    unit = {"troop": hidden["id"]}
    return [
        move(hidden["id"], *((x + 1, y) for x, y in hidden["squares"])),
        {"type": "charm", **unit, "charm": "Veil", "active": True},
        {"type": "roll_virtue", **unit, "virtue": "valor", "difficulty": 1},
        {"type": "group_work", **unit, "pool": 3, "quality": 1},
        {"type": "set_status", **unit, "status": "disorganized"},
        {"type": "rally", **unit},
        {"type": "damage", **unit, "amount": 1, "reason": hidden["name"]},
        edit(hidden["id"], drill=1),
        {"type": "end_turn"},
        TWO_SQUADS_FALL,
        END_THE_TURN,
        {"type": "undo"},
    ]


def all_that_is_sent(hidden, options):
    game = started(companies(AMBUSH, options=options, archers=hidden))
    pushes, sent = Pushes(game), {"enemy": [], "watcher": [], "table": []}
    for command in secret_steps(hidden):
        game.do(command)
        pushed = pushes.since_last_time()
        for who, texts in sent.items():
            texts += [*pushed[who], pushes.view(who)]
            if who != "table":
                texts.append(str(game.state(who)))
    sent["table"] += as_text(game, [game.get("table/", "watcher")])
    for who in ("enemy", "watcher"):
        pages = [game.get(path, who) for path in ("", "forces/")]
        cards = [game.get("card/", who, troop=troop) for troop in ("mob", "watch", LURKERS["id"])]
        sent[who] += as_text(game, pages + cards)
    return sent


@pytest.mark.parametrize("options", [{}, FAST], ids=["initiative", "fast"])
@pytest.mark.thinned(one_in=2)
def test_what_an_outsider_is_sent_does_not_depend_on_what_is_hidden(monkeypatch, options):
    monkeypatch.setattr(drafts, "DICE", DryRunDice())
    sent, otherwise = (all_that_is_sent(hidden, options) for hidden in (LURKERS, OTHERS))
    for who, texts in sent.items():
        assert not [text for text in texts if "lurkers" in text.lower()], who
        assert texts == otherwise[who], who


@pytest.mark.parametrize("who", ["gm", "player", "enemy", "watcher"])
def test_a_hidden_unit_is_on_the_strip_and_up_only_for_its_own_side_and_the_gm(who):
    game = started(companies(AMBUSH, archers=LURKERS))
    is_known = who in ("gm", "player")
    seen = ["hero", "knight", "watch", "reavers", "legion", "mob"]
    assert Markup(game.get(by=who).text).values("data-select") == [LURKERS["id"]] * is_known + seen
    assert game.state(who)["active"] == (LURKERS["id"] if is_known else None)


def test_a_hidden_unit_answers_an_attack_exactly_as_one_that_does_not_exist():
    def answer(file):
        game = started(file)
        attack = {"type": "attack", "troop": "mob", "targets": {LURKERS["id"]: 1}}
        return as_text(game, [game.preview(attack, "enemy"), game.send(attack, "enemy")])

    found = answer(companies(AMBUSH, options=FAST, archers=LURKERS))
    assert found == answer(companies(FIELD.replace("A", "."), options=FAST))
    assert all(text.startswith("400") for text in found)
