"""A routing unit runs from the nearest enemy, and leaves the field at its edge."""

from itertools import groupby, islice
from math import dist

from msgspec.structs import replace

from rules.common.marching import spent_after, within_reach
from rules.companies.unit import Company, CompanyBattle, CompanyScene
from rules.companies.wounds import after_destruction
from rules.core.events import TroopEvent
from rules.core.knowledge import knowledge
from rules.core.unit import March
from rules.errors import objection
from rules.grid.formation import is_connected
from rules.grid.sight import gap
from rules.grid.squares import Box, Formation, centre, shifted

TRIES = 3
"""How many places to price at each distance from the enemy, straightest first."""


class Ran(TroopEvent, frozen=True, tag="ran"):
    wording = "{name} ran from the enemy"
    effect = "move"


class Trapped(TroopEvent, frozen=True, tag="trapped"):
    wording = "{name} tried to flee, but had nowhere to run"


class Fled(TroopEvent, frozen=True, tag="fled"):
    wording = "{name} fled the field"


def flee(scene: CompanyScene, unit: Company) -> None:
    if _steps_to_edge(scene.battle, unit.box) == 0:
        scene.destroy(replace(after_destruction(unit), fled=True), Fled)
    elif destination := _destination(scene.battle, unit):
        scene.put(replace(unit, squares=tuple(sorted(destination))))
        scene.tell(Ran.of(unit))
    else:
        scene.tell(Trapped.of(unit))


def _destination(battle: CompanyBattle, unit: Company) -> Formation | None:
    """It keeps its shape and goes as far away as its run allows, as straight as it can."""
    runner = replace(unit.with_turn(attacked=False, rallied=False), march=March())
    enemies = knowledge(battle, unit.side).battle.enemies_of(unit.side)
    threat = min(enemies, key=lambda other: gap(unit.formation, other.formation), default=None)
    (x, y), (first_x, first_y) = centre(unit.squares), unit.squares[0]
    from_x, from_y = centre(threat.squares) if threat else (x, y)

    def safety(dx: int, dy: int) -> tuple[float, float]:
        left, top, right, bottom = unit.box
        box = Box(left + dx, top + dy, right + dx, bottom + dy)
        if threat is None:
            return -_steps_to_edge(battle, box), -dist((0, 0), (dx, dy))
        swerve = abs(dx * (y - from_y) - dy * (x - from_x))
        return box.gap_to(threat.box), -swerve

    ground = within_reach(battle, runner)
    steps = ((to_x - first_x, to_y - first_y) for to_x, to_y in ground)
    away = [
        (dx, dy)
        for dx, dy in steps
        if dx * (x - from_x) + dy * (y - from_y) >= 0 and safety(dx, dy)[0] > safety(0, 0)[0]
    ]
    away.sort(key=lambda step: (safety(*step), step), reverse=True)
    rings = []
    for _, ring in groupby(away, key=lambda step: safety(*step)[0]):
        spots = (shifted(unit.squares, *step) for step in ring)
        fitting = (spot for spot in spots if spot <= ground and is_connected(battle.field, spot))
        if straightest := list(islice(fitting, TRIES)):
            rings.append(straightest)
    return _furthest_affordable(battle, runner, rings)


def _furthest_affordable(
    battle: CompanyBattle, runner: Company, rings: list[list[Formation]]
) -> Formation | None:
    """A binary search of `rings`, which run from far to near, because pricing a move is slow."""
    destination, far, near, index = None, 0, len(rings), 0
    while far < near:
        legal = (s for s in rings[index] if not objection(spent_after, battle, runner, s))
        if spot := next(legal, None):
            destination, near = spot, index
        else:
            far = index + 1
        index = (far + near) // 2
    return destination


def _steps_to_edge(battle: CompanyBattle, box: Box) -> int:
    field = battle.field
    return min(box.left, box.top, field.width - 1 - box.right, field.height - 1 - box.bottom)
