"""One command's work is counted, and has a limit."""

from itertools import product
from random import Random

import pytest

from rules import Actor, apply, parse_command, read_battle
from rules.common.attacking import check_line_of_fire
from rules.common.placing import free_spots, is_free
from rules.common.presets import fit_preset
from rules.core.dice import DryRunDice
from rules.errors import objection
from rules.grid import work
from rules.grid.formation import is_connected
from rules.grid.squares import centre, shifted
from rules.parsing import to_plain
from tests.benchmarks.armies import GREAT, MOVER, battle_of, step, under_fog, wooded_and_hilly
from tests.benchmarks.neighbours import MARCH, maze
from tests.browser.game import block, troop
from tests.rules.table import Table, refused

ROOMY = {"width": 40, "height": 6, "terrain": {}}
DETOUR = ROOMY | {"walls": [[[x, 0], [x, 1]] for x in range(38)], "pikes": {"talent": 90}}
PAINT = {"type": "paint", "terrain": "road", "squares": [[0, 0]]}


def after(battle, command):
    return apply(battle, parse_command(battle, to_plain(command)), DryRunDice(), Actor(None))[0]


def started(file):
    return after(read_battle(to_plain(file)), {"type": "start"})


def test_the_march_through_the_largest_maze_is_within_the_limit():
    assert after(started(maze()), MARCH).troops["host"].march.spent == 1810


def test_a_move_too_long_to_measure_can_be_made_in_parts(monkeypatch):
    monkeypatch.setattr(work, "MAX_WORK", 1_500_000)
    table = Table("P P . . .", **DETOUR)
    with refused("too_long", "shorter parts"):
        table.shift("pikes", down=1)
    table.shift("pikes", right=38)
    table.shift("pikes", down=1)
    assert table.shift("pikes", right=-38)[0].cost == 76


def test_a_move_too_long_to_measure_that_is_beyond_its_speed_has_no_way(monkeypatch):
    monkeypatch.setattr(work, "MAX_WORK", 500_000)
    with refused("no_way"):
        Table("P P . . .", **DETOUR | {"pikes": {}}).shift("pikes", down=1)


def test_a_group_shares_the_limit(monkeypatch):
    monkeypatch.setattr(work, "MAX_WORK", 1)
    table = Table("G G P P . .", **ROOMY)
    with refused("too_much_work", "smaller parts"):
        table.batch(table.step("guards", down=1), table.step("pikes", down=1), by="blue")
    table.shift("guards", down=1, by="blue")


def test_the_presets_of_one_plan_share_the_limit(monkeypatch):
    monkeypatch.setattr(work, "MAX_WORK", 1)
    battle, shared = Table("G G P P . .", **ROOMY).battle, work.Work()
    fit_preset(battle, battle.troops["guards"], "column", freely=False, work=shared)
    with refused("too_much_work"):
        fit_preset(battle, battle.troops["pikes"], "column", freely=False, work=shared)


