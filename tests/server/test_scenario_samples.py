import pytest

from battlemap.render.fog_words import sight_choices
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


def test_the_ambush_is_at_night_and_its_troops_see_as_far_as_its_briefings_say():
    battle = samples()["ambush"].battle
    assert battle.options.sight == sight_choices(battle)["Night"]
    troops = (battle.troops[id_] for id_ in ("spears", "foresters", "wolves"))
    assert [battle.rules.sight_of(battle, troop) for troop in troops] == [4, 6, 8]
