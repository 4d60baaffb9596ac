"""Goals and briefings give away nothing that a team is not to know."""

from rules import write_battle
from rules.common.goal_wording import goal_in_words
from rules.common.goals import GOALS, progress
from rules.core.knowledge import knowledge
from tests.rules.boards import teamed
from tests.rules.common.test_goals import FIELD, goal, place, playing_for
from tests.rules.table import texts

HIDDEN_WOLVES = FIELD.replace("W", "w")


def known_to(table, side):
    return knowledge(table.battle, side).battle


def test_a_secret_goal_is_its_teams_until_it_is_met():
    table = playing_for(sides=teamed(red="wild", green="wild"))
    (told,) = table.do("configure", goals=[goal("hold", "red", rounds=2, secret=True)])
    assert told.known_to == ()
    place(table, "wolves", 4, 2)
    table.do("end_round")
    sides = ("blue", "red", "green", None)
    assert [s for s in sides if "red-hold" in str(known_to(table, s).parts)] == ["red", "green"]
    table.do("end_round")
    assert all(write_battle(known_to(table, side))["goals"][0]["met"] for side in sides)


def test_a_goal_does_not_name_hidden_troops_even_when_met():
    table = playing_for(
        goal("reach", "red", troops=["wolves"], leave=True, decisive=True), picture=HIDDEN_WOLVES
    )
    place(table, "wolves", 4, 2)
    public = [event for event in table.do("end_round") if event.known_to is None]
    known = known_to(table, "blue")
    assert texts(public)[-1].startswith("Victory for The Horde: Get an unseen troop")
    assert "wolves" not in str([public, write_battle(known), known.parts, known.turn]).lower()


def test_a_goal_about_a_reserve_is_its_teams_until_the_reserve_arrives():
    survive = goal("survive", "red", troops=["raiders", "wolves"])
    table = playing_for(survive, wolves={"arrives": 2}, last_round=3)
    assert [len(GOALS.of(known_to(table, side))) for side in ("red", "blue", None)] == [1, 0, 0]
    table.do("end_round")
    assert [len(GOALS.of(known_to(table, side))) for side in ("red", "blue", None)] == [1, 1, 1]


def test_a_goal_that_names_hidden_troops_does_not_look_done_without_them():
    table = playing_for(goal("destroy", troops=["raiders", "wolves"]), picture=HIDDEN_WOLVES)
    table.hurt("raiders", 99)
    known = known_to(table, "blue")
    (seen,) = GOALS.of(known).values()
    assert goal_in_words(known, seen) == "Destroy Raiders and unseen troops"
    assert progress(known, seen) == (1, 2, False)


def test_progress_made_by_hidden_troops_is_shown_to_their_team_alone():
    table = playing_for(
        goal("hold", "red", rounds=2), goal("reach", "red", count=2), picture=HIDDEN_WOLVES
    )
    place(table, "wolves", 4, 2)
    table.do("end_round")
    for side, done in (("red", 1), ("blue", 0), (None, 0)):
        known = known_to(table, side)
        assert [progress(known, each).done for each in GOALS.of(known).values()] == [done, done]


def test_a_sides_briefing_is_its_teams_and_outlasts_other_changes_to_the_sides():
    sides = teamed(red="wild", green="wild")
    table = playing_for(sides=sides)
    (told,) = table.do("configure", sides=[sides[0], sides[1] | {"briefing": "Feint."}, sides[2]])
    assert told.known_to == ()
    table.do("configure", sides=sides[::-1])
    everyone = ("blue", "red", "green", None)
    readers = [side for side in everyone if "Feint" in str(write_battle(known_to(table, side)))]
    assert readers == ["red", "green"]
    table.do("configure", sides=[side | {"briefing": ""} for side in sides])
    assert "Feint" not in str(write_battle(table.battle))
