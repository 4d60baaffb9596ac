"""Seeded formations of every build."""

from random import Random

from rules.grid.shapes import PRESETS, turned
from rules.grid.squares import neighbours


def random_formation(rng: Random):
    """A drilled shape, a blob, or a straggle that grows from its newest squares."""
    size = rng.choice([rng.randint(1, 6), rng.randint(2, 81)])
    if drilled := rng.random() < 0.3 and list(rng.choice(list(PRESETS.values()))(max(size, 2))):
        return turned(rng.choice(drilled), rng.randrange(4))
    squares, reach = [(90, 90)], rng.choice([2, 5, 81])
    while len(squares) < size:
        for parents in (squares[-reach:], squares):
            if free := [n for square in parents for n in neighbours(square) if n not in squares]:
                squares.append(rng.choice(free))
                break
    return frozenset(squares)
