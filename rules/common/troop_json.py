"""A troop as JSON: read from a battle file or a form, and written with its state."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules.common.house_rules import rules_in_force
from rules.common.placing import check_size
from rules.common.reserves import is_due
from rules.core.battle import AnyBattle, Battle, Opts, U
from rules.core.tags import tidy_tags
from rules.errors import Malformed
from rules.grid.formation import parse_formation
from rules.parsing import MAX_NAME, parse, to_plain

EDITABLE = ("name", "side", "hidden", "emblem", "note", "tags", "indirect", "siege", "arrives")
GIVEN = ("id", "squares", "order", "post", *EDITABLE)
FATE = ("destroyed", "escaped", "waiting")
"""Fields that play sets, and that a battle file may give."""


def read_troop(
    battle: Battle[U, Opts], raw: Mapping[str, Any], serial: int, extra: tuple[str, ...] = ()
) -> U:
    """A troop as a battle file gives it. Where it stands is for the caller to check."""
    given = only_fields(raw, (*GIVEN, *FATE, *battle.rules.sheet, *extra))
    labels = (raw.get("name"), raw.get("id"))
    label = next((text for text in labels if text and isinstance(text, str)), str(serial))
    subject = f"Troop “{label[:MAX_NAME]}”"
    troop = parse(given, battle.rules.troop_type, subject)
    troop = replace(troop, serial=serial, tags=tidy_tags(troop.tags, subject))
    if troop.side not in battle.sides_by_id:
        raise Malformed("unknown_side", f"{subject}: there is no side “{troop.side}”.")
    if troop.destroyed or troop.escaped:
        troop = replace(troop, squares=(), destroyed=True, waiting=False)
    else:
        has_arrived = given.get("waiting") is False or is_due(battle, troop)
        troop = replace(troop, waiting=not has_arrived)
        check_size(battle, troop.name, len(parse_formation(troop.squares, troop.name)))
    return battle.rules.check_troop(battle, troop, None)


def draft_troop(battle: Battle[U, Opts], raw: Mapping[str, Any], extra: tuple[str, ...] = ()) -> U:
    """A troop that has no id or place yet. It stands off the map, where it touches nobody."""
    nowhere = [(-2 - n, -2) for n in range(battle.rules.fewest_squares)]
    stand_ins = {"id": "draft", "squares": nowhere, "destroyed": False, "escaped": False}
    return read_troop(battle, {**raw, **stand_ins}, 0, extra)


def write_troop(battle: AnyBattle, troop: Any) -> dict[str, Any]:
    """A troop's fields in a battle file, and its state. Fields not listed there are private."""
    listed = only_fields(to_plain(troop), (*GIVEN, *FATE, *battle.rules.sheet))
    shared = {
        "spent": troop.march.spent,
        "reach": battle.rules.range_of(battle, troop) or None,
        "house_rules": rules_in_force(battle, troop),
    }
    return {**listed, **to_plain({**shared, **battle.rules.state(battle, troop)})}


def only_fields(fields: Mapping[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    return {name: fields[name] for name in names if name in fields}
