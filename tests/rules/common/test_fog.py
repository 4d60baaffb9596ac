"""Fog of war: what each team sees, remembers and is told."""

from rules import Malformed, write_battle
from rules.common.goals import GOALS, progress
from rules.common.sightings import last_seen
from rules.core.knowledge import WATCHERS, knowledge
from rules.dry_run import dry_run
from rules.engine import parse_command
from tests.rules.table import Table, refused, texts

WOOD = """
    P . . ^ . . R
    P . . ^ . . R
    . . . ^ . . .
    . . . ^ . . .
    . . . ^ . . .
    . . . . . . .
    . . . . . . .
"""
NIGHT = """
    P . . . . . . A
    P . . . . . . A
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
"""


def foggy(picture, *, setup=False, options=(), **changes):
    options = {"fog": True, "turn_order": "free", **dict(options)}
    return Table(picture, setup=setup, options=options, **changes)


def known(table, side):
    return write_battle(knowledge(table.battle, side).battle)


def seen(table, side):
    return [troop["id"] for troop in known(table, side)["troops"]]


def told(events, side):
    return [e.text for e in events if e.known_to is None or side in e.known_to]


def test_a_team_sees_only_what_its_troops_have_in_sight():
    table = foggy(WOOD)
    assert (seen(table, "blue"), seen(table, "red")) == (["pikes"], ["raiders"])
    assert seen(table, None) == []
    assert not knowledge(table.battle, "blue").battle.is_decided


def test_sight_ends_at_the_given_distance_and_house_rules_add_to_it():
    assert seen(foggy(NIGHT, options={"sight": 6}), "blue") == ["pikes"]
    assert "archers" in seen(foggy(NIGHT, options={"sight": 7}), "blue")
    scouts = [{"name": "Scouts", "side": "blue", "sight": 1}]
    table = foggy(NIGHT, options={"sight": 6}, house_rules=scouts)
    assert "archers" in seen(table, "blue")
    assert seen(table, "red") == ["archers"]


def test_no_enemy_is_seen_in_set_up():
    table = foggy(NIGHT, setup=True)
    assert seen(table, "blue") == ["pikes"]
    table.do("start")
    assert "archers" in seen(table, "blue")
    assert known(table, "blue")["sightings"] == []


def test_a_hidden_troop_stays_hidden_in_plain_sight():
    assert seen(foggy(NIGHT, archers={"hidden": True}), "blue") == ["pikes"]


def test_a_move_that_sights_an_enemy_halts_and_each_team_is_told_only_of_its_own_sighting():
    table = foggy(WOOD)
    events = table.shift("pikes", 3, 5, by="blue")
    assert told(events, "blue")[1:] == ["Harrow spotted Raiders"]
    assert told(events, "red")[1:] == ["The Horde spotted Pikes"]
    with refused("halted"):
        table.shift("pikes", -1, by="blue")


def test_only_where_a_move_ends_counts():
    table = foggy(NIGHT, options={"sight": 1}, archers={"squares": [[3, 0], [4, 0]]})
    assert texts(table.shift("pikes", 7, by="blue")) == ["Pikes moved (7 of 8)"]
    assert known(table, "blue")["sightings"] == []


def test_being_seen_does_not_halt_a_troop_that_sees_nothing():
    owls = [{"name": "Owls", "side": "red", "sight": 4}]
    table = foggy(NIGHT, options={"sight": 2}, house_rules=owls)
    events = table.shift("pikes", 1, by="blue")
    assert told(events, "blue") == ["Pikes moved (1 of 8)"]
    assert "The Horde spotted Pikes" in told(events, "red")
    table.shift("pikes", 1, by="blue")


def test_an_enemy_that_leaves_sight_is_remembered_where_it_was_last_seen():
    table = foggy(NIGHT, options={"sight": 7})
    table.do("configure", options={"sight": 4})
    table.do("end_round")
    events = table.shift("archers", 0, 3, by="red")
    assert told(events, "blue") == []
    sighting = {"troop": "archers", "name": "Archers", "side": "red", "round": 1}
    assert known(table, "blue")["sightings"] == [sighting | {"squares": [[7, 0], [7, 1]]}]
    assert write_battle(table.battle)["sightings"] == known(table, None)["sightings"] == []
    table.shift("pikes", 4, by="blue")
    assert known(table, "blue")["sightings"] == []


def test_a_sighting_off_a_map_that_has_shrunk_is_not_taken_for_ground_in_sight():
    table = foggy(NIGHT)
    table.do("configure", options={"sight": 3})
    table.do("remove_troop", troop="archers")
    table.do("resize_map", width=6, height=5)
    assert not last_seen(knowledge(table.battle, "blue").battle)["archers"].is_vacated


