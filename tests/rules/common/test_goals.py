"""When each kind of goal is met, and who wins by it."""

import pytest

from rules import Forbidden, Malformed, read_battle, write_battle
from rules.common.goal_wording import goal_in_words
from rules.common.goals import GOALS, progress
from rules.ignored_fields import ignored_fields
from tests.rules.boards import teamed
from tests.rules.companies import table as companies
from tests.rules.table import Table, refused, texts

FIELD = "P P . . . . . . R R\n. . . . . . . . . .\nG G . . . . . . W W"
FORD = {"id": "ford", "name": "The Ford", "squares": [[x, y] for x in (3, 4, 5) for y in (0, 1, 2)]}
FRAIL = {"talent": 1, "discipline": 1, "morale": 1}


def goal(kind, side="blue", **fields):
    place = {"zone": "ford"} if kind in ("hold", "reach") else {}
    return {"id": f"{side}-{kind}", "side": side, "kind": kind, **place, **fields}


def playing_for(*goals, picture=FIELD, at=Table, **changes):
    return at(picture, zones=[FORD], goals=list(goals), **changes)


def place(table, troop, x, y):
    return table.do("move", troop=troop, squares=[[x, y], [x + 1, y]], override=True)


def met(table):
    return [goal["id"] for goal in write_battle(table.battle)["goals"] if goal["met"]]


def progress_of(table):
    return progress(table.battle, next(iter(GOALS.of(table.battle).values())))


def test_a_zone_is_held_by_one_square_at_round_ends_running():
    table = playing_for(goal("hold", rounds=2, points=3))
    place(table, "pikes", 2, 0)
    table.do("end_round")
    assert progress_of(table) == (1, 2, False)
    place(table, "wolves", 5, 2)
    table.do("end_round")
    assert progress_of(table) == (0, 2, False)
    place(table, "wolves", 8, 2)
    table.do("end_round")
    assert "Harrow met a goal: Hold The Ford for 2 rounds running" in texts(table.do("end_round"))
    place(table, "pikes", 0, 0)
    table.do("end_round")
    assert write_battle(table.battle)["scores"] == {"blue": 3, "red": 0}
    assert not table.battle.is_decided


def test_an_ally_holds_for_the_team_and_shares_its_victory():
    sides = teamed(blue="west", green="west")
    table = playing_for(
        goal("hold", rounds=1, decisive=True),
        picture="P P . E E . . . R R\n.\n.",
        sides=sides,
        terrain={},
    )
    table.do("end_round")
    assert table.battle.winners == ("blue", "green")


@pytest.mark.parametrize("options", [{}, companies.FAST])
def test_a_routing_unit_neither_holds_nor_denies(options):
    picture = "\n".join([". . . W . . . . . .", ". " * 10, ". . . . . R . . . ."])
    goals = goal("hold", rounds=1), goal("hold", "red", rounds=1)
    table = playing_for(*goals, picture=picture, at=companies.Table, options=options)
    table.make("reavers", "routing")
    table.end_the_turn()
    assert met(table) == ["blue-hold"]


def test_holding_and_surviving_count_only_as_the_last_round_ends():
    table = playing_for(
        goal("hold"),
        goal("survive", troops=["pikes"]),
        goal("survive", "red", troops=["raiders", "wolves"]),
        last_round=2,
    )
    place(table, "pikes", 3, 0)
    table.do("end_round")
    assert met(table) == []
    table.hurt("wolves", 99)
    assert texts(table.do("end_round"))[-1] == "Victory for Harrow: on points, 2 to 0"
    assert (met(table), table.battle.moment) == (["blue-hold", "blue-survive"], "Round 2")


def test_troops_reach_a_zone_wholly_inside_and_need_not_be_there_together():
    table = playing_for(goal("reach", count=2))
    place(table, "pikes", 3, 0)
    place(table, "guards", 2, 2)
    table.do("end_round")
    table.do("end_round")
    assert progress_of(table) == (1, 2, False)
    place(table, "pikes", 0, 0)
    place(table, "guards", 3, 2)
    table.do("end_round")
    assert met(table) == ["blue-reach"]


def test_troops_that_leave_are_no_loss_and_their_team_is_not_beaten():
    table = playing_for(
        goal("reach", troops=["pikes"], leave=True),
        goal("survive", troops=["pikes"]),
        goal("destroy", "red", troops=["pikes"]),
        last_round=2,
    )
    place(table, "pikes", 3, 0)
    assert "Pikes escaped" in texts(table.do("end_round"))
    assert (table["pikes"]["destroyed"], table["pikes"]["escaped"]) == (True, True)
    table.hurt("guards", 99)
    assert not table.battle.is_decided
    table.do("end_round")
    assert (met(table), table.battle.winners) == (["blue-reach", "blue-survive"], ("blue",))


