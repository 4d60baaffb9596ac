"""Where fog meets flanking, goals, gates, initiative and Fast Rules."""

from rules import Actor, read_battle
from rules.common.goal_wording import goal_title
from rules.common.goals import GOALS, progress
from rules.core.knowledge import WATCHERS, knowledge
from rules.core.witnesses import as_witnessed
from rules.parsing import to_plain
from tests.benchmarks.armies import SMALL, under_fog
from tests.rules.common.test_fog import NIGHT, foggy, seen, told
from tests.rules.companies import table as companies

THREE_TEAMS = """
    P R R E . . . .
    P . . E . . . .
    . . . . . . . .
    . . . . . . . .
    . . . . . . W W
"""
BLUE_GATE = [{"between": [[1, 0], [2, 0]], "side": "blue", "open": False}]


def known(table, side):
    return knowledge(table.battle, side).battle


def status(table, side):
    return table.battle.rules.turn_status(known(table, side), Actor(side)).status


def test_a_third_teams_troop_flanks_only_for_a_team_that_sees_it():
    flank = [{"name": "Flank", "side": "blue", "when": ["flanking"], "bonus": 2}]
    for sight, named in ((2, ()), (3, ("Flank +2",))):
        table = foggy(THREE_TEAMS, options={"sight": sight}, house_rules=flank)
        assert table.fight("pikes", "raiders", by="blue")[0].rolls[0].modifiers == named


def test_nobody_waits_for_a_side_that_was_wiped_out_unseen():
    table = foggy(THREE_TEAMS, options={"sight": 1})
    assert "The Wood" in status(table, "blue")
    table.hurt("elves", 99)
    assert status(table, "blue") == "Harrow and The Horde to act"
    assert "elves" not in seen(table, "blue")


def test_a_goal_names_and_counts_the_troops_that_the_team_has_seen():
    goal = {"id": "rout", "side": "blue", "kind": "destroy", "troops": ["raiders", "wolves"]}
    table = foggy(THREE_TEAMS, options={"sight": 1}, goals=[goal])

    def row():
        blue = known(table, "blue")
        return goal_title(blue, rout := GOALS.of(blue)["rout"]), progress(blue, rout).needed

    assert row() == ("Destroy Raiders and unseen troops", 2)
    table.shift("raiders", 0, 3, override=True)
    assert row() == ("Destroy Raiders and unseen troops", 2)
    table.do("configure", options={"sight": 9})
    events = table.do("configure", options={"sight": 1})
    assert row() == ("Destroy Raiders and Wolves", 2)
    assert "goals" not in events[0].text


def test_each_team_counts_the_rounds_that_it_saw_a_zone_held():
    zones = [{"id": "hill", "name": "Hill", "squares": [[3, 0]]}]
    goals = [{"id": "hold", "side": "green", "kind": "hold", "zone": "hill", "rounds": 3}]
    peaceful = {name: {"attack": "ranged"} for name in ("pikes", "raiders", "elves")}
    table = foggy(THREE_TEAMS, options={"sight": 1}, zones=zones, goals=goals, **peaceful)
    table.do("end_round")
    views = [known(table, side) for side in ("green", "red", "blue", None)]
    assert [progress(view, GOALS.of(view)["hold"]).done for view in views] == [1, 1, 0, 0]


def test_only_those_who_see_its_troops_are_told_which_goal_was_met():
    goal = {"id": "live", "side": "red", "kind": "survive", "troops": ["archers"], "decisive": True}
    table = foggy(NIGHT, options={"sight": 2}, goals=[goal], last_round=1)
    _, met, won = table.do("end_round")
    assert ("Archers" in met.text, met.details_for) == (True, ("red",))
    assert won.text == "Victory for The Horde: by a decisive goal"


def test_watchers_with_a_sides_view_are_shown_what_its_moves_cost():
    table = foggy(NIGHT, options={"watchers_see": "blue"})
    assert table.shift("pikes", 1, by="blue")[0].details_for == ("blue", WATCHERS)
    assert table.shift("archers", -1, by="red")[0].details_for == ("red",)


def test_a_new_figures_id_does_not_show_that_an_unseen_one_has_its_name():
    tables = foggy(NIGHT, options={"sight": 2}), foggy(NIGHT, options={"sight": 2})
    tables[0].do("add_figure", name="Scout", square=[7, 4], side="red")
    added = [table.do("add_figure", name="Scout", square=[1, 1], side="blue") for table in tables]
    assert added[0] == added[1]


def test_a_look_through_a_gate_is_told_even_if_the_batch_shuts_it_again():
    table = foggy("P P . R R\n# # # # #", doors=BLUE_GATE)
    before, gate = table.battle, {"type": "door", "between": BLUE_GATE[0]["between"]}
    events = table.batch(gate | {"open": True}, gate | {"open": False}, by="blue")
    assert "Harrow spotted Raiders" in told(as_witnessed(before, table.battle, events), "blue")


def test_a_gate_that_closes_on_an_unseen_troop_in_set_up_says_so():
    table = foggy(". R R . .\n. . . P P", setup=True, doors=[BLUE_GATE[0] | {"open": True}])
    events = table.do("door", "blue", between=BLUE_GATE[0]["between"], open=False)
    assert told(events, "blue") == ["Harrow spotted Raiders"]


def test_fog_that_was_lifted_stays_so_until_it_is_switched_on_again():
    table = foggy(NIGHT)
    table.do("declare_winner", sides=["blue"])
    table.do("lift_fog")
    table.do("configure", options={"fog": False})
    assert table.battle.turn.fog_lifted
    table.do("configure", options={"fog": True})
    assert table.battle.has_fog


def test_the_status_is_the_same_whether_an_unseen_unit_is_up_or_none_is():
    table = companies.Table("H . . . K", options={"fog": True, "sight": 1})
    table.do("end_turn", "blue")
    assert table.battle.turn.active == "knight"
    while_up = status(table, "blue")
    table.do("end_turn", "red")
    assert while_up == status(table, "blue") == "Waiting for another side or the GM"


def test_under_fast_rules_an_attacker_that_moved_off_is_seen_when_its_attack_lands():
    options = {"fog": True, "sight": 1, "fast": True, "yards_per_square": 2}
    owls = [{"name": "Owls", "side": "blue", "sight": 9}]
    table = companies.Table("A . . . K\n. . . . .", options=options, house_rules=owls)
    table.attack("archers", by="blue", knight=1)
    table.shift("archers", 0, 1, by="blue")
    assert seen(table, "red") == ["knight"]
    assert "Archers attacked Knight" in told(table.end_the_turn(), "red")


def test_watchers_see_no_hidden_troop_when_every_side_is_on_one_team():
    file = under_fog(SMALL) | {"sides": [side | {"team": "All"} for side in SMALL["sides"]]}
    file["troops"] = [SMALL["troops"][0] | {"hidden": True}, SMALL["troops"][1]]
    assert list(knowledge(read_battle(to_plain(file)), None).battle.troops) == ["troop 1"]
