"""Writes troops as a table that `read_army` reads again."""

from collections.abc import Iterable, Sequence

from rules.core.army_layout import ArmyLayout, Values
from rules.core.battle import AnyBattle
from rules.core.unit import Unit


def write_army(
    battle: AnyBattle, troops: Iterable[Unit], *, restored: bool = False
) -> list[list[str]]:
    rows = []
    for troop in troops:
        first, *others = battle.rules.layout.rows_of(battle, troop, restored=restored)
        side = battle.sides_by_id[troop.side].name
        shared = {"side": side, "emblem": troop.emblem, "hidden": troop.hidden, "note": troop.note}
        shared |= {"tags": ", ".join(troop.tags), "indirect": troop.indirect}
        shared |= {"arrives": troop.arrives if troop.waiting else None, "siege": troop.siege}
        for row in ({**shared, "size": len(troop.squares) or None, **first}, *others):
            rows.append({"name": troop.name, **row, "lost": troop.destroyed or row.get("lost")})
    return _table(battle.rules.layout, rows)


def blank_army(layout: ArmyLayout) -> list[list[str]]:
    return _table(layout, layout.examples)


def _table(layout: ArmyLayout, rows: Sequence[Values]) -> list[list[str]]:
    others = [_by_heading(row.get("others", ())) for row in rows]
    headings = list(dict.fromkeys(key for cells in others for key in cells))
    body = [
        [_cell(row.get(column.key)) for column in layout.columns]
        + [cells.get(key, "") for key in headings]
        for row, cells in zip(rows, others, strict=True)
    ]
    return [
        [*(column.title for column in layout.columns), *(words for words, _ in headings)],
        *body,
    ]


def _by_heading(others: Iterable[tuple[str, str]]) -> dict[tuple[str, int], str]:
    """A heading that one troop has twice gets two columns."""
    cells: dict[tuple[str, int], str] = {}
    for words, cell in others:
        cells[words, sum(earlier == words for earlier, _ in cells)] = cell
    return cells


def _cell(value: object) -> str:
    return "yes" if value is True else "" if value is None or value is False else str(value)
