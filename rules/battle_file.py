"""A battle as plain JSON values: the battle file, format 1."""

from dataclasses import replace
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from rules.catalogue import PARTS, RULE_SETS
from rules.common.ambush import reveal_contacts
from rules.common.attachment import carry_figures
from rules.common.configure import check_watchers
from rules.common.placing import overlap_refusal
from rules.common.troop_json import read_troop, write_troop
from rules.core.battle import MAX_TROOPS, AnyBattle, Battle, Turn
from rules.core.parts import check_parts, parts_given, with_part_fields
from rules.core.scene import Scene
from rules.core.sides import Sides, check_sides
from rules.core.unit import Unit
from rules.errors import Illegal, Malformed
from rules.grid.field import Field
from rules.grid.formation import check_formation
from rules.grid.squares import Square, edge_between
from rules.parsing import Name, check_writable, parse, to_plain

FORMAT = 1
SUBJECT = "The battle file"
NOT_IN_A_FILE = ("outside", "window_marks")
"""Attributes of a field that only the GM's map edits use. Files and the state leave them out."""


class _Header(Struct):
    format: int


class Contents(_Header):
    name: Name
    rules: Name
    sides: Sides
    options: dict[str, Any] = {}
    troops: Annotated[list[dict[str, Any]], Meta(max_length=MAX_TROOPS)] = []


def contents_type() -> type[Contents]:
    """`Contents`, with an optional field for each part that a file can give."""
    return with_part_fields(Contents, *(part for part in PARTS if part.set_by != "play"))


def read_battle(raw: Any) -> AnyBattle:
    """The battle in a file, at set-up. Raises `Malformed`, naming what is wrong with it."""
    check_writable(raw, SUBJECT)
    if (found := parse(raw, _Header, SUBJECT).format) != FORMAT:
        message = f"{SUBJECT} is in format {found}; this version of Battlemap reads {FORMAT}."
        raise Malformed("unknown_format", message)
    contents, field = parse(raw, contents_type(), SUBJECT), parse(_in_a_file(raw), Field, SUBJECT)
    field.check()
    # A file's walls include its closed doors, low walls and objects; its picture is not in it.
    doorways = (door.between for door in field.doors)
    others = {edge_between(*edge) for edge in (*doorways, *field.low_walls, *field.objects)}
    walls = tuple(edge for edge in field.walls if edge_between(*edge) not in others)
    field = msgspec.structs.replace(field, walls=walls, backdrop=None)
    if (rules := RULE_SETS.get(contents.rules)) is None:
        message = (
            f"There are no rules called “{contents.rules}”. There are: {', '.join(RULE_SETS)}."
        )
        raise Malformed("unknown_rules", message)
    options = parse(contents.options, rules.options_type, "Options")
    sides = check_sides(contents.sides)
    defaults = {part: part.default for part in PARTS}
    empty = Battle(contents.name, rules, options, field, sides, {}, defaults, Turn())
    check_watchers(empty, empty)
    try:
        troops = _read_troops(empty, contents.troops)
        battle = replace(empty, troops=troops, parts=defaults | parts_given(contents, PARTS))
        check_parts(battle, empty)
    except Illegal as refusal:
        raise Malformed(refusal.code, refusal.message) from None
    scene = Scene(battle)
    reveal_contacts(scene)
    carry_figures(scene, empty)
    return scene.battle


def write_battle(battle: AnyBattle) -> dict[str, Any]:
    """The battle file's shape, with the state of play added."""
    return {
        "format": FORMAT,
        "name": battle.name,
        "rules": battle.rules.id,
        "options": to_plain(battle.options),
        **_in_a_file(to_plain(battle.field)),
        "walls": to_plain(battle.field.blocking),
        "sides": to_plain(battle.sides),
        "troops": [write_troop(battle, troop) for troop in battle.troops.values()],
        **{key: value for part in battle.parts for key, value in part.state(battle).items()},
        "round": battle.turn.round,
        "active": battle.turn.active,
        "done": list(battle.turn.done),
    }


def _in_a_file(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in NOT_IN_A_FILE}


def _read_troops(battle: AnyBattle, raws: list[dict[str, Any]]) -> dict[str, Unit]:
    troops: dict[str, Unit] = {}
    occupants: dict[Square, Unit] = {}
    for serial, raw in enumerate(raws, 1):
        troop = read_troop(battle, raw, serial)
        if troop.id in troops:
            raise Malformed("invalid", f"Two troops have the id “{troop.id}”.")
        # A reserve's squares need not be free: it enters on the nearest ground that is.
        if troop.held_squares:
            check_formation(battle.field, troop.formation, troop.name)
        for square in troop.held_squares:
            if occupants.setdefault(square, troop) is not troop:
                raise overlap_refusal(troop, occupants[square])
        troops[troop.id] = troop
    return troops
