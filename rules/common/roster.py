"""The GM adds, edits, copies and removes troops."""

import re
from collections.abc import Container, Mapping
from itertools import count
from typing import Any

from msgspec.structs import replace

from rules.battle import MAX_TROOPS, AnyBattle, Battle, Opts, U
from rules.command import Command
from rules.common.placing import check_room, check_size, nearest_free_spot
from rules.errors import Illegal, Malformed
from rules.events import TroopEvent
from rules.grid.formation import parse_formation
from rules.grid.shapes import blocks
from rules.parsing import MAX_NAME, Name, parse, to_plain
from rules.scene import AnyScene

GROWING_ROOM = 4
"""How far from the square that was clicked a troop that spreads out may end up."""
EDITABLE = ("name", "side", "hidden", "emblem", "note")
GIVEN = ("id", "squares", "order", "post", *EDITABLE)


class Added(TroopEvent, frozen=True, tag="added"):
    wording = "{name} added by the GM"


class Removed(TroopEvent, frozen=True, tag="removed"):
    wording = "{name} removed by the GM"


class Edited(TroopEvent, frozen=True, kw_only=True, tag="edited"):
    wording = "{name} edited by the GM: {summary}"
    summary: str


class AddTroop(Command, frozen=True, kw_only=True, tag="add_troop"):
    gm_only = "add troops"
    troop: dict[str, Any]
    """As in a battle file; the id may be left out."""
    grow: bool = False
    """A troop drawn on one square spreads round it, to the size that its rules suggest."""

    def perform(self, scene: AnyScene) -> None:
        battle = scene.battle
        _check_fields(self.troop, (*GIVEN, *battle.rules.sheet))
        if len(battle.troops) >= MAX_TROOPS:
            raise Illegal("too_many", f"A battle holds at most {MAX_TROOPS} troops.")
        troop_id = unused_id(str(self.troop.get("name", "")), battle.troops)
        troop = read_troop(battle, {"id": troop_id, **self.troop}, next_serial(battle))
        if troop.id in battle.troops:
            raise Malformed("invalid", f"There is already a troop with the id “{troop.id}”.")
        if self.grow and len(troop.squares) == 1:
            block = next(blocks(battle.rules.footprint(battle, troop)))
            what = f"the {len(block)} squares of {troop.name} there"
            spot = nearest_free_spot(battle, block, troop.formation, what, troop.side, GROWING_ROOM)
            troop = replace(troop, squares=tuple(sorted(spot)))
        check_room(battle, troop, troop.formation)
        scene.put(troop)
        scene.tell(Added.of(troop))


class DuplicateTroop(Command, frozen=True, kw_only=True, tag="duplicate_troop"):
    """A copy of a troop, on the nearest free ground."""

    gm_only = "add troops"
    troop: Name

    def perform(self, scene: AnyScene) -> None:
        battle, troop = scene.battle, scene.living(self.troop)
        spot = nearest_free_spot(
            battle, troop.formation, troop.formation, f"a copy of {troop.name}", troop.side
        )
        stem = re.sub(r" \d+$", "", troop.name)[: MAX_NAME - 4]
        taken = {other.name for other in battle.troops.values()}
        name = next(name for n in count(2) if (name := f"{stem} {n}") not in taken)
        copied = _only(to_plain(troop), (*EDITABLE, *battle.rules.sheet))
        AddTroop(troop={**copied, "name": name, "squares": sorted(spot)}).perform(scene)


class EditTroop(Command, frozen=True, kw_only=True, tag="edit_troop"):
    gm_only = "edit troops"
    troop: Name
    changes: dict[str, Any]

    def perform(self, scene: AnyScene) -> None:
        battle, before = scene.battle, scene.living(self.troop)
        _check_fields(self.changes, (*EDITABLE, *battle.rules.sheet))
        old = to_plain(before)
        troop = parse(old | self.changes, battle.rules.troop_type, before.name)
        scene.side(troop.side)
        troop = battle.rules.muster(battle, troop, before)
        if troop.hidden and (enemies := battle.without(troop.id).enemies_touching(troop)):
            raise Illegal("in_contact", f"{troop.name} touch {enemies[0].name}, so cannot hide.")
        scene.put(troop)
        new = to_plain(troop)
        changed = [field for field in self.changes if old[field] != new[field]]
        if public := [_describe(f, old[f], new[f]) for f in changed if f != "note"]:
            scene.tell(Edited.of(troop, summary=", ".join(public)))
        if "note" in changed or not public:
            summary = "note changed" if changed else "no change"
            scene.tell(Edited.of(troop, summary=summary, known_to=()))


