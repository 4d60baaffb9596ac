"""Through seeded games, the cached sight of each team agrees with a plain, slow model."""

from dataclasses import replace as replace_battle
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from rules.core.knowledge import each_team
from rules.grid.field import Field
from rules.grid.viewshed import visible_from
from rules.parsing import to_plain
from tests.rules.grid.oracles import PlainMap
from tests.rules.grid.random_ground import with_hills
from tests.rules.random_games import in_fog, play, random_battle_file, random_commands


def hilly_file(rng):
    file = in_fog(rng, random_battle_file(rng))
    hills = with_hills(rng, Field(file["width"], file["height"]), 5)
    return file | {"heights": to_plain(hills.heights), "house_rules": []}


def sees(plain, battle, ours, square):
    limit = battle.options.sight or 999
    return any(
        max(abs(x - square[0]), abs(y - square[1])) <= limit and plain.can_see((x, y), square)
        for x, y in ours
    )


@pytest.mark.parametrize("seed", range(4))
def test_each_team_sees_what_single_lines_say(seed):
    rng = Random(seed)
    battles = [step.after for step in play(rng, hilly_file, random_commands, 90)]
    battles = [b for b in battles if b.has_fog and not b.in_setup]
    battles = [b for b in battles if not any(r.sight for r in b.part_named("house_rules").of(b))]
    outcomes = set()
    # In some games everybody is in sight throughout, so one battle is also tried in the dark.
    dark = replace_battle(battles[0], options=replace(battles[0].options, sight=1))
    for battle in (*battles[:: len(battles) // 4 + 1], dark):
        plain = PlainMap(battle.field)
        squares = list(product(range(battle.field.width), range(battle.field.height)))
        for known in each_team(battle):
            friends = [troop for troop in battle.on_field if troop.side in known.team]
            ours = [square for troop in friends for square in troop.squares]
            scouts = (f for f in battle.figures.values() if f.speed and f.side in known.team)
            ours += [figure.square for figure in scouts if not figure.troop]
            for square in rng.sample(squares, 10):
                assert (square in known.ground_in_sight) == sees(plain, battle, ours, square)
            for enemy in (troop for troop in battle.on_field if troop not in friends):
                is_seen = not enemy.hidden and (
                    any(side in enemy.exposed_to for side in known.team)
                    or any(battle.contact(friend, enemy) for friend in friends)
                    or any(sees(plain, battle, ours, square) for square in enemy.squares)
                )
                assert (enemy.id in known.battle.troops) == is_seen
                outcomes.add(is_seen)
    assert outcomes == {True, False}


def test_a_change_that_blocks_no_sight_searches_nothing_again():
    field = Field(9, 9, {"forest": ((4, 4),)})
    with_road = replace(field, terrain={"forest": ((4, 4),), "road": ((1, 1),)}, theme="winter")
    assert visible_from(with_road, [(0, 4)]) is visible_from(field, [(0, 4)])
    assert (8, 4) not in visible_from(field, [(0, 4)])
    assert (8, 4) in visible_from(replace(field, terrain={}), [(0, 4)])
