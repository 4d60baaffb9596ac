"""Ready-made scenarios, the warnings about a scenario, and painting zones."""

import pytest

from rules import Actor, Refusal, apply, parse_command, read_battle
from rules.common.goals import GOALS, LAST_ROUND
from rules.common.ready_made_scenarios import SCENARIOS, scenario_command
from rules.common.scenario_warnings import scenario_warnings
from rules.common.zones import ZONES
from rules.core.dice import DryRunDice
from rules.core.sides import GM
from rules.grid.generation.kinds import KINDS
from rules.grid.walking import walkable_from


def block(left, top, width, height):
    return [[x, y] for x in range(left, left + width) for y in range(top, top + height)]


def troop(name, side, left, top=8):
    identity = {"id": name.lower(), "name": name, "side": side, "squares": block(left, top, 2, 2)}
    return identity | {"talent": 4, "discipline": 12, "morale": 4, "attack": "melee"}


def field(**changes):
    file = {"format": 1, "name": "Field", "rules": "troops", "width": 36, "height": 24}
    file["sides"] = [{"id": "blue", "name": "Harrow"}, {"id": "red", "name": "Horde"}]
    file["troops"] = [troop("Pikes", "blue", 4), troop("Carts", "blue", 1)]
    file["troops"] += [troop("Raiders", "red", 30), troop("Chief", "red", 33)]
    return read_battle(file | changes)


def do(battle, command, actor=GM):
    return apply(battle, parse_command(battle, command), DryRunDice(), actor)[0]


def filled_in(battle, scenario, side="blue"):
    return do(battle, scenario_command(battle, scenario, side))


def generated(kind):
    return do(field(), {"type": "generate", "kind": kind, "seed": 3})


@pytest.mark.parametrize("kind", KINDS)
def test_every_scenario_fits_every_kind_of_field_from_both_sides(kind):
    battle = generated(kind)
    for scenario in SCENARIOS:
        for side in ("blue", "red"):
            battle = filled_in(battle, scenario, side)
            assert {goal.side for goal in GOALS.of(battle).values()} == {"blue", "red"}
            assert LAST_ROUND.of(battle) >= 8
            assert scenario_warnings(battle) == [], (scenario, side)


def test_the_zone_is_the_feature_that_the_scenario_is_about():
    river = filled_in(generated("river"), "hold_the_line")
    assert river.field.ground_of(ZONES.of(river)["objective"].squares) == "bridge"
    hills = filled_in(generated("hills"), "take_the_hill")
    assert hills.field.height_of(ZONES.of(hills)["objective"].squares) > 0
    assert ZONES.of(filled_in(generated("keep"), "siege"))["objective"].name == "The Keep"
    for side, columns in (("blue", {32, 33, 34, 35}), ("red", {0, 1, 2, 3})):
        zone = ZONES.of(filled_in(field(), "break_through", side))["objective"]
        assert {x for x, _ in zone.squares} == columns


def test_a_siege_shuts_the_keeps_gates_and_gives_them_to_the_defenders():
    gates = filled_in(generated("keep"), "siege").field.gates
    assert {(gate.side, gate.health, gate.open) for gate in gates} == {("red", 30, False)}
    assert ZONES.of(filled_in(field(), "siege"))["objective"].name == "The Camp"


@pytest.mark.parametrize(
    ("changes", "dice"), [({"siege": True}, 4 + 1), ({"siege": True, "attack": "ranged"}, 4 + 2)]
)
def test_a_sieges_gates_stand_about_three_rounds_against_the_besiegers_dice(changes, dice):
    battle = do(generated("keep"), {"type": "edit_troop", "troop": "carts", "changes": changes})
    for gate in filled_in(battle, "siege").field.gates:
        assert len(gate.edges) == 2
        assert 2 < gate.health / (5.5 * dice) < 3


@pytest.mark.parametrize(("side", "defender"), [("blue", "red"), ("red", "blue")])
def test_a_siege_puts_the_defenders_inside_and_the_besiegers_outside(side, defender):
    # The second siege finds its besiegers in the keep.
    battle = filled_in(filled_in(generated("keep"), "siege", defender), "siege", side)
    inside = walkable_from(battle.field, ZONES.of(battle)["objective"].squares, doors_open=False)
    for each in battle.on_field:
        assert len(each.formation & inside) == (4 if each.side == defender else 0)


def test_the_besiegers_reserves_come_on_outside_the_walls():
    battle = filled_in(generated("keep"), "siege", "red")
    battle = do(battle, {"type": "edit_troop", "troop": "carts", "changes": {"arrives": 3}})
    battle = filled_in(battle, "siege", "blue")
    inside = walkable_from(battle.field, ZONES.of(battle)["objective"].squares, doors_open=False)
    assert battle.troops["carts"].waiting
    assert inside.isdisjoint(battle.troops["carts"].squares)