def test_goals_are_judged_after_the_rounds_fights():
    table = playing_for(
        goal("destroy", troops=["raiders"], decisive=True, name="Kill the chief"),
        picture=FIELD.replace("P P . . . . . . R R", "P P R R . . . . . ."),
        raiders=FRAIL,
    )
    assert texts(table.do("end_round"))[-3:] == [
        "Raiders destroyed",
        "Harrow met a goal: Kill the chief",
        "Victory for Harrow: Kill the chief",
    ]
    with refused("already_done"):
        table.do("delegate", side="red")


@pytest.mark.parametrize(("points", "winners"), [(1, ()), (2, ("red",))])
def test_decisive_goals_met_at_once_go_to_points_among_those_teams(points, winners):
    table = playing_for(
        goal("destroy", troops=["wolves"], decisive=True),
        goal("destroy", "red", troops=["guards"], decisive=True, points=points),
        goal("destroy", "green", troops=["guards"], points=9),
        sides=teamed(),
    )
    table.hurt("wolves", 99)
    table.hurt("guards", 99)
    assert not table.battle.is_decided
    table.do("end_round")
    assert (table.battle.winners, table.battle.drawn) == (winners, not winners)


def test_the_last_team_standing_beats_points():
    table = playing_for(
        goal("destroy", "red", troops=["guards"]),
        picture="P P R R . .\n. . . . . .\nG G . . . .",
        raiders=FRAIL,
        last_round=1,
    )
    table.hurt("guards", 99)
    assert texts(table.do("end_round"))[-1] == "Victory for Harrow"


def test_a_draw_pauses_the_battle_and_stands_as_play_goes_on():
    table = playing_for(goal("hold"), goal("reach", decisive=True), last_round=1)
    assert texts(table.do("end_round"))[-1] == "A draw: level on points"
    assert progress_of(table).is_lost
    table.edit("pikes", name="Spears")
    assert table.battle.moment == "Round 1"
    assert texts(table.do("start")) == ["Round 2 began"]
    place(table, "pikes", 3, 0)
    assert texts(table.do("end_round"))[-1] == "Round 3 began"
    assert (met(table), table.battle.drawn, table.battle.turn.won_in) == (["blue-reach"], True, 1)


def test_putting_off_the_last_round_reopens_the_battle():
    table = playing_for(goal("survive", troops=["pikes"]), last_round=1)
    table.do("end_round")
    assert texts(table.do("configure", last_round=2))[-1] == "Round 2 began"
    assert (met(table), table.battle.winners, table.battle.turn.won_in) == ([], (), None)
    table.do("end_round")
    assert (table.battle.winners, table.battle.turn.won_in) == (("blue",), 2)


def test_a_last_round_set_in_the_past_ends_the_battle_with_this_round():
    table = playing_for(goal("survive", troops=["pikes"]))
    table.do("end_round")
    table.do("configure", last_round=1)
    table.do("end_round")
    assert (table.battle.winners, table.battle.turn.won_in) == (("blue",), 2)


@pytest.mark.parametrize(("arrives", "winners"), [(3, ()), ("called", ("blue",))])
def test_only_troops_that_wait_for_a_round_keep_their_team_in_the_battle(arrives, winners):
    table = Table(FIELD, wolves={"arrives": arrives})
    table.hurt("raiders", 99)
    assert table.battle.winners == winners


def test_reserves_do_not_enter_until_play_goes_on():
    table = Table(FIELD, wolves={"arrives": 2}, last_round=1)
    table.do("end_round")
    assert table["wolves"]["waiting"]
    table.do("start")
    assert not table["wolves"]["waiting"]


@pytest.mark.parametrize(
    "attack",
    [
        {"type": "fight", "troop": "pikes", "target": "raiders"},
        {"type": "shoot", "troop": "slingers", "target": "raiders"},
        {"type": "batter", "troop": "slingers", "between": [[0, 2], [0, 3]]},
    ],
)
def test_an_attack_resumes_play(attack):
    gate = {"between": [[0, 2], [0, 3]], "health": 30}
    table = Table("P P R R .\n. . . . .\nS S . . .\n. . . . .", doors=[gate], last_round=1)
    table.do("end_round")
    table.do("spread_suggested")
    assert table.battle.moment == "Round 1"
    assert texts(table.send(attack))[0] == "Round 2 began"


def test_a_reserve_enters_a_map_that_has_shrunk_far_away_from_it():
    table = Table("P P R R" + " ." * 20 + " W W\n. . . . .", wolves={"arrives": "called"})
    table.do("resize_map", width=5, height=5)
    table.do("bring_on", troop="wolves")
    assert table["wolves"]["squares"] == [[3, 1], [4, 1]]


def test_a_move_that_resumes_play_says_so_when_a_reserve_enters_in_its_way():
    table = Table("P P . . W W . . R R", wolves={"arrives": 2}, last_round=1)
    table.do("end_round")
    told = texts(table.shift("pikes", right=4))
    assert told[-2:] == [
        "Wolves arrived",
        "Pikes did not move, because reserves arrived in the way",
    ]
    table.assert_shows("P P . . W W . . R R")


