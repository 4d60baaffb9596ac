"""Where a troop could ever walk, given time, if no other troop were in its way."""

from collections.abc import Iterable
from itertools import product

from msgspec.structs import replace

from rules.grid.field import Field
from rules.grid.flood import Ground, Window
from rules.grid.squares import Box, Formation, Square


def walkable_from(field: Field, start: Iterable[Square], *, doors_open: bool = True) -> Formation:
    if field.doors:
        doors = () if doors_open else tuple(replace(door, open=False) for door in field.doors)
        field = replace(field, doors=doors)
    window = Window(Ground(field), Box(0, 0, field.width - 1, field.height - 1))
    return window.squares(sum(found for _, found in window.flood(window.mask(set(start)))))


def largest_walkable_region(field: Field) -> Formation:
    """The most squares that are joined to one another, with the doors open."""
    left = set(product(range(field.width), range(field.height))) - field.impassable
    largest: Formation = frozenset()
    while len(left) > len(largest):
        region = walkable_from(field, [min(left)])
        left -= region
        largest = max(largest, region, key=len)
    return largest
