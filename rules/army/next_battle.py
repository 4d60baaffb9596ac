"""The battle that follows another in a campaign."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules.army.reading import read_army
from rules.army.writing import write_army
from rules.common.art import ART, OWNER_KINDS, drop_ownerless_art
from rules.common.attachment import carry_figures
from rules.common.deployment import Deployment
from rules.common.figures import FIGURES
from rules.common.house_rules import HOUSE_RULES
from rules.common.map_edits import Generate
from rules.common.troop_json import draft_troop
from rules.core.battle import AnyBattle, Battle, Turn
from rules.core.parts import Part
from rules.core.scene import Scene
from rules.core.sides import Side
from rules.core.unit import Unit
from rules.errors import Illegal
from rules.grid.field import Field
from rules.grid.squares import Formation, nearest_square
from rules.grid.walking import largest_walkable_region

KEPT = ("id", "serial", "name", "hidden", "emblem", "note", "tags", "indirect", "siege")
"""What a survivor keeps as it is. Its orders and its arrival were for the last battle."""
USUAL_SIZE = 6
"""For a troop that left before its battle was duplicated, so that no log has its size."""

Recruit = tuple[Unit, int]
"""A troop, and how many squares it covers."""


def survivors(battle: AnyBattle) -> list[Unit]:
    """The troops on the field, and those that never came on, fled or escaped."""
    return [
        troop
        for troop in battle.troops.values()
        if not troop.is_lost or battle.rules.fate(troop) == "fled"
    ]


def next_battle(
    battle: AnyBattle,
    name: str,
    *,
    restored: bool,
    sizes: Mapping[str, int],
    ground: Generate | None = None,
) -> AnyBattle:
    """In set-up, on a blank or generated field. `sizes` is for troops that left the last one."""
    living = {troop.id: troop for troop in survivors(battle)}
    parts: dict[Part[Any], Any] = {part: part.default for part in battle.parts}
    parts[ART] = ART.of(battle)
    parts[HOUSE_RULES] = tuple(rule for rule in HOUSE_RULES.of(battle) if not rule.zone)
    parts[FIGURES] = {
        id_: figure if figure.troop in living else replace(figure, troop=None)
        for id_, figure in battle.figures.items()
    }
    field = Field(battle.field.width, battle.field.height, theme=battle.field.theme)
    sides = tuple(Side(s.id, s.name, s.team, s.colour, s.automatic) for s in battle.sides)
    empty = Battle(name, battle.rules, battle.options, field, sides, {}, parts, Turn())
    recruits = []
    for troop in living.values():
        known = len(troop.squares) or sizes.get(troop.id)
        size = known or battle.rules.footprint(battle, troop) or USUAL_SIZE
        recruits.append((_carried_over(battle, empty, troop, restored), size))
    scene = Scene(_generated(empty, recruits, ground) if ground else _lined_up(empty, recruits))
    carry_figures(scene, empty)
    for kind in OWNER_KINDS:
        drop_ownerless_art(scene, kind)
    return scene.battle


def _carried_over(battle: AnyBattle, empty: AnyBattle, troop: Unit, restored: bool) -> Unit:
    """Goes by way of an army list, which is how each rule set says what outlasts a battle."""
    squares = tuple((x, 0) for x in range(battle.rules.fewest_squares))
    plain = replace(troop, name="Troop", note="", tags=(), squares=squares, destroyed=False)
    reading = read_army(empty, write_army(battle, [plain], restored=restored), troop.side)
    if reading.problems:
        raise Illegal("cannot_carry", f"{troop.name} cannot carry over. {reading.problems[0]}")
    fresh: Unit = draft_troop(empty, reading.recruits[0], battle.rules.layout.damage_fields)
    kept = {name: getattr(troop, name) for name in KEPT}
    return replace(fresh, arrives=None, waiting=False, **kept)


def _generated(empty: AnyBattle, recruits: list[Recruit], ground: Generate) -> AnyBattle:
    """The ground comes first: gaps left in it for troops would show where unseen ones stand."""
    scene = Scene(empty)
    scene.set(FIGURES, {})
    ground.perform(scene)
    region = largest_walkable_region(scene.battle.field)
    figures = {
        id_: replace(figure, square=nearest_square(region, figure.square))
        for id_, figure in empty.figures.items()
    }
    scene.set(FIGURES, figures)
    try:
        return _lined_up(scene.battle, recruits, region)
    except Illegal:
        # The armies nearly fill the map, so the ground must give way to them.
        scene = Scene(_lined_up(empty, recruits))
        ground.perform(scene)
        return scene.battle


def _lined_up(
    battle: AnyBattle, recruits: list[Recruit], within: Formation | None = None
) -> AnyBattle:
    """Hidden troops are placed last, so that they leave no gap in the ranks."""
    for hidden in (False, True):
        for side in battle.sides:
            deployment, placed = Deployment(battle, side.id, within), []
            for troop, size in sorted(recruits, key=lambda recruit: -recruit[1]):
                if (troop.side, troop.hidden) != (side.id, hidden):
                    continue
                if (there := deployment.placed(troop, size)) is None:
                    message = f"There is no room for {troop.name}. Make the map larger first."
                    raise Illegal("no_room", message)
                placed.append(there)
            battle = battle.with_troops(*placed)
    return dataclasses.replace(battle, troops={t.id: battle.troops[t.id] for t, _ in recruits})
