"""Seeded fields and formations."""

from itertools import product

from msgspec.structs import replace

from rules.grid.doors import Door
from rules.grid.field import TERRAIN, Field
from rules.grid.squares import neighbours


def random_field(rng, width, height, cluttered, walled):
    """`cluttered` is the share of squares with terrain, and `walled` of edges with a wall."""
    terrain, walls, low_walls, doors = {}, [], [], []
    for x, y in product(range(width), range(height)):
        if rng.random() < cluttered:
            terrain.setdefault(rng.choice(list(TERRAIN)), []).append((x, y))
        for other in (x + 1, y), (x, y + 1):
            if other[0] < width and other[1] < height and rng.random() < walled:
                edge = tuple(rng.sample([(x, y), other], 2))
                if (kind := rng.random()) < 0.2:
                    doors.append(Door(edge, open=rng.random() < 0.5))
                else:
                    (low_walls if kind < 0.4 else walls).append(edge)
    terrain = {kind: tuple(squares) for kind, squares in terrain.items()}
    return Field(width, height, terrain, tuple(walls), tuple(doors), low_walls=tuple(low_walls))


def with_hills(rng, field, count):
    """Rectangles of random height, which may overlap."""
    raised = {}
    for _ in range(count):
        x, y, height = rng.randrange(field.width), rng.randrange(field.height), rng.choice("1123")
        across, down = (rng.randint(1, side // 3) for side in (field.width, field.height))
        hill = product(range(x, x + across), range(y, y + down))
        raised |= {square: height for square in hill if square in field}
    heights = {h: tuple(s for s in raised if raised[s] == h) for h in sorted({*raised.values()})}
    return replace(field, heights=heights)


def random_blob(rng, field, size, taken=frozenset(), start=None):
    """A formation on free ground, or None where it finds no room."""

    def is_free(square):
        return square in field and square not in field.impassable and square not in taken

    blob = [start or (rng.randrange(field.width), rng.randrange(field.height))]
    if not is_free(blob[0]):
        return None
    while len(blob) < size:
        edge = [n for s in blob for n in neighbours(s) if is_free(n) and not field.is_walled(s, n)]
        if not (edge := [square for square in edge if square not in blob]):
            return None
        blob.append(rng.choice(edge))
    return frozenset(blob)
