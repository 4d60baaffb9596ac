import hashlib
import json
from random import Random
from typing import get_args

import pytest

from rules import Refusal, read_battle, write_battle
from rules.core.dice import RandomDice
from rules.core.sides import GM, Actor
from rules.engine import apply, parse_command
from rules.grid.generation.kinds import FieldKind

KINDS = get_args(FieldKind)
GROUND = ("terrain", "heights", "walls", "low_walls", "doors")
every_kind = pytest.mark.parametrize("kind", KINDS)


def battle(width=32, height=22, blocks=(), **more):
    stats = {"side": "blue", "attack": "melee", "talent": 3, "discipline": 9, "morale": 3}
    troops = [{"id": f"t{i}", "name": "Levy", "squares": b} | stats for i, b in enumerate(blocks)]
    sides = [{"id": "blue", "name": "Us"}, {"id": "red", "name": "Them"}]
    file = {"format": 1, "name": "Fen", "rules": "troops", "sides": sides, "troops": troops}
    return read_battle(file | {"width": width, "height": height} | more)


def generate(before, actor=GM, dice=0, **fields):
    command = parse_command(before, {"type": "generate", **fields})
    return apply(before, command, RandomDice(Random(dice)), actor)[0]


def block(x, y, size):
    return [(x + dx, y + dy) for dx in range(size) for dy in range(size)]


def corners_reached(field, size, starts):
    """Where a square block can slide to, with the gates open."""
    walls = {*field.walls, *field.low_walls}

    def fits(x, y):
        squares = block(x, y, size)
        is_open = all(s in field and s not in field.impassable for s in squares)
        return is_open and not any((a, b) in walls for a in squares for b in squares)

    frontier = [start for start in starts if fits(*start)]
    seen = set(frontier)
    while frontier:
        x, y = here = frontier.pop()
        yield here
        for step in ((x - 1, y), (x, y - 1), (x, y + 1), (x + 1, y)):
            if step not in seen and tuple(sorted((here, step))) not in walls and fits(*step):
                seen.add(step)
                frontier.append(step)


@every_kind
@pytest.mark.thinned(one_in=4)
def test_any_field_is_clear_under_troops_and_has_a_way_two_squares_wide(kind):
    rng = Random(kind)
    sizes = [(5, 5), (5, 200), (200, 5), (200, 200)]
    sizes += [(rng.randint(5, most), rng.randint(5, most)) for most in [9, 16, 45] * 8]
    for seed, (width, height) in enumerate(sizes):
        spots = [(x, y) for x in range(1, width - 2, 3) for y in range(0, height - 2, 3)]
        blocks = [block(*spot, 3) for spot in rng.sample(spots, min(seed % 4, len(spots)))]
        field = generate(battle(width, height, blocks), kind=kind, seed=seed).field
        left = [(0, y) for y in range(height)]
        assert any(x == width - 2 for x, _ in corners_reached(field, 2, left))
        for squares in blocks:
            assert field.kinds.keys().isdisjoint(squares)
            assert not [edge for edge in field.blocking if set(edge) <= set(squares)]
            assert any(x == width - 1 for x, _ in corners_reached(field, 1, squares))


@pytest.mark.parametrize(
    ("kind", "features"),
    [
        ("plain", {"road", "forest"}),
        ("river", {"water", "bridge", "shallows"}),
        ("hills", {"1", "2"}),
        ("woods", {"forest"}),
        ("village", {"building", "crops", "road"}),
        ("pass", {"rock", "1"}),
        ("keep", {"walls", "low_walls", "doors", "1", "2"}),
    ],
)
@pytest.mark.thinned(one_in=3)
def test_each_kind_has_what_it_is_named_for(kind, features):
    for seed in range(10):
        state = write_battle(generate(battle(), kind=kind, seed=seed))
        assert features <= {*state["terrain"], *state["heights"], *filter(state.get, GROUND)}


def test_a_seed_gives_the_field_that_it_always_has():
    states = [write_battle(generate(battle(), kind=k, seed=s)) for k in KINDS for s in (1, 2)]
    grounds = [json.dumps([state[name] for name in GROUND]) for state in states]
    assert len(set(grounds)) == len(grounds)
    assert hashlib.sha256("".join(grounds).encode()).hexdigest()[:16] == "041857fd196ee3a8"


def test_the_old_ground_goes_and_the_theme_stays():
    labels, rock = [{"square": [1, 1], "text": "Mill"}], {"rock": [[0, 0]]}
    old = battle(theme="winter", labels=labels, terrain=rock, walls=[[[0, 0], [0, 1]]])
    fresh = battle(theme="winter")
    assert generate(old, kind="keep", seed=4).field == generate(fresh, kind="keep", seed=4).field
    assert generate(old, kind="keep", seed=4).field.theme == "winter"


def test_without_a_seed_one_is_rolled():
    first, second = (generate(battle(), dice=dice, kind="river").field for dice in (1, 2))
    assert first != second


def test_a_player_and_an_unknown_kind_are_refused():
    with pytest.raises(Refusal, match="Only the GM"):
        generate(battle(), Actor("blue"), kind="river", seed=1)
    with pytest.raises(Refusal, match="swamp"):
        generate(battle(), kind="swamp", seed=1)
