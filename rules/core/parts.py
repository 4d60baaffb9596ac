"""Parts: what a battle holds besides its map, sides, troops and turn, such as its figures.

A part is listed in `rules.catalogue.PARTS`. Files, storage, undo and pages follow from that list.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import UNSET, Struct, UnsetType

from rules.errors import Illegal, Malformed
from rules.parsing import to_plain

if TYPE_CHECKING:
    from rules.core.battle import AnyBattle
    from rules.core.knowledge import AnyKnowledge
    from rules.core.sides import Actor
    from rules.core.unit import Unit

T = TypeVar("T")
S = TypeVar("S", bound=Struct)


class Reference(NamedTuple):
    owner: str
    """The name of the thing that refers, for messages."""
    kind: str
    """`side`, `troop`, or the `noun` of a keyed part."""
    id: str


class Part(ABC, Generic[T]):
    """Describes one part. Its value, a `T`, is in the battle and is never changed in place."""

    name: str
    """Its key in files, the state and the log, and the id of its region."""
    shape: Any
    """Its type in JSON, with any limits."""
    default: T
    set_by: Literal["configure", "commands", "play"] = "commands"
    """A part set by play is only state: a battle file cannot give it."""
    region: Literal["below_troops", "above_troops", "page"] | None = None
    """Where `board/NAME.html` is shown. A `page` region needs an element in the page."""

    @abstractmethod
    def seen(self, value: T, knowledge: AnyKnowledge) -> T:
        """What a team may know of the value. The GM knows all of it."""

    def check(self, value: T, battle: AnyBattle) -> None:
        """Refuses a value that does not fit the battle. Runs when it or the map changes."""

    def references(self, value: T) -> Iterable[Reference]:
        """What the value names. Each must exist, and cannot be removed while it is named."""
        return ()

    def added_sight(self, battle: AnyBattle, troop: Unit) -> int:
        """The squares that it adds to a troop's sight, where that is limited."""
        return 0

    def change_in_words(self, before: T, after: T) -> str:
        """Finishes the log's sentence “The GM changed …”, which everybody reads."""
        return f"the {self.name.replace('_', ' ')}"

    def state(self, battle: AnyBattle) -> dict[str, Any]:
        """The fields that it adds to the battle's JSON state."""
        return {self.name: self.to_json(self.of(battle))}

    def context(self, battle: AnyBattle, actor: Actor | None) -> dict[str, Any]:
        """Its template's context. The region is sent again whenever this changes."""
        return {self.name: self.of(battle)}

    def of(self, battle: AnyBattle) -> T:
        value: T = battle.parts[self]
        return value

    def from_json(self, raw: Any) -> T:
        value: T = msgspec.convert(raw, self.shape)
        return value

    def to_json(self, value: T) -> Any:
        return to_plain(value)

    # Compared by name, so that a battle that is copied or pickled still finds its parts.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Part) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)


class KeyedPart(Part[Mapping[str, T]]):
    """A list in JSON, of items with an `id` and a `name`. In code it maps id to item."""

    noun: str
    default: Mapping[str, T] = {}

    def from_json(self, raw: Any) -> Mapping[str, T]:
        items: dict[str, T] = {}
        for item in msgspec.convert(raw, self.shape):
            if items.setdefault(item.id, item) is not item:
                raise Malformed("invalid", f"Two {self.noun}s have the id “{item.id}”.")
        return items

    def to_json(self, value: Mapping[str, T]) -> Any:
        return to_plain(list(value.values()))


@cache
def with_part_fields(base: type[S], *parts: Part[Any]) -> type[S]:
    """A subclass of `base` with an optional field for each part, to parse input with."""
    fields = [(part.name, part.shape | UnsetType, UNSET) for part in parts]
    tag = base.__struct_config__.tag
    return msgspec.defstruct(base.__name__, fields, bases=(base,), kw_only=True, tag=tag)  # type: ignore[return-value]


def parts_given(parsed: Struct, parts: Iterable[Part[Any]]) -> dict[Part[Any], Any]:
    """The values in the fields that `with_part_fields` added, where the input gave one."""
    fields = ((part, getattr(parsed, part.name, UNSET)) for part in parts)
    return {part: part.from_json(value) for part, value in fields if value is not UNSET}


def check_parts(battle: AnyBattle, before: AnyBattle) -> None:
    """Refuses a change that leaves a part invalid, or referring to something that is not there."""
    # A file is checked against a battle with its own field and sides, but no troops.
    if battle.field is not before.field or battle.sides is not before.sides or not before.troops:
        _check_gate_sides(battle, before)
    for part, value in battle.parts.items():
        if value is not before.parts[part] or battle.field is not before.field:
            part.check(value, battle)
    lost_troops = len(battle.troops) < len(before.troops)
    if battle.parts is before.parts and battle.sides is before.sides and not lost_troops:
        return
    existing = _by_kind(battle)
    for part, value in battle.parts.items():
        for owner, kind, id_ in part.references(value):
            if id_ in existing[kind]:
                continue
            if removed := _by_kind(before)[kind].get(id_):
                raise in_use(kind, removed.name, owner)
            raise Malformed(f"unknown_{kind}", f"{owner}: there is no {kind} “{id_}”.")


def in_use(kind: str, name: str, owner: str) -> Illegal:
    return Illegal(f"{kind}_in_use", f"{name} cannot go yet: first remove {owner} from it.")


def _check_gate_sides(battle: AnyBattle, before: AnyBattle) -> None:
    for door in (*battle.field.doors, *battle.field.outside.doors):
        if door.side and door.side not in battle.sides_by_id:
            owner = f"the gate at {list(door.between[0])}"
            if removed := before.sides_by_id.get(door.side):
                raise in_use("side", removed.name, owner)
            raise Malformed("unknown_side", f"There is no side “{door.side}” for {owner}.")


def _by_kind(battle: AnyBattle) -> dict[str, Mapping[str, Any]]:
    keyed = {p.noun: value for p, value in battle.parts.items() if isinstance(p, KeyedPart)}
    return {"side": battle.sides_by_id, "troop": battle.troops, **keyed}
