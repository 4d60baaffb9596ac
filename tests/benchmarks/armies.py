"""The small battle and the great one. In both, the same 12 squares step to and fro."""

from itertools import product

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


def step(number):
    return {"type": "move", "troop": MOVER, "squares": sorted(block(2 + number % 2, 1, 3, 4))}