def test_a_siege_moves_nobody_once_the_battle_has_started():
    battle = do(generated("keep"), {"type": "start"})
    assert filled_in(battle, "siege", "red").troops == battle.troops


def test_the_convoy_and_the_leader_are_the_troops_at_the_rear():
    for scenario, named in (("escort", "carts"), ("kill_the_leader", "chief")):
        assert next(iter(GOALS.of(filled_in(field(), scenario)).values())).troops == (named,)


def test_the_gms_own_zones_stay():
    battle = field(zones=[{"id": "camp", "name": "Camp", "squares": [[0, 0]]}])
    assert list(ZONES.of(filled_in(filled_in(battle, "escort"), "kill_the_leader"))) == ["camp"]


def test_only_a_scenario_about_troops_needs_them():
    assert ZONES.of(filled_in(field(troops=[]), "take_the_hill"))
    with pytest.raises(Refusal, match="Add those of Harrow first"):
        scenario_command(field(troops=[]), "escort", "blue")


ISLE = {"id": "isle", "name": "The Isle", "squares": block(20, 0, 1, 2)}
HOLD = {"kind": "hold", "zone": "isle", "rounds": 3}
RELIEF = troop("Relief", "blue", 1) | {"arrives": 9}
REACH = {"kind": "reach", "zone": "isle"}


@pytest.mark.parametrize(
    ("goal", "changes", "cause"),
    [
        ({"kind": "survive", "troops": ["pikes"]}, {}, "there is no last round"),
        ({"kind": "hold", "zone": "isle"}, {}, "there is no last round"),
        (HOLD, {"last_round": 2}, "the battle ends with round 2"),
        (HOLD, {"terrain": {"water": ISLE["squares"]}}, "nobody can stand in The Isle"),
        (HOLD, {"terrain": {"water": block(18, 0, 1, 24)}}, "the way to The Isle is blocked"),
        (HOLD, {"troops": [RELIEF], "last_round": 10}, "the troops would arrive too late"),
        (REACH | {"count": 3}, {}, "there are too few troops"),
        (REACH, {}, "there is no room for a whole troop in The Isle"),
    ],
)
def test_a_goal_that_can_never_be_met_is_named_with_the_cause(goal, changes, cause):
    battle = field(
        zones=[ISLE], goals=[goal | {"id": "g", "side": "blue", "name": "Win"}], **changes
    )
    assert scenario_warnings(battle) == [f"“Win” (Harrow) can never be met: {cause}."]


def test_a_closed_door_is_no_obstacle():
    walls = [[[18, y], [19, y]] for y in range(24)]
    goals = [HOLD | {"id": "g", "side": "blue"}]
    battle = field(zones=[ISLE], goals=goals, walls=walls)
    assert scenario_warnings(battle)
    assert not scenario_warnings(
        do(battle, {"type": "build", "barrier": "door", "edges": walls[:1]})
    )


def test_a_troop_that_arrives_after_the_end_is_named():
    troops = [RELIEF, troop("Raiders", "red", 30)]
    assert scenario_warnings(field(troops=troops, last_round=9)) == []
    assert scenario_warnings(field(troops=troops, last_round=8)) == [
        "Relief would arrive in round 9, but the battle ends with round 8."
    ]


def test_a_zone_is_painted_named_and_erased():
    paint = {"type": "paint_zone", "zone": "a"}
    battle = do(do(field(), paint | {"squares": [[1, 1]]}), paint | {"squares": [[2, 1], [1, 1]]})
    assert ZONES.of(battle)["a"].squares == ((1, 1), (2, 1))
    assert ZONES.of(battle)["a"].name == "Zone 1"
    battle = do(battle, {"type": "edit_zone", "zone": "a", "deploy": "red"})
    battle = do(battle, {"type": "edit_zone", "zone": "a", "name": "Camp"})
    assert (ZONES.of(battle)["a"].name, ZONES.of(battle)["a"].deploy) == ("Camp", "red")
    assert not ZONES.of(do(battle, paint | {"squares": [[1, 1], [2, 1]], "erase": True}))
    with pytest.raises(Refusal, match="GM"):
        do(battle, paint | {"squares": [[3, 1]]}, Actor("blue"))


def test_a_zone_that_a_goal_needs_cannot_be_removed():
    with pytest.raises(Refusal, match="The Line cannot go yet"):
        do(filled_in(field(), "hold_the_line"), {"type": "remove_zone", "zone": "objective"})
