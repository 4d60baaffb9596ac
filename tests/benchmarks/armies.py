"""The small battle and the great one. In both, the same 12 squares step to and fro."""

from itertools import product
from math import sin
from random import Random

from rules import read_battle
from rules.common.ready_made_rules import ready_made_rules
from rules.parsing import to_plain
from tests.browser.game import block, troop

MOVER = "troop 0"


def battle_of(troops, side):
    """Blocks of 12 in pairs of enemies. One pair in ten is in contact, but never the mover's."""
    places = product(range(1, side - 4, 8), range(1, side - 12, 16))
    listed = []
    for pair, (y, x) in zip(range(troops // 2), places, strict=False):
        gap = 3 if pair % 10 == 1 else 8
        for colour, left in (("blue", x), ("red", x + gap)):
            listed.append(troop(f"Troop {len(listed)}", colour, (4, 16, 4), block(left, y, 3, 4)))
    assert len(listed) == troops
    woods = [(x, y) for x in range(side) for y in range(7, side, 8) if x % 9 < 5]
    return {
        "format": 1,
        "name": "Benchmark",
        "rules": "troops",
        "width": side,
        "height": side,
        "sides": [{"id": "blue", "name": "Blue"}, {"id": "red", "name": "Red"}],
        "terrain": {"forest": woods},
        "troops": listed,
    }


SMALL, GREAT = battle_of(8, 34), battle_of(400, 200)


def painted(battle):
    """Terrain on every square, in ragged patches about six across; and hills and walls."""
    side, random = battle["width"], Random(1)
    passable = ["forest", "rough", "crops", "shallows", "road"]
    kinds = [*passable, "forest", "water", "rock", "building", "bridge"]
    taken = {tuple(square) for one in battle["troops"] for square in one["squares"]}
    taken.update(step(1)["squares"])
    patches, terrain, heights = {}, {}, {}
    for x, y in product(range(side), repeat=2):
        patch = (x + 2 * sin(y / 2.3)) // 6, (y + 2 * sin(x / 2.9)) // 6
        kind, underfoot = patches.setdefault(patch, (random.choice(kinds), random.choice(passable)))
        is_in_the_way = (x, y) in taken and kind not in passable
        terrain.setdefault(underfoot if is_in_the_way else kind, []).append((x, y))
        if (height := int(1.9 * (sin(x / 7) + sin(y / 5 + x / 23)))) > 0:
            heights.setdefault(str(height), []).append((x, y))
    walls = [((x, y), (x, y + 1)) for x in range(side) for y in range(6, side, 16) if x % 20 < 9]
    return battle | {"terrain": terrain, "heights": heights, "walls": walls}


def wooded_and_hilly(battle):
    """A fifth of it is forest, in ragged patches, and a third is hills of all three heights."""
    country = painted(battle)
    return battle | {
        "terrain": {"forest": country["terrain"]["forest"]},
        "heights": country["heights"],
    }


def with_house_rules(battle):
    return battle | {"house_rules": to_plain(ready_made_rules(read_battle(battle)))}


def under_fog(battle):
    return battle | {"options": battle.get("options", {}) | {"fog": True}}


def to_new_ground(number):
    """The GM puts the mover, in the great battle's empty south, on squares that it never had."""
    row, column = divmod(number, 60)
    squares = sorted(block(5 + 3 * column, 140 + 4 * row, 3, 4))
    return {"type": "move", "troop": MOVER, "squares": squares, "override": True}


def step(number):
    return {"type": "move", "troop": MOVER, "squares": sorted(block(2 + number % 2, 1, 3, 4))}
