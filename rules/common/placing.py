"""Where a troop may stand among the others."""

from collections.abc import Iterator
from functools import reduce
from heapq import heapify, heappop, heappush
from itertools import chain
from math import floor
from operator import or_

from rules.common.zones import ZONES
from rules.core.battle import AnyBattle
from rules.core.figure import Figure
from rules.core.unit import Unit
from rules.errors import Illegal
from rules.grid.area import Area, bits_of, bits_of_columns
from rules.grid.formation import MAX_SQUARES, check_formation, is_connected
from rules.grid.squares import Box, Formation, Square, centre, shifted


def check_size(battle: AnyBattle, name: str, size: int) -> None:
    fewest = battle.rules.fewest_squares
    if not fewest <= size <= MAX_SQUARES:
        limit = f"A troop covers {fewest} to {MAX_SQUARES} squares"
        raise Illegal("wrong_size", f"{limit}; {name} would cover {size}.", brief=limit)


def check_room(battle: AnyBattle, troop: Unit, formation: Formation) -> None:
    check_formation(battle.field, formation, troop.name)
    if not troop.waiting and (others := overlapped(battle, troop, formation)):
        raise overlap_refusal(troop, others[0])


def deployment_area(battle: AnyBattle, side: str) -> Formation:
    """Where the side's players may place troops in set-up; empty if anywhere."""
    zones = (zone for zone in ZONES.of(battle).values() if zone.deploy == side)
    return frozenset(square for zone in zones for square in zone.squares)


def check_deployment(battle: AnyBattle, troop: Unit | Figure, formation: Formation) -> None:
    if (area := deployment_area(battle, str(troop.side))) and not formation <= area:
        names = " or ".join(z.name for z in ZONES.of(battle).values() if z.deploy == troop.side)
        message = f"{troop.name} must set up wholly inside {names}."
        raise Illegal("outside_zone", message, brief=f"Set up inside {names}")


def overlap_refusal(troop: Unit, other: Unit) -> Illegal:
    message = f"{troop.name} would overlap {other.name}."
    return Illegal("overlap", message, brief=f"Blocked by {other.name}")


def overlapped(battle: AnyBattle, troop: Unit, formation: Formation) -> list[Unit]:
    occupants = battle.occupants
    others = {occupants[square] for square in formation if square in occupants} - {troop.id}
    return sorted((battle.troops[other] for other in others), key=lambda other: other.serial)


def is_free(battle: AnyBattle, square: Square, but_for: Unit | None = None) -> bool:
    occupant = battle.occupants.get(square)
    vacant = occupant is None or (but_for is not None and occupant == but_for.id)
    return vacant and square in battle.field and square not in battle.field.impassable


def nearest_free_spot(
    battle: AnyBattle,
    shape: Formation,
    near: Formation,
    name: str,
    side: str,
    within: int | None = None,
    apart_from: Formation = frozenset(),
) -> Formation:
    """Finds a place for a new troop, out of contact with enemies if possible."""
    front = frozenset().union(*(enemy.surroundings for enemy in battle.enemies_of(side)))
    radius = within or max(battle.field.width, battle.field.height)
    spots = filter(apart_from.isdisjoint, free_spots(battle, shape, near, radius))
    nearest = next(spots, None)
    if nearest is None:
        raise Illegal("no_room", f"There is no free ground for {name}.")
    return next((spot for spot in chain([nearest], spots) if spot.isdisjoint(front)), nearest)


def free_spots(
    battle: AnyBattle, shape: Formation, near: Formation, radius: int, but_for: Unit | None = None
) -> Iterator[Formation]:
    """The places where a shape can stand, those nearest the middle of `near` first."""
    (x, y), (shape_x, shape_y) = centre(near), centre(shape)
    # A reserve's squares may lie far off a map that has shrunk.
    ideal_x = min(max(x, 0), battle.field.width - 1) - shape_x
    ideal_y = min(max(y, 0), battle.field.height - 1) - shape_y
    box, middle_x, middle_y = Box.around(shape), round(ideal_x), round(ideal_y)
    columns = _below(box.left + middle_x + radius + 1) ^ _below(box.left + middle_x - radius)
    to_the_left = _below(box.left + floor(ideal_x) + 1)

    def nearest_in(half_row: int, dy: int) -> tuple[float, int, int, int]:
        """Its squared distance and offset, and the rest of the half row."""
        place = (half_row if half_row <= to_the_left else half_row & -half_row).bit_length() - 1
        dx = place - box.left
        return (dx - ideal_x) ** 2 + (dy - ideal_y) ** 2, dx, dy, half_row ^ 1 << place

    heap = []
    for dy, row in enumerate(_room_for(battle, shape, but_for).rows(), -box.top):
        if (row := row & columns) and abs(dy - middle_y) <= radius:
            if left := row & to_the_left:
                heap.append(nearest_in(left, dy))
            if right := row ^ left:
                heap.append(nearest_in(right, dy))
    heapify(heap)
    while heap:
        _, dx, dy, rest = heappop(heap)
        if rest:
            heappush(heap, nearest_in(rest, dy))
        if is_connected(battle.field, spot := shifted(shape, dx, dy)):
            yield spot


def _room_for(battle: AnyBattle, shape: Formation, but_for: Unit | None) -> Area:
    """Where the top left of the shape's box can be, with all of the shape on free squares."""
    field, box, width = battle.field, Box.around(shape), battle.field.width
    if box.width > width:
        return Area(width)
    impassable = Area.of_rows(width, field.row_masks.impassable).bits
    others = (t for t in battle.on_field if but_for is None or t.id != but_for.id)
    taken = reduce(or_, (bits_of(width, troop.formation) for troop in others), impassable)
    free = _below(width * field.height) & ~taken
    room = bits_of_columns(width, field.height, width - box.width + 1)
    for x, y in shape:
        room &= free >> (y - box.top) * width + x - box.left
    return Area(width, room)


def _below(place: int) -> int:
    return (1 << max(place, 0)) - 1