class RemoveTroop(Command, frozen=True, kw_only=True, tag="remove_troop"):
    gm_only = "remove troops"
    troop: Name

    def perform(self, scene: AnyScene) -> None:
        scene.tell(Removed.of(scene.troop(self.troop)))
        scene.battle = scene.battle.without(self.troop)
        # The id is free again, and whoever takes it has not been charged.
        for other in scene.battle.on_field:
            if self.troop in other.march.charged:
                charged = tuple(id_ for id_ in other.march.charged if id_ != self.troop)
                scene.put(replace(other, march=replace(other.march, charged=charged)))


def read_troop(
    battle: Battle[U, Opts], raw: Mapping[str, Any], serial: int, extra: tuple[str, ...] = ()
) -> U:
    """A troop as a battle file gives it. Where it stands is for the caller to check."""
    given = _only(raw, (*GIVEN, "destroyed", *battle.rules.sheet, *extra))
    subject = f"Troop “{str(raw.get('name') or raw.get('id') or serial)[:MAX_NAME]}”"
    troop = replace(parse(given, battle.rules.troop_type, subject), serial=serial)
    if troop.side not in battle.sides_by_id:
        raise Malformed("unknown_side", f"{subject}: there is no side “{troop.side}”.")
    if troop.destroyed:
        troop = replace(troop, squares=())
    else:
        check_size(battle, troop.name, len(parse_formation(troop.squares, troop.name)))
    return battle.rules.muster(battle, troop, None)


def draft_troop(battle: Battle[U, Opts], raw: Mapping[str, Any], extra: tuple[str, ...] = ()) -> U:
    """A troop that has no id or place yet. It stands off the map, where it touches nobody."""
    nowhere = [(-2 - n, -2) for n in range(battle.rules.fewest_squares)]
    stand_ins = {"id": "draft", "squares": nowhere, "destroyed": False}
    return read_troop(battle, {**raw, **stand_ins}, 0, extra)


def next_serial(battle: AnyBattle) -> int:
    return max((troop.serial for troop in battle.troops.values()), default=0) + 1


def write_troop(battle: AnyBattle, troop: Any) -> dict[str, Any]:
    """A troop's fields in a battle file, and its state. Nothing unlisted gets out."""
    listed = _only(to_plain(troop), (*GIVEN, "destroyed", *battle.rules.sheet))
    state = to_plain({"spent": troop.march.spent, **battle.rules.state(battle, troop)})
    return {**listed, **state}


def unused_id(name: str, taken: Container[str]) -> str:
    stem = "-".join(re.findall(r"\w+", name.lower()))[:40] or "troop"
    return next(id_ for n in count(1) if (id_ := f"{stem}-{n}" if n > 1 else stem) not in taken)


def _only(fields: Mapping[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    return {name: fields[name] for name in names if name in fields}


def _check_fields(fields: Mapping[str, Any], allowed: tuple[str, ...]) -> None:
    for name in fields:
        if name not in allowed:
            message = f"“{name[:MAX_NAME]}” cannot be set here. These can: {', '.join(allowed)}."
            raise Malformed("invalid", message)


def _describe(field: str, old: object, new: object) -> str:
    label = field.replace("_", " ")
    if isinstance(new, bool):
        return label if new else f"no longer {label}"
    if isinstance(new, list) and all("value" in item for item in new):
        return f"{label} now " + (
            " and ".join(f"{i['name']} {i['value']:+}" for i in new) or "none"
        )
    # Only numbers are spelt out: an old name may be one that only the GM ever knew.
    return f"{label} {old} → {new}" if isinstance(new, int) else f"{label} changed"
