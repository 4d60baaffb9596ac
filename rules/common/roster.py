"""The GM adds, edits, copies and removes troops."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.common.art import copy_banner, drop_ownerless_art
from rules.common.durations import for_rounds
from rules.common.naming import name_for_copy, new_troop_id, slug
from rules.common.placing import check_room, nearest_free_spot
from rules.common.reserves import bring_on, is_due
from rules.common.troop_json import EDITABLE, GIVEN, only_fields, read_troop
from rules.core.battle import MAX_TROOPS, AnyBattle
from rules.core.events import TroopEvent
from rules.core.knowledge import sides_seeing
from rules.core.scene import AnyScene, Command
from rules.core.tags import tidy_tags
from rules.core.unit import March, Unit
from rules.errors import Illegal, Malformed
from rules.grid.shapes import blocks
from rules.parsing import MAX_NAME, Name, parse, to_plain

GROWING_ROOM = 4
"""How far from the square that was clicked a troop that spreads out may end up."""
LABELS = {"count": "people", "profile": "ratings"}
"""What the forms call a field, where that is not its name."""


class Adjustment(Struct, forbid_unknown_fields=True):
    """In place of a number in an edit: a change to whatever the number is by then."""

    by: int


class Added(TroopEvent, frozen=True, tag="added"):
    wording = "{name} added by the GM"


class Removed(TroopEvent, frozen=True, tag="removed"):
    wording = "{name} removed by the GM"


class Edited(TroopEvent, frozen=True, kw_only=True, tag="edited"):
    wording = "{name} edited by the GM: {summary}"
    in_report = False
    summary: str


class AddTroop(Command, frozen=True, kw_only=True, tag="add_troop"):
    gm_only = "add troops"
    troop: dict[str, Any]
    """As in a battle file; the id may be left out."""
    grow: bool = False
    """A troop drawn on one square spreads round it, to the size that its rules suggest."""

    def perform(self, scene: AnyScene) -> None:
        _add(scene, self.troop, grow=self.grow)


class DuplicateTroop(Command, frozen=True, kw_only=True, tag="duplicate_troop"):
    """A copy of a troop, on the nearest free ground."""

    gm_only = "add troops"
    troop: Name

    def perform(self, scene: AnyScene) -> None:
        battle, troop = scene.battle, scene.surviving(self.troop)
        shape, what = troop.formation, f"a copy of {troop.name}"
        spot = nearest_free_spot(battle, shape, shape, what, troop.side, apart_from=shape)
        copied = only_fields(to_plain(troop), (*EDITABLE, *battle.rules.sheet))
        copied |= {"name": name_for_copy(battle, troop), "squares": sorted(spot)}
        copied["arrives"] = troop.arrives if troop.waiting else None
        copy_banner(scene, troop.id, _add(scene, copied, is_copy=True))


class EditTroop(Command, frozen=True, kw_only=True, tag="edit_troop"):
    gm_only = "edit troops"
    troop: Name
    changes: dict[str, Any]

    def perform(self, scene: AnyScene) -> None:
        battle, before = scene.battle, scene.surviving(self.troop)
        _check_fields(self.changes, (*EDITABLE, *battle.rules.sheet))
        old = to_plain(before)
        changes = {f: _adjusted(before, f, value) for f, value in self.changes.items()}
        troop = parse(old | changes, battle.rules.troop_type, before.name)
        troop = replace(troop, tags=tidy_tags(troop.tags, troop.name))
        scene.side(troop.side)
        troop = battle.rules.check_troop(battle, troop, before)
        if troop.arrives != before.arrives and not is_due(battle, troop):
            if not (battle.in_setup or before.waiting):
                message = f"{troop.name} cannot become a reserve, being already in the battle."
                raise Illegal("not_waiting", message)
            troop = replace(troop, waiting=True, march=March())
        is_hiding = troop.hidden and not troop.waiting
        if is_hiding and (enemies := battle.without(troop.id).enemies_touching(troop)):
            message = f"{troop.name} cannot hide while touching {enemies[0].name}."
            raise Illegal("in_contact", message)
        scene.put(troop)
        _tell_edit(scene, before, troop, self.changes)
        if troop.waiting and troop.arrives != before.arrives and is_due(battle, troop):
            bring_on(scene, troop)


class RemoveTroop(Command, frozen=True, kw_only=True, tag="remove_troop"):
    gm_only = "remove troops"
    troop: Name

    def perform(self, scene: AnyScene) -> None:
        scene.tell(Removed.of(scene.troop(self.troop)))
        scene.battle = scene.battle.without(self.troop)
        drop_ownerless_art(scene, "troop")
        # A new troop may reuse the id, and must not count as charged.
        for other in scene.battle.on_field:
            if self.troop in other.march.charged:
                charged = tuple(id_ for id_ in other.march.charged if id_ != self.troop)
                scene.put(other.with_march(charged=charged))


def next_serial(battle: AnyBattle) -> int:
    return max((troop.serial for troop in battle.troops.values()), default=0) + 1


def _add(
    scene: AnyScene, raw: Mapping[str, Any], *, grow: bool = False, is_copy: bool = False
) -> str:
    """Returns the new troop's id."""
    battle = scene.battle
    _check_fields(raw, (*GIVEN, *battle.rules.sheet))
    if len(battle.troops) >= MAX_TROOPS:
        raise Illegal("too_many", f"A battle holds at most {MAX_TROOPS} troops.")
    given = {"id": slug(str(raw.get("name", ""))), **raw}
    troop: Unit = read_troop(battle, given, next_serial(battle))
    if "id" in raw and troop.id in battle.troops:
        raise Malformed("invalid", f"There is already a troop with the id “{troop.id}”.")
    if grow and len(troop.squares) == 1:
        block = next(blocks(battle.rules.footprint(battle, troop)))
        what = f"the {len(block)} squares of {troop.name} there"
        spot = nearest_free_spot(battle, block, troop.formation, what, troop.side, GROWING_ROOM)
        troop = replace(troop, squares=tuple(sorted(spot)))
    if "id" not in raw:
        troop = replace(
            troop, id=new_troop_id(troop, battle.troops, is_copy=is_copy, in_fog=battle.has_fog)
        )
    check_room(battle, troop, troop.formation)
    scene.put(troop)
    scene.tell(Added.of(troop))
    return troop.id


