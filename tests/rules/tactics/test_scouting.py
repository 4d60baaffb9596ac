"""The commander under fog."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from rules import Commander, RandomDice, balance, forecast, read_battle, suggest
from rules.common.searched_ground import SEARCHED_GROUND
from rules.core.knowledge import knowledge
from rules.forecasting import play_out
from rules.tactics.purpose import purpose_of
from tests.benchmarks.mirrors import SIDES, in_fog
from tests.rules.boards import battle_file
from tests.rules.table import Table
from tests.rules.tactics.night import NIGHT, block, plain
from tests.rules.tactics.turns import gap, kinds, take_turn


def night(picture, **changes):
    return Table(picture, options=NIGHT, **changes)


def sees(table, troop):
    return knowledge(table.battle, "blue").sees(table.battle.troops[troop])


def play_round(table):
    """A new commander each time, as in the server."""
    orders = take_turn(table)
    if any(troop.owed for troop in table.battle.on_field):
        table.do("spread_suggested")
    table.do("end_round")
    return orders


def place_of(table, troop):
    return table.battle.troops[troop].central_square


def purpose(table, troop):
    return purpose_of(table.battle, suggest(table.battle, troop))


def search(table, troop, enemy, most_rounds):
    """Where the troop stood in each round, until the enemy was seen."""
    places = [place_of(table, troop)]
    while not sees(table, enemy):
        assert len(places) <= most_rounds
        play_round(table)
        places.append(place_of(table, troop))
    return places


@pytest.mark.parametrize("corner", [(28, 0), (28, 18), (0, 18), (0, 0)])
def test_a_scout_finds_an_enemy_in_any_corner_and_stands_nowhere_twice(corner):
    table = night(plain(30, 20, pikes=(8, 9), raiders=corner))
    places = search(table, "pikes", "raiders", most_rounds=14)
    assert len(set(places)) == len(places)


def test_a_scout_finds_an_enemy_in_the_depth_of_a_wood():
    picture = plain(20, 12, pikes=(0, 0), raiders=(14, 6))
    table = Table(picture, options=NIGHT | {"sight": None}, terrain={"forest": block(12, 4, 6, 6)})
    assert len(search(table, "pikes", "raiders", most_rounds=10)) > 1


def test_scouts_spread_out():
    table = night(plain(50, 24, pikes=(0, 10), guards=(0, 12), raiders=(48, 0)))
    for _ in range(3):
        play_round(table)
        assert gap(table, "pikes", "guards") > NIGHT["sight"]


def test_a_scout_climbs_a_hill_to_look_over_a_wood():
    ground = {"terrain": {"forest": block(8, 0, 2, 12)}, "heights": {"1": block(4, 8, 3, 3)}}
    table = Table(plain(20, 12, pikes=(0, 0), raiders=(17, 5)), options={"fog": True}, **ground)
    assert purpose(table, "pikes") == "scout from higher ground"
    take_turn(table)
    assert sees(table, "raiders")
    assert not table.battle.field.raised.keys().isdisjoint(table.battle.troops["pikes"].squares)


def after_losing_sight():
    """The GM has carried both troops away from where they saw each other."""
    table = night(plain(40, 12, pikes=(5, 5), raiders=(0, 5)))
    table.shift("pikes", right=12, override=True)
    table.shift("raiders", right=38, override=True)
    return table


def test_a_sighting_draws_a_scout_until_its_squares_are_seen_empty():
    table = after_losing_sight()
    assert purpose(table, "pikes") == "make for the last sighting of Raiders"
    play_round(table)
    play_round(table)
    assert place_of(table, "pikes")[0] <= 5
    while not sees(table, "raiders"):
        assert purpose(table, "pikes") == "scout ground that is out of sight"
        assert table.battle.turn.round < 12
        play_round(table)


def test_standing_orders_come_before_scouting():
    orders = {"pikes": {"order": "hold"}, "guards": {"order": "guard", "post": [1, 9]}}
    table = night(plain(30, 12, pikes=(0, 0), guards=(0, 4), raiders=(28, 0)), **orders)
    for _ in range(3):
        play_round(table)
    assert table["pikes"]["squares"] == block(0, 0, 2, 2)
    assert table.battle.troops["guards"].formation & {(1, 9), (0, 9), (1, 8)}


def with_goal(kind, zone, **fields):
    goal = {"id": "goal", "side": "blue", "kind": kind, "zone": "zone", **fields}
    return {"zones": [{"id": "zone", "name": "The mill", "squares": zone}], "goals": [goal]}


def test_nobody_leaves_a_zone_that_must_be_kept():
    zone = block(0, 0, 5, 5)
    picture = plain(30, 12, pikes=(0, 0), guards=(2, 3), raiders=(28, 0))
    table = night(picture, last_round=6, **with_goal("hold", zone))
    for _ in range(4):
        play_round(table)
        assert all(s in zone for troop in ("pikes", "guards") for s in table[troop]["squares"])


def test_an_escort_goes_ahead_of_a_troop_that_must_get_through():
    picture = plain(40, 20, pikes=(0, 17), guards=(3, 14), raiders=(38, 0))
    table = night(picture, **with_goal("reach", block(36, 16, 4, 4), troops=["pikes"]))
    assert purpose(table, "guards") == "scout ahead of Pikes"
    for _ in range(3):
        play_round(table)
        assert gap(table, "pikes", "guards") <= 6


def test_a_scout_batters_a_gate_to_search_behind_it():
    wall = [[[9, y], [10, y]] for y in range(6)]
    gate = {"between": wall.pop(2), "health": 99, "side": "red"}
    table = night(plain(20, 6, pikes=(0, 0), raiders=(18, 0)), walls=wall, doors=[gate])
    assert "batter" in [kind for _ in range(4) for kind in kinds(play_round(table))]


def test_archers_shoot_at_what_their_own_move_brings_into_sight():
    table = night(plain(14, 5, slingers=(0, 1), raiders=(9, 1)))
    assert kinds(take_turn(table)) == ["move", "shoot", "end_turn"]
    assert table.battle.troops["slingers"].march.halted


def test_a_troop_that_had_no_target_attacks_what_a_later_move_finds():
    picture = plain(14, 5, guards=(0, 0), slingers=(0, 3), raiders=(9, 1))
    table = night(picture, guards={"attack": "ranged", "order": "hold"})
    shots = [order["troop"] for order in take_turn(table) if order["type"] == "shoot"]
    assert "guards" in shots


def test_archers_alone_at_night_keep_their_target_in_sight():
    picture = plain(20, 5, slingers=(8, 1), raiders=(13, 1))
    table = night(picture, raiders={"talent": 0, "morale": 0, "discipline": 90})
    for _ in range(2):
        assert "shoot" in kinds(play_round(table))
        assert sees(table, "raiders")


def test_it_plays_on_after_an_ambush():
    picture = plain(20, 5, pikes=(0, 0), guards=(0, 3), raiders=(18, 0))
    table = night(picture, raiders={"squares": block(6, 0, 1, 5)})
    orders = take_turn(table)
    assert table["pikes"]["squares"] == block(0, 0, 2, 2)
    assert [order["type"] for order in orders if order.get("troop") == "pikes"] == ["move"]
    assert sees(table, "raiders")
    assert orders[-1]["type"] == "end_turn"


def test_a_team_knows_only_its_own_search_and_none_is_kept_without_fog():
    table = night(plain(20, 5, pikes=(0, 0), raiders=(18, 0)))
    assert list(SEARCHED_GROUND.of(knowledge(table.battle, "blue").battle)) == ["blue"]
    assert not SEARCHED_GROUND.of(knowledge(table.battle, None).battle)
    assert not SEARCHED_GROUND.of(Table(plain(20, 5, pikes=(0, 0), raiders=(18, 0))).battle)


def test_scouting_goes_on_when_the_map_is_resized():
    table = night(plain(20, 5, pikes=(0, 0), raiders=(18, 0)))
    table.do("resize_map", width=22, height=7)
    search(table, "pikes", "raiders", most_rounds=4)


def with_unseen_enemies_changed(battle, side, rng):
    """Each unseen enemy is put on other ground that is out of sight, as one square."""
    known = knowledge(battle, side)
    unseen = [troop for troop in battle.on_field if not known.sees(troop)]
    near = {square for troop in known.battle.on_field for square in troop.surroundings}
    closed = {*known.ground_in_sight, *battle.occupants, *battle.field.impassable, *near}
    free = sorted(set(product(range(battle.field.width), range(battle.field.height))) - closed)
    places = rng.sample(free, len(unseen))
    moved = (replace(troop, squares=(at,)) for troop, at in zip(unseen, places, strict=True))
    return battle.with_troops(*moved)


class InTwoWorlds:
    """Two commanders of one side, the second of which is shown the other world."""

    def __init__(self, side, rng):
        self.side, self.rng, self.orders_in_the_dark = side, rng, 0
        self.first, self.second = Commander(side), Commander(side)

    def next_order(self, battle):
        other = with_unseen_enemies_changed(battle, self.side, self.rng)
        order = self.first.next_order(battle)
        assert self.second.next_order(other) == order
        self.orders_in_the_dark += bool(order) and other.troops != battle.troops
        return order


@pytest.mark.parametrize(
    ("rule_set", "seed", "is_fast"),
    [("troops", 2, False), ("companies", 8, False), ("companies", 5, True)],
)
def test_its_orders_are_the_same_wherever_unseen_enemies_are(rule_set, seed, is_fast):
    battle, rng = in_fog(rule_set, seed), Random(seed)
    assert getattr(battle.options, "fast", False) == is_fast
    players = {side: InTwoWorlds(side, rng) for side in SIDES}
    end, _ = play_out(battle, players, RandomDice(rng))
    assert end.is_decided
    assert all(player.orders_in_the_dark > 5 for player in players.values())


def test_a_suggestion_for_the_gm_names_no_unseen_enemy():
    table = night(plain(30, 5, pikes=(0, 0), raiders=(28, 0)))
    assert purpose(table, "pikes") == "scout ground that is out of sight"


def test_forecasts_and_balance_play_battles_in_fog_to_a_result():
    picture = plain(12, 5, pikes=(0, 0), raiders=(10, 3))
    battle = read_battle(battle_file(picture, options=NIGHT, pikes={"discipline": 60}))
    assert forecast(battle, runs=5)["undecided"] == 0
    assert balance(battle, "blue", 0.95)["reached"]
