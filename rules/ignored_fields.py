"""The fields of a battle file that its reader ignores, such as misspelt ones."""

from collections.abc import Callable, Collection, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

from msgspec import inspect

from rules.battle_file import NOT_IN_A_FILE, contents_type, write_battle
from rules.common.troop_json import GIVEN
from rules.core.battle import AnyBattle
from rules.grid.field import Field
from rules.parsing import MAX_NAME, name_of_field

MAX_NAMED = 50
ADDED_BY_THE_SERVER = ("version", "winners", "drawn", "won_in")

Shapes = Mapping[str, inspect.Type]


class IgnoredField(NamedTuple):
    field: str
    """The path to the first one, such as `troops[0].hiden`."""
    suggestion: str | None
    text: str


class _Found(NamedTuple):
    path: str
    name: str
    known: Shapes


def ignored_fields(raw: Mapping[str, Any], battle: AnyBattle) -> list[IgnoredField]:
    """`battle` is what was read from `raw`. A mistake that repeats is named once."""
    alike: dict[tuple[str, ...], list[_Found]] = {}
    for found in _in_file(raw, battle):
        if (kind := (found.name, *found.known)) in alike or len(alike) < MAX_NAMED:
            alike.setdefault(kind, []).append(found)
    return [_described(first, len(others)) for first, *others in alike.values()]


def _in_file(raw: Mapping[str, Any], battle: AnyBattle) -> Iterator[_Found]:
    """A saved state is a battle file too, so the state's own fields are not reported."""
    # Writing the state is slow, and most files have no field to look up in it.
    state = cache(lambda: write_battle(battle))
    stated = cache(lambda: {name for troop in state()["troops"] for name in troop})
    top = _shapes_of(contents_type()) | _shapes_of(Field)
    for name in NOT_IN_A_FILE:
        del top[name]
    yield from _in_fields(raw, top, "", lambda: (*state(), *ADDED_BY_THE_SERVER))
    troop_type: type = battle.rules.troop_type
    shapes = _shapes_of(troop_type)
    read = {name: shapes[name] for name in (*GIVEN, *battle.rules.sheet)}
    for index, troop in enumerate(raw.get("troops", ())):
        yield from _in_fields(troop, read, f"troops[{index}]", stated)


def _in_fields(
    raw: Mapping[str, Any],
    known: Shapes,
    path: str,
    expected: Callable[[], Collection[str]] = tuple,
) -> Iterator[_Found]:
    for name, value in raw.items():
        if name in known:
            yield from _in_value(value, known[name], _joined(path, name))
        elif name not in expected():
            yield _Found(path, name[:MAX_NAME], known)


def _in_value(value: Any, shape: inspect.Type, path: str) -> Iterator[_Found]:
    if isinstance(shape, inspect.UnionType):
        for choice in shape.types:
            yield from _in_value(value, choice, path)
    elif isinstance(shape, inspect.StructType) and isinstance(value, dict):
        yield from _in_fields(value, _shapes_of(shape.cls), path)
    elif isinstance(shape, inspect.CollectionType) and isinstance(value, list):
        for index, item in enumerate(value if _may_have_fields(shape) else ()):
            yield from _in_value(item, shape.item_type, f"{path}[{index}]")


def _may_have_fields(shape: inspect.Type) -> bool:
    if isinstance(shape, inspect.UnionType):
        return any(map(_may_have_fields, shape.types))
    if isinstance(shape, inspect.CollectionType):
        return _may_have_fields(shape.item_type)
    return isinstance(shape, inspect.StructType)


@cache
def _shapes_of(struct: type) -> dict[str, inspect.Type]:
    shape = inspect.type_info(struct)
    assert isinstance(shape, inspect.StructType)
    return {field.encode_name: field.type for field in shape.fields}


def _described(found: _Found, others: int) -> IgnoredField:
    suggestion = next(iter(get_close_matches(found.name.lower(), found.known, n=1)), None)
    place = "'s ".join(name_of_field(part) for part in found.path.split("."))
    text = f"Ignored “{found.name}”"
    text += f" in {place}" if place else ""
    text += f" and {others} more." if others else "."
    text += f" Did you mean “{suggestion}”?" if suggestion else ""
    return IgnoredField(_joined(found.path, found.name), suggestion, text)


def _joined(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name
