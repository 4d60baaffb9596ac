"""The difference between two battles, as JSON values that can be stored and played either way.

Undo and replay use these and never run the rules again, so a stored game outlives a rule change.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypedDict

import msgspec

from rules.battle import AnyBattle, Turn
from rules.grid.field import Field
from rules.parsing import to_plain
from rules.sides import Side
from rules.unit import Figure

WHOLE_PARTS = ("name", "options", "sides", "turn")
KEYED_PARTS = ("troops", "figures")
FIELD_SHAPES = {field.name: field.type for field in msgspec.structs.fields(Field)}


class Change(TypedDict):
    part: str
    id: str | None
    """Which troop, figure or attribute of the field; None for the other parts."""
    before: Any
    after: Any


def changes_between(before: AnyBattle, after: AnyBattle) -> list[Change]:
    return [
        Change(part=part, id=id_, before=to_plain(old), after=to_plain(new))
        for part, id_, old, new in _paired_parts(before, after)
        if old is not new and old != new
    ]


def reversed_changes(changes: list[Change]) -> list[Change]:
    return [
        Change(part=c["part"], id=c["id"], before=c["after"], after=c["before"]) for c in changes
    ]


def merged(changes: Iterable[Change]) -> list[Change]:
    """Changes made one after another, as one leap from the first state to the last."""
    leaps: dict[tuple[str, str | None], Change] = {}
    for change in changes:
        leap = leaps.setdefault((change["part"], change["id"]), change.copy())
        leap["after"] = change["after"]
    return [leap for leap in leaps.values() if leap["before"] != leap["after"]]


def with_changes(battle: AnyBattle, changes: list[Change]) -> AnyBattle:
    shapes: Mapping[str, Any] = {
        "name": str,
        "options": battle.rules.options_type,
        "sides": tuple[Side, ...],
        "turn": Turn,
        "troops": battle.rules.troop_type,
        "figures": Figure,
    }
    parts: dict[str, Any] = {part: dict(getattr(battle, part)) for part in KEYED_PARTS}
    for change in changes:
        part, id_, value = change["part"], change["id"], change["after"]
        if part == "field":
            ground = {str(id_): msgspec.convert(value, FIELD_SHAPES[str(id_)])}
            parts[part] = msgspec.structs.replace(parts.get(part, battle.field), **ground)
        elif id_ is None:
            parts[part] = msgspec.convert(value, shapes[part])
        elif value is None:
            del parts[part][id_]
        else:
            parts[part][id_] = msgspec.convert(value, shapes[part])
    parts["troops"] = dict(sorted(parts["troops"].items(), key=lambda item: item[1].serial))
    return replace(battle, **parts)


def _paired_parts(
    before: AnyBattle, after: AnyBattle
) -> Iterator[tuple[str, str | None, object, object]]:
    for part in WHOLE_PARTS:
        yield part, None, getattr(before, part), getattr(after, part)
    for name in FIELD_SHAPES:
        yield "field", name, getattr(before.field, name), getattr(after.field, name)
    for part in KEYED_PARTS:
        old, new = getattr(before, part), getattr(after, part)
        for id_ in old | new:
            yield part, id_, old.get(id_), new.get(id_)
