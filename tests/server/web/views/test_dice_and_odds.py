"""What the dice dialog asks for, and the odds of a share of attacks."""

from random import Random

import pytest

from battlemap.game import drafts
from rules import RandomDice
from tests.rules.companies.table import FAST, squads
from tests.server.cast import refusal
from tests.server.companies_cast import ATTACK, END_THE_TURN, companies, started
from tests.server.markup import Markup

pytestmark = pytest.mark.django_db


def test_the_dialog_asks_for_the_valor_check_that_a_players_attack_leads_to(monkeypatch):
    difficulties = set()
    for seed in range(6):
        monkeypatch.setattr(drafts, "DICE", RandomDice(Random(seed)))
        game = started(companies(options=FAST, reavers={"squads": squads(5, health=140)}))
        game.do(ATTACK, "player")
        dialog, rolls = game.ask("dice/", END_THE_TURN), game.preview(END_THE_TURN).json()
        typed = {roll["troop"]: [7] * roll["dice"] for roll in rolls.get("rolls", ())}

        events = game.do(END_THE_TURN | {"dice": typed})["events"]

        made = [event["difficulty"] for event in events if event["type"] == "valor"]
        assert (dialog.status_code, len(typed)) == ((200, 1) if made else (204, 0))
        for difficulty in made:
            assert f"Reavers: 4d10, Valor at difficulty {difficulty}" in Markup(dialog.text).text
        difficulties.add(tuple(made))
    assert len(difficulties) > 2


@pytest.mark.parametrize("who", ["player", "watcher"])
@pytest.mark.parametrize("command", [END_THE_TURN, {"type": "batch", "commands": [END_THE_TURN]}])
def test_only_the_gm_can_preview_what_declared_attacks_lead_to(who, command):
    game = started(companies(options=FAST))
    game.do(ATTACK, "player")
    assert refusal(game.preview(command, who)) == (403, "gm_only")


def share(game, attacks, who="gm"):
    return game.get(f"odds/{attacks}/", who, troop="watch", target="reavers").text.strip()


def test_the_odds_of_a_share_are_those_of_that_attack():
    game = started()
    for attacks in (1, 2, 3):
        odds = game.preview(ATTACK | {"targets": {"reavers": attacks}}).json()["odds"]
        mean = sum(int(damage) * chance for damage, chance in odds["damage"].items())
        assert f"With {attacks} on them" in share(game, attacks)
        assert f"deal {mean:.1f} on average" in share(game, attacks)
    assert share(game, 0) == share(game, 4) == ""


def test_the_odds_of_a_share_are_kept_from_players_who_may_not_see_odds():
    game = started(companies(options={"players_see_odds": False}))
    assert share(game, 2)
    assert share(game, 2, "player") == ""
