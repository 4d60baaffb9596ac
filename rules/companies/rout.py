"""A routing unit runs from the nearest enemy, and leaves the field at its edge."""

from contextlib import suppress
from itertools import islice
from math import dist

from msgspec.structs import replace

from rules.common.marching import spent_after, within_reach
from rules.companies.unit import Company, CompanyBattle, CompanyScene
from rules.companies.wounds import leaving_commander
from rules.errors import Illegal
from rules.events import TroopEvent
from rules.grid.formation import is_connected
from rules.grid.sight import gap
from rules.grid.squares import Box, Formation, centre, shifted
from rules.secrecy import as_known_to
from rules.unit import March

TRIES = 60
"""Places priced, best first, before the unit is taken to be trapped."""


class Ran(TroopEvent, frozen=True, tag="ran"):
    wording = "{name} ran from the enemy"


class Trapped(TroopEvent, frozen=True, tag="trapped"):
    wording = "{name} are routing, but have nowhere to run"


class Fled(TroopEvent, frozen=True, tag="fled"):
    wording = "{name} fled the field"


def flee(scene: CompanyScene, unit: Company) -> None:
    if _steps_to_edge(scene.battle, unit.box) == 0:
        scene.destroy(replace(leaving_commander(unit), fled=True), Fled)
    elif refuge := _refuge(scene.battle, unit):
        scene.put(replace(unit, squares=tuple(sorted(refuge))))
        scene.tell(Ran.of(unit))
    else:
        scene.tell(Trapped.of(unit))


def _refuge(battle: CompanyBattle, unit: Company) -> Formation | None:
    """It keeps its shape and goes as far away as its run allows, as straight as it can."""
    runner = replace(unit, march=March(), turn=replace(unit.turn, attacked=False, rallied=False))
    known = as_known_to(battle, unit.side)
    enemies = [other for other in known.on_field if battle.are_enemies(unit, other)]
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
    spots = (shifted(unit.squares, *step) for step in away)
    for spot in islice((s for s in spots if s <= ground and is_connected(battle.field, s)), TRIES):
        with suppress(Illegal):
            spent_after(battle, runner, spot)
            return spot
    return None


def _steps_to_edge(battle: CompanyBattle, box: Box) -> int:
    field = battle.field
    return min(box.left, box.top, field.width - 1 - box.right, field.height - 1 - box.bottom)
