"""Converts between the rules' battles and database rows."""

from collections.abc import Collection, Iterable
from typing import Any
from uuid import UUID

import msgspec

from battlemap import models
from rules.catalogue import PARTS, RULE_SETS
from rules.core.battle import AnyBattle, Battle, Turn
from rules.core.sides import Side
from rules.core.unit import Unit
from rules.grid.field import Field
from rules.parsing import to_plain

TROOP_COLUMNS = ("serial", "name", "squares", "hidden", "destroyed")
SIDE_COLUMNS = ("position", "name", "team", "colour", "automatic", "briefing")
BATTLE_COLUMNS = ("name", "options", "field", "turn")


def read_rows(
    row: models.Battle, sides: Iterable[models.Side], troops: Iterable[models.Troop]
) -> AnyBattle:
    rules = RULE_SETS[row.rules]
    plain_sides = [
        {"id": s.slug, "name": s.name, "team": s.team or None}
        | {"colour": s.colour, "automatic": s.automatic, "briefing": s.briefing}
        for s in sides
    ]
    plain_troops = [
        {**troop.sheet, "id": troop.slug, "side": troop.side.slug}
        | {column: getattr(troop, column) for column in TROOP_COLUMNS}
        for troop in troops
    ]
    return Battle(
        name=row.name,
        rules=rules,
        options=msgspec.convert(row.options, rules.options_type),
        field=msgspec.convert(row.field, Field),
        sides=msgspec.convert(plain_sides, tuple[Side, ...]),
        troops={troop["id"]: msgspec.convert(troop, rules.troop_type) for troop in plain_troops},
        parts={
            p: p.from_json(row.parts[p.name]) if p.name in row.parts else p.default for p in PARTS
        },
        turn=msgspec.convert(row.turn, Turn),
    )


def battle_columns(battle: AnyBattle, changed: Collection[str] | None = None) -> dict[str, Any]:
    """The columns of the battle's own row: all of them, or those that hold what has changed."""
    values = {c: getattr(battle, c) for c in BATTLE_COLUMNS if changed is None or c in changed}
    if changed is None or any(part.name in changed for part in battle.parts):
        values["parts"] = {p.name: p.to_json(v) for p, v in battle.parts.items() if v != p.default}
    return dict(to_plain(values))


def write_sides(battle_id: UUID, battle: AnyBattle) -> None:
    """Saves every side, and gives a key to any that has none."""
    rows = []
    for position, side in enumerate(battle.sides):
        columns = {"position": position, "name": side.name, "team": side.team or ""}
        columns |= {"colour": side.colour, "automatic": side.automatic, "briefing": side.briefing}
        rows.append(models.Side(battle_id=battle_id, slug=side.id, **columns))
    models.Side.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["battle", "slug"], update_fields=SIDE_COLUMNS
    )
    whole_side = {"battle_id": battle_id, "role": models.Role.SIDE, "player": ""}
    keyed = set(models.Key.objects.filter(**whole_side).values_list("side", flat=True))
    models.Key.objects.bulk_create(
        models.Key(side=side.id, **whole_side) for side in battle.sides if side.id not in keyed
    )


def write_troops(battle_id: UUID, battle: AnyBattle, ids: Collection[str]) -> None:
    """Saves the troops with these ids, deleting those that the battle no longer has."""
    if gone := [troop_id for troop_id in ids if troop_id not in battle.troops]:
        models.Troop.objects.filter(battle_id=battle_id, slug__in=gone).delete()
    side_pks = dict(models.Side.objects.filter(battle_id=battle_id).values_list("slug", "pk"))
    rows = []
    for troop in (battle.troops[id_] for id_ in ids if id_ in battle.troops):
        identity = {"battle_id": battle_id, "slug": troop.id, "side_id": side_pks[troop.side]}
        rows.append(models.Troop(**identity, **troop_columns(troop)))
    models.Troop.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["battle", "slug"],
        update_fields=[*TROOP_COLUMNS, "side", "sheet"],
    )


def troop_columns(troop: Unit) -> dict[str, Any]:
    sheet = to_plain(troop)
    del sheet["id"], sheet["side"]
    return {column: sheet.pop(column) for column in TROOP_COLUMNS} | {"sheet": sheet}
