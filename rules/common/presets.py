"""Turns a preset formation, such as a wedge, into squares that the troop can take."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from rules.common.marching import spent_after
from rules.common.placing import free_spots, is_free
from rules.core.battle import AnyBattle
from rules.core.unit import Unit
from rules.errors import Illegal, Malformed
from rules.grid import shapes
from rules.grid.squares import Box, Formation, Point, Square, centre, shifted
from rules.grid.work import Work

SEARCH_RADIUS = 6
TRIES_PER_SHAPE = 9
WORK_OF_A_SHAPE = 3_000_000


def fit_preset(
    battle: AnyBattle, troop: Unit, preset: str, *, freely: bool, work: Work | None = None
) -> Formation:
    """The preset on free ground near the troop, facing the nearest enemy.

    Prefers a place within the troop's movement. Otherwise returns the nearest free place,
    so that the move's refusal can explain the problem.
    """
    work = work or Work()
    work.check()
    candidates = list(_candidates(battle, troop, preset))
    if not candidates:
        raise Illegal("too_small", f"A ring takes at least {shapes.SMALLEST_RING} squares.")
    nearest = None
    for shape in candidates:
        work.done += WORK_OF_A_SHAPE
        in_place = _centred_on(shape, troop.box)
        spots = free_spots(battle, in_place, in_place, SEARCH_RADIUS, but_for=troop)
        for spot in islice(spots, TRIES_PER_SHAPE):
            nearest = nearest or spot
            with suppress(Illegal):
                if not freely:
                    spent_after(battle, troop, spot, work)
                return spot
    if nearest is None:
        raise Illegal("no_room", f"There is no room near {troop.name} for that formation.")
    return nearest


def form_line(
    battle: AnyBattle, troop: Unit, start: Square, end: Square, *, flip: bool = False
) -> Formation:
    """The front rank runs from `start` to `end`; the rest stand behind, away from the enemy."""
    if start not in battle.field or end not in battle.field:
        raise Illegal("off_map", "That is off the map")
    front = shapes.front_rank(start, end)
    axis = 1 if abs(end[0] - start[0]) >= abs(end[1] - start[1]) else 0
    middle = centre(front)
    enemy = nearest_enemy(battle, troop, middle)
    ahead = enemy[axis] - middle[axis] if enemy else middle[axis] - centre(troop.squares)[axis]
    step = (-1 if ahead > 0 else 1) * (-1 if flip else 1)
    back = (0, step) if axis else (step, 0)
    return shapes.filled_behind(
        front,
        back,
        len(troop.squares),
        lambda square: is_free(battle, square, but_for=troop),
        battle.field.is_walled,
    )


def _centred_on(shape: Formation, box: Box) -> Formation:
    """Rounds each centre separately, so a troop that returns to its old shape does not drift."""
    own = Box.around(shape)
    across = (box.left + box.right) // 2 - (own.left + own.right) // 2
    down = (box.top + box.bottom) // 2 - (own.top + own.bottom) // 2
    return shifted(shape, across, down)


def _candidates(battle: AnyBattle, troop: Unit, preset: str) -> Iterable[Formation]:
    if preset == "turn":
        return [shapes.turned(troop.formation, 1)]
    if preset == "flip":
        return [shapes.flipped(troop.formation)]
    if preset not in shapes.PRESETS:
        raise Malformed("invalid", f"There is no formation “{preset}”.")
    facing = facing_of(battle, troop)
    return (shapes.turned(shape, facing) for shape in shapes.PRESETS[preset](len(troop.squares)))


def facing_of(battle: AnyBattle, troop: Unit) -> int:
    """Quarter turns from up, toward the nearest enemy."""
    x, y = centre(troop.squares)
    if (enemy := nearest_enemy(battle, troop, (x, y))) is None:
        return shapes.UP
    across, down = enemy[0] - x, enemy[1] - y
    if abs(across) >= abs(down):
        return shapes.RIGHT if across > 0 else shapes.LEFT
    return shapes.DOWN if down > 0 else shapes.UP


def nearest_enemy(battle: AnyBattle, troop: Unit, to: Point) -> Point | None:
    centres = (centre(enemy.squares) for enemy in battle.enemies_of(troop.side))
    return min(centres, key=lambda c: (c[0] - to[0]) ** 2 + (c[1] - to[1]) ** 2, default=None)
