"""Where a troop may stand among the others."""

from collections.abc import Iterator
from itertools import chain, product

from rules.common.zones import ZONES
from rules.core.battle import AnyBattle
from rules.core.unit import Figure, Unit
from rules.errors import Illegal
from rules.grid.formation import MAX_SQUARES, check_formation, is_connected
from rules.grid.squares import Formation, Square, centre, shifted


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
    offsets = product(
        range(round(ideal_x) - radius, round(ideal_x) + radius + 1),
        range(round(ideal_y) - radius, round(ideal_y) + radius + 1),
    )
    for dx, dy in sorted(offsets, key=lambda o: (o[0] - ideal_x) ** 2 + (o[1] - ideal_y) ** 2):
        if all(is_free(battle, (sx + dx, sy + dy), but_for) for sx, sy in shape):
            spot = shifted(shape, dx, dy)
            if is_connected(battle.field, spot):
                yield spot
