"""The odds, against the rules themselves."""

import pytest

from rules import Malformed, odds_of, parse_command
from tests.rules.odds.oracles import claimed, enumerated, gap, played
from tests.rules.odds.trials import EVEN, SMALL, melee, skirmish
from tests.rules.table import refused


@pytest.mark.parametrize("name", SMALL)
@pytest.mark.thinned(one_in=5)
def test_the_odds_are_those_of_trying_every_roll(name):
    trial = SMALL[name]()
    assert gap(claimed(trial), enumerated(trial)) < 1e-12


def test_a_wide_melee_falls_out_as_its_odds_say():
    trial = melee("P R\n" * 12, pikes=EVEN)
    assert gap(claimed(trial), played(trial, 600)) < 0.06


def test_an_attack_on_nobody_is_refused_as_it_would_be_in_play():
    battle = skirmish().battle
    attack = {"type": "attack", "troop": "watch", "targets": {"reavers": 0}}
    with refused("invalid", kind=Malformed):
        odds_of(battle, parse_command(battle, attack))


def test_a_command_without_dice_has_no_odds():
    battle = melee().battle
    assert odds_of(battle, parse_command(battle, {"type": "end_turn"})) is None


def test_a_turns_end_lists_only_those_who_must_roll():
    table = skirmish(reavers={"fearless": True})
    table.hurt("reavers", 3)
    assert odds_of(table.battle, parse_command(table.battle, {"type": "end_round"})) == {
        "valor": {}
    }