def test_a_sighting_outlasts_a_loss_or_removal_that_the_team_did_not_see():
    for kind, fields in (("damage", {"amount": 99, "reason": "Plague"}), ("remove_troop", {})):
        table = foggy(NIGHT)
        table.do("configure", options={"sight": 3})
        before = known(table, "blue")
        table.do(kind, troop="archers", **fields)
        after = known(table, "blue")
        assert (after["troops"], after["sightings"]) == (before["troops"], before["sightings"])
        assert after["sightings"]


def test_a_troop_that_was_seen_to_fall_stays_known():
    table = foggy(NIGHT)
    assert "Archers destroyed" in told(table.hurt("archers", 99), "blue")
    table.do("configure", options={"sight": 1})
    assert "archers" in seen(table, "blue")
    assert known(table, "blue")["sightings"] == []


def test_an_attacker_is_seen_by_its_targets_team_until_it_next_moves():
    owls = [{"name": "Owls", "side": "red", "sight": 9}]
    table = foggy(NIGHT, options={"sight": 2}, house_rules=owls)
    events = table.shoot("archers", "pikes", by="red")
    assert any("shot at" in text for text in told(events, "blue"))
    table.do("end_round")
    assert "archers" in seen(table, "blue")
    assert told(table.shift("archers", 0, 1, by="red"), "blue") == []
    table.shift("archers", 0, -1, by="red")
    assert seen(table, "blue") == ["pikes"]


def test_an_unseen_troop_cannot_be_shot_and_answers_as_if_it_did_not_exist():
    table = foggy(NIGHT, options={"sight": 2})
    with refused("unknown_troop", kind=Malformed):
        table.shoot("archers", "pikes", by="red")
    with refused("no_sight"):
        table.shoot("archers", "pikes")


def test_an_unseen_troop_ambushes_a_move_but_not_its_preview():
    table = foggy(NIGHT, options={"sight": 2})
    move = table.step("pikes", 7)
    blue = knowledge(table.battle, "blue").battle
    trial = dry_run(blue, parse_command(blue, move))
    assert (trial.cost, trial.ambush, list(trial.after.troops)) == (7, False, ["pikes"])
    assert told(table.send(move, "blue"), "blue") == [
        "Pikes ran into an ambush and halted",
        "Harrow spotted Archers",
    ]
    assert table["pikes"]["squares"] == [[0, 0], [0, 1]]


def test_a_batch_cannot_look_and_then_go_back():
    table = foggy(WOOD)
    back = table.step("pikes")
    table.batch(table.step("pikes", 3, 5), back, by="blue")
    assert table["pikes"]["squares"] == [[3, 5], [3, 6]]


def test_enemies_are_not_shown_what_a_move_cost():
    table = foggy(NIGHT)
    (moved,) = table.shift("pikes", 2, by="blue")
    assert (moved.known_to, moved.details_for) == (None, ("blue",))
    pikes = [knowledge(table.battle, side).battle.troops["pikes"] for side in ("blue", "red")]
    assert [troop.march.spent for troop in pikes] == [2, 0]


def test_watchers_can_be_given_a_sides_eyes():
    table = foggy(WOOD, options={"watchers_see": "blue"})
    assert seen(table, None) == ["pikes"]
    assert told(table.shift("pikes", 1, by="blue"), WATCHERS) == ["Pikes moved (1 of 8)"]
    assert told(table.shift("raiders", -1, by="red"), WATCHERS) == []
    with refused("unknown_side", "“grey”", Malformed):
        table.do("configure", options={"watchers_see": "grey"})


def test_an_enemy_figure_is_seen_like_a_troop_and_one_of_no_side_always():
    figures = [
        {"id": "spy", "name": "Spy", "square": [5, 2], "side": "red"},
        {"id": "well", "name": "Well", "square": [5, 3]},
    ]
    table = foggy(WOOD, figures=figures)
    assert [figure["id"] for figure in known(table, "blue")["figures"]] == ["well"]
    assert "Harrow spotted Spy" in told(table.shift("pikes", 3, 5, by="blue"), "blue")


def test_the_fog_lifts_only_once_the_battle_is_decided():
    table = foggy(WOOD)
    with refused("not_decided"):
        table.do("lift_fog")
    table.do("declare_winner", sides=["blue"])
    table.do("lift_fog")
    assert seen(table, "blue") == seen(table, None) != ["pikes"]
    assert write_battle(table.battle)["options"]["fog"]


def test_a_zone_held_out_of_sight_is_not_called_a_lost_goal():
    zones = [{"id": "camp", "name": "Camp", "squares": [[6, 0]]}]
    goals = [{"id": "keep", "side": "red", "kind": "hold", "zone": "camp", "rounds": 3}]
    table = foggy(WOOD, zones=zones, goals=goals, last_round=3)
    table.do("end_round")
    blue = knowledge(table.battle, "blue").battle
    assert progress(blue, GOALS.of(blue)["keep"]) == (0, 3, False)