def test_a_small_battle_takes_the_longest_batch_of_edits_and_a_great_one_does_not(monkeypatch):
    Table("P P . R R").batch(*[PAINT] * 1000)
    monkeypatch.setattr(work, "MAX_WORK", work.MAX_WORK // 20)
    with refused("too_much_work", "smaller parts"):
        after(started(GREAT), {"type": "batch", "commands": [PAINT] * 50})


def batch_of(kind, troops, **fields):
    return {"type": "batch", "commands": [{"type": kind, "troop": t.id} | fields for t in troops]}


def test_what_the_page_sends_for_200_troops_under_fog_is_within_the_limit():
    battle = started(under_fog(wooded_and_hilly(battle_of(200, 200))))
    blue, red = battle.friends_of("blue"), battle.friends_of("red")
    after(battle, batch_of("edit_troop", blue + red, changes={"tags": ["spears"]}))
    after(battle, batch_of("standing_order", blue + red, order="hold"))
    slain = after(battle, batch_of("damage", blue + red, amount=999, reason="Fire"))
    assert not slain.on_field
    moves = [
        {"type": "move", "troop": t.id, "squares": sorted(shifted(t.squares, 0, 1))} for t in blue
    ]
    after(battle, {"type": "batch", "commands": moves})


def test_a_siege_under_fog_can_set_up_many_gates():
    edges = [[[x, 190], [x, 191]] for x in range(0, 40, 2)]
    doors = [{"between": edge} for edge in edges]
    battle = started(under_fog(battle_of(8, 200)) | {"terrain": {}, "doors": doors})
    gates = [{"type": "door", "between": edge, "side": "red", "health": 9} for edge in edges]
    assert len(after(battle, {"type": "batch", "commands": gates}).field.gates) == len(edges)


def test_losses_on_each_side_in_turn_count_the_sight_that_they_need(monkeypatch):
    battle = started(under_fog(battle_of(8, 34)))
    monkeypatch.setattr(work, "MAX_WORK", 10_000_000)
    by_side = sorted(battle.on_field, key=lambda each: each.side)
    after(battle, batch_of("damage", by_side, amount=999, reason="Fire"))
    with refused("too_much_work"):
        after(battle, batch_of("damage", battle.on_field, amount=999, reason="Fire"))


def test_a_batch_of_1000_ordinary_commands_for_50_troops_is_within_the_limit(monkeypatch):
    """A tenth of the batch is given a tenth of the limit."""
    monkeypatch.setattr(work, "MAX_WORK", work.MAX_WORK // 10)
    edit = {"type": "edit_troop", "troop": MOVER, "changes": {"note": "Tired"}}
    wall = {"type": "build", "barrier": "wall", "edges": [[[70, 70], [70, 71]]]}
    commands = [each for n in range(25) for each in (step(n), edit, PAINT, wall)]
    after(started(battle_of(50, 72)), {"type": "batch", "commands": commands})


@pytest.mark.parametrize("seed", range(6))
def test_free_spots_come_in_the_order_of_a_plain_search(seed):
    rng = Random(seed)
    battle = Table(
        "P P . . . R R\n. . .|. . . .\nS S . . . . .", width=9, height=6, terrain={"rock": [[3, 3]]}
    ).battle
    shape = shifted([(0, 0), (1, 0), (1, rng.choice([-1, 0, 1]))], rng.randint(-3, 9), 2)
    near, radius = shifted(shape, 0, 1), rng.choice([0, 1, 2, 9])
    but_for = rng.choice([None, battle.troops["pikes"]])
    x = min(max(centre(near)[0], 0), battle.field.width - 1) - centre(shape)[0]
    y = centre(near)[1] - centre(shape)[1]
    offsets = product(*(range(round(z) - radius, round(z) + radius + 1) for z in (x, y)))
    nearest = sorted(offsets, key=lambda o: (o[0] - x) ** 2 + (o[1] - y) ** 2)
    assert list(free_spots(battle, shape, near, radius, but_for)) == [
        spot
        for spot in (shifted(shape, *offset) for offset in nearest)
        if all(is_free(battle, s, but_for) for s in spot) and is_connected(battle.field, spot)
    ]


@pytest.mark.parametrize("is_walled", [True, False])
def test_large_troops_far_apart_are_judged_by_all_their_squares(is_walled):
    """Only the lines along the top row pass the wall."""
    walls = [[[30, y], [31, y]] for y in range(0 if is_walled else 1, 9)]
    archers = troop("Archers", "blue", (4, 16, 4), block(0, 0, 3, 9)) | {"attack": "ranged"}
    troops = [archers | {"range": 60}, troop("Foe", "red", (4, 16, 4), block(57, 0, 3, 9))]
    battle = started(
        GREAT | {"width": 60, "height": 9, "terrain": {}, "walls": walls, "troops": troops}
    )
    assert bool(objection(check_line_of_fire, battle, *battle.on_field, 60)) == is_walled