@pytest.mark.parametrize(
    ("name", "words"), [("The east road", "the east road"), ("The Ford", "The Ford"), ("A", "A")]
)
def test_a_goal_keeps_the_capital_only_of_a_proper_name(name, words):
    zones = [{"id": "z", "name": name, "squares": [[0, 0]]}]
    goals = [{"id": "g", "side": "blue", "kind": "reach", "zone": "z"}]
    battle = Table(FIELD, zones=zones, goals=goals).battle
    assert goal_in_words(battle, GOALS.of(battle)["g"]) == f"Get a troop into {words}"


def test_the_gm_overrules_everything():
    table = playing_for(goal("hold", rounds=1, decisive=True))
    with refused("gm_only", kind=Forbidden):
        table.do("declare_winner", "red", sides=["red"])
    with refused("unknown_side", "“gold”", Malformed):
        table.do("declare_winner", sides=["gold"])
    told = texts(table.do("declare_winner", sides=["red"]))
    assert told[-1] == "Victory for The Horde: by the GM's ruling"
    place(table, "pikes", 3, 0)
    table.hurt("raiders", 99)
    table.hurt("wolves", 99)
    table.do("end_round")
    assert table.battle.winners == ("red",)
    table.do("declare_winner", sides=[])
    assert (table.battle.winners, table.battle.drawn) == ((), True)


def test_a_declared_winner_cannot_be_removed():
    table = Table(FIELD, sides=teamed())
    table.do("declare_winner", sides=["green"])
    with refused("side_in_use", "The Wood"):
        table.do("configure", sides=teamed()[:2])


@pytest.mark.parametrize(
    ("bad", "code", "words"),
    [
        (goal("hold", "gold"), "unknown_side", "“gold”"),
        (goal("hold", zone="moor"), "unknown_zone", "“moor”"),
        (goal("destroy", troops=["imps"]), "unknown_troop", "“imps”"),
        (goal("hold", zone=None), "invalid", "needs “zone”"),
        (goal("survive"), "invalid", "needs “troops”"),
        (goal("hold", leave=True), "invalid", "takes no “leave”"),
        (goal("hold", secert=True), "invalid", "“secert”"),
        (goal("win"), "invalid", "“win”"),
    ],
)
def test_a_faulty_goal_is_refused_in_a_file_and_in_a_command(bad, code, words):
    with refused(code, words, Malformed):
        playing_for(bad)
    with refused(code, words, Malformed):
        playing_for().do("configure", goals=[bad])


def test_what_a_goal_names_cannot_be_removed():
    table = playing_for(goal("reach", "green", troops=["pikes"], name="Ferry"), sides=teamed())
    with refused("troop_in_use", "Ferry"):
        table.do("remove_troop", troop="pikes")
    with refused("zone_in_use", "Ferry"):
        table.do("configure", zones=[])
    with refused("side_in_use", "Ferry"):
        table.do("configure", sides=teamed()[:2])


def test_an_edited_goal_stays_met_unless_it_asks_for_something_else():
    table = playing_for(goal("destroy", troops=["wolves"]))
    table.hurt("wolves", 99)
    table.do("end_round")
    (stated,) = write_battle(table.battle)["goals"]
    table.do("configure", goals=[stated | {"points": 5}])
    assert write_battle(table.battle)["scores"]["blue"] == 5
    table.do("configure", goals=[stated | {"troops": ["raiders"]}])
    assert met(table) == []


def test_a_saved_state_is_a_battle_file_whose_goals_are_yet_to_be_met():
    table = playing_for(goal("survive", troops=["pikes"]), last_round=1, briefing="Live.")
    table.do("end_round")
    state = write_battle(table.battle)
    assert ignored_fields(state, again := read_battle(state)) == []
    assert write_battle(again)["goals"] == [state["goals"][0] | {"met": False}]


def test_a_goal_is_lost_when_time_or_troops_run_out():
    table = playing_for(goal("hold", rounds=2), last_round=2)
    assert not progress_of(table).is_lost
    table.do("end_round")
    assert progress_of(table).is_lost
    table = playing_for(goal("reach", troops=["pikes", "guards"], count=2))
    table.hurt("guards", 99)
    assert progress_of(table) == (0, 2, True)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (goal("hold"), "Hold The Ford at the end of round 8"),
        (goal("reach"), "Get a troop into The Ford"),
        (goal("reach", troops=["pikes"], leave=True), "Get Pikes off the map through The Ford"),
        (goal("reach", troops=["pikes", "guards"]), "Get 1 of Pikes and Guards into The Ford"),
        (goal("destroy", troops=["wolves", "wolves"]), "Destroy Wolves"),
        (goal("survive", troops=["pikes"]), "Keep Pikes alive until the end of round 8"),
    ],
)
def test_a_goal_in_words(given, words):
    battle = playing_for(given, last_round=8).battle
    assert goal_in_words(battle, GOALS.of(battle)[given["id"]]) == words
