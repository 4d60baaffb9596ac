import pytest

from battlemap.samples import samples
from rules.common.goals import BRIEFING, GOALS
from rules.common.scenario_warnings import scenario_warnings


@pytest.mark.parametrize("slug", ["relief", "convoy", "siege", "ambush"])
def test_every_side_is_briefed_and_has_a_goal_that_it_can_meet(slug):
    battle = samples()[slug].battle
    assert BRIEFING.of(battle)
    assert all(side.briefing for side in battle.sides)
    assert {goal.side for goal in GOALS.of(battle).values()} == set(battle.sides_by_id)
    assert scenario_warnings(battle) == []


def test_the_sieges_gate_is_the_garrisons_and_can_be_battered():
    [gate] = samples()["siege"].battle.field.gates
    assert gate.side == "green"
    assert gate.health