def _adjusted(troop: Unit, field: str, value: object) -> object:
    if isinstance(value, dict) and type(number := getattr(troop, field)) is int:
        return number + parse(value, Adjustment, f"{troop.name}: the change to {field}").by
    return value


def _tell_edit(scene: AnyScene, before: Unit, troop: Unit, fields: Iterable[str]) -> None:
    old, new = to_plain(before), to_plain(troop)
    changes = {f: _describe(f, old[f], new[f]) for f in fields if old[f] != new[f]}
    private = changes.pop("note", "" if changes else "no change")
    unhidden = changes.pop("hidden", "") if before.hidden else ""
    if changes:
        # Those who first see the troop through this edit are not told what it was before.
        known_to = sides_seeing(scene.battle, [before, troop])
        scene.tell(Edited.of(troop, summary=", ".join(changes.values()), known_to=known_to))
    if unhidden:
        scene.tell(Edited.of(troop, summary=unhidden))
    if private:
        scene.tell(Edited.of(troop, summary=private, known_to=()))


def _check_fields(fields: Mapping[str, Any], allowed: tuple[str, ...]) -> None:
    for name in fields:
        if name not in allowed:
            message = f"“{name[:MAX_NAME]}” cannot be set here. These can: {', '.join(allowed)}."
            raise Malformed("invalid", message)


def _modifier_in_words(modifier: Mapping[str, Any]) -> str:
    lasting = for_rounds(modifier.get("rounds"), "round")
    return f"{modifier['name']} {modifier['value']:+}{lasting}"


def _describe(field: str, old: object, new: object) -> str:
    label = LABELS.get(field, field.replace("_", " "))
    if new is None:
        return f"{label} removed"
    if field == "arrives":
        return "to arrive when called" if new == "called" else f"to arrive in round {new}"
    if isinstance(new, bool):
        return label if new else f"no longer {label}"
    if isinstance(new, int):
        return f"{label} set to {new}" if old is None else f"{label} {old} → {new}"
    if field == "tags" and isinstance(new, list):
        return f"tagged {' and '.join(new)}" if new else "tags removed"
    if isinstance(new, list) and all(isinstance(item.get("value"), int) for item in new):
        return f"{label} now " + (" and ".join(map(_modifier_in_words, new)) or "none")
    # Only numbers are spelt out: an old name may be one that only the GM ever knew.
    return f"{label} changed"
