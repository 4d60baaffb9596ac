"""What the screens are told, and what they are not told of hidden units."""

import json

import pytest

from rules import GM, Actor, Malformed, write_battle
from rules.core.knowledge import knowledge
from rules.parsing import to_plain
from tests.rules.companies.table import FAST, Table
from tests.rules.table import refused


def turn_status(table, actor=GM):
    battle = table.battle if actor == GM else knowledge(table.battle, actor and actor.side).battle
    return battle.rules.turn_status(battle, actor)


def offers(table, actor=GM):
    return [offer.label for offer in turn_status(table, actor).offers]


def summarize(table, unit):
    return table.battle.rules.summarize(table.battle, table.battle.troops[unit])


def targets(table, unit):
    return table.battle.rules.targets(table.battle, table.battle.troops[unit])


def all_shown_to(table, side):
    known = knowledge(table.battle, side).battle
    shown = [write_battle(known), to_plain(turn_status(table, side and Actor(side)))]
    return json.dumps(shown).lower()


def test_a_glance_shows_squads_people_health_and_status():
    table = Table("H . R . M", hero={"anima": True})
    table.hurt("reavers", 15)
    table.make("reavers", "disorganized")
    reavers = summarize(table, "reavers")
    assert (reavers.numbers, reavers.strength) == ("4 Squads\n20 strong\n5/10 health", 0.7)
    assert (reavers.condition, reavers.is_up) == ("disorganized", False)
    assert summarize(table, "mob").numbers == "60 strong\n60/60 health"
    assert (summarize(table, "hero").condition, summarize(table, "hero").is_up) == ("anima", True)


def test_a_destroyed_company_shows_nothing_left_and_has_no_targets():
    table = Table("W R")
    table.hurt("reavers", 50)
    assert summarize(table, "reavers")[:2] == ("0 Squads\n0 strong\n0/10 health", 0)
    assert targets(table, "reavers") == []


def test_nothing_is_offered_as_a_target_before_the_start_or_after_the_attack():
    table = Table("W R", setup=True)
    assert targets(table, "watch") == []
    table.do("start")
    [only] = targets(table, "watch")
    assert only.command.targets == {"reavers": 3}
    table.send(to_plain(only.command))
    assert targets(table, "watch") == []


def test_several_targets_are_left_for_the_player_to_share_out():
    picture = """
        K W R
        . W R
    """
    found = targets(Table(picture, options={"frontage": "touching"}), "watch")
    assert [(m.target, m.most, m.command) for m in found] == [
        ("reavers", 2, None),
        ("knight", 1, None),
    ]


def test_the_agenda_follows_the_initiative_order():
    table = Table("W . R")
    assert (offers(table), offers(table, Actor("blue")), offers(table, Actor("red"))) == (
        ["Next unit", "End the Turn"],
        ["Done"],
        [],
    )
    table.do("end_turn")
    table.hurt("watch", 6)
    now = turn_status(table)
    assert (now.status, now.detail) == ("Reavers to act", "1 Valor check at the Turn's end")
    assert now.strip == (
        ("watch", "9", "4 + 5 rolled", True),
        ("reavers", "8", "3 + 5 rolled", False),
    )
    assert offers(table) == ["Next unit", "End the Turn"]


def test_under_fast_rules_the_agenda_lists_what_has_been_declared():
    table = Table("W R", options=FAST)
    table.attack("watch", reavers=2)
    table.do("end_turn", "blue")
    now = turn_status(table)
    assert (now.status, now.detail) == ("The Horde to declare", "1 declared")
    assert [(slot.troop, slot.note, slot.is_done) for slot in now.strip] == [
        ("watch", "2 attacks on Reavers", False),
        ("reavers", "no attack declared", True),
    ]
    assert offers(table, Actor("blue")) == ["Resume turn"]
    assert offers(table, Actor("red")) == ["Done"]


def test_only_the_gm_is_asked_about_a_commander():
    table = Table("L . W")
    table.hurt("legion", 195)
    assert (turn_status(table).prompts, turn_status(table, Actor("red")).prompts) == (
        ("legion",),
        (),
    )


@pytest.mark.parametrize(("count", "is_large"), [(700, False), (701, True)])
def test_the_gm_is_warned_of_too_many_people_but_not_refused(count, is_large):
    table = Table("W . M", mob={"count": count}, options=FAST)
    assert ("a few hundred people and a dozen units" in turn_status(table).caution) == is_large
    assert turn_status(table, Actor("red")).caution == ""


def test_the_gm_is_warned_in_set_up_of_units_that_fast_rules_leave_with_1_health():
    table = Table("W . M", options=FAST, setup=True)
    assert "leaves 1 unit with 1" in turn_status(table).caution
    assert turn_status(table, Actor("red")).caution == ""
    table.do("start")
    assert turn_status(table).caution == ""


def test_the_gm_is_warned_of_a_thirteenth_unit_on_a_side():
    table = Table("R W " + ". " * 12)
    for _ in range(11):
        table.do("duplicate_troop", troop="watch")
    assert turn_status(table).caution == ""
    table.do("duplicate_troop", troop="watch")
    assert "a dozen units a side" in turn_status(table).caution


@pytest.mark.parametrize("side", ["blue", None])
def test_a_hidden_unit_is_not_named_while_it_is_up_or_once_it_is_done(side):
    table = Table("W . k . R")
    for _ in range(2):
        assert "knight" in all_shown_to(table, "red")
        assert "knight" not in all_shown_to(table, side)
        events = table.do("end_turn")
    assert events[0].text == "Watch finished acting"
    assert knowledge(table.battle, side).battle.turn.done == ("watch",)


def test_while_a_hidden_unit_is_up_the_others_seem_to_wait_for_the_gm():
    table = Table("W . k")
    assert turn_status(table, Actor("blue")).status == "Waiting for the GM"
    with refused("not_your_turn", "None of yours is up."):
        table.do("end_turn", "blue")
    with refused("not_your_turn", "It is not the turn of Watch in the initiative order."):
        table.shift("watch", 1, by="blue")
    with refused("unknown_troop", kind=Malformed):
        table.do("end_turn", "blue", who="knight")
    assert table.do("end_turn", "red")[0].known_to == ("red",)


def test_a_hidden_unit_cannot_be_shot_at():
    table = Table("A . r")
    assert targets(table, "archers") == []
    with refused("unknown_troop", kind=Malformed):
        table.attack("archers", by="blue", reavers=1)
    with refused("no_sight"):
        table.attack("archers", reavers=1)


@pytest.mark.parametrize("options", [{}, FAST])
def test_attacking_or_declaring_reveals_a_hidden_unit(options):
    table = Table("a . R", archers={"range": 80}, options=options)
    assert table.attack("archers", reavers=1)[0].text == "Archers came out of hiding"


def test_a_declaration_stops_naming_a_target_that_the_gm_hides():
    table = Table("A . R", archers={"range": 80}, options=FAST)
    table.attack("archers", reavers=1)
    table.edit("reavers", hidden=True)
    assert "reavers" not in all_shown_to(table, "blue")
