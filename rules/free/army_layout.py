"""Any game's troops in an army list: one row each, with a column for each stat."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rules.core.army_columns import (
    EXTRAS,
    LAST_COLUMNS,
    NAME,
    SIZE,
    Column,
    listed,
    normalized,
    number,
    text,
)
from rules.core.army_layout import ArmyLayout, Row, Values
from rules.free.troop import MAX_DISTANCE, MAX_HEALTH, MAX_STATS, FreeBattle, FreeTroop, Stat

STAT_PREFIX = "Stat: "
"""Goes before the name of a stat that would otherwise be read as another column."""
_distance = number(0, MAX_DISTANCE)
_rolls = listed(
    r"(.{1,80}?)(?:: ?| )([-+]?\d*d\d[-+−\ddkh>=≥ ]*?)",
    "Spears 2d6+1; Morale d20",
    lambda match: {"name": match[1], "formula": match[2]},
)


def _health(cell: str) -> Any:
    """A number, which may have its dice after it: “22 (4d8+4)”."""
    return number(0, MAX_HEALTH)(re.sub(r" ?\(\d*d\d[-+−\d ]*\)$", "", cell))


class FreeArmyLayout(ArmyLayout):
    columns = (
        NAME,
        SIZE._replace(required=True, aliases=f"{SIZE.aliases},unit size"),
        Column("Health", _health, "hp,hit points", required=True),
        Column("Speed", _distance, measure="squares"),
        Column("Range", _distance, measure="squares"),
        Column("Rolls", _rolls),
        *EXTRAS,
        Column("Max health", _health, "max hp,maximum health", own_key="maximum"),
        *LAST_COLUMNS,
    )
    examples = (
        {"name": "Spearmen", "size": 9, "health": 30, "speed": 4, "rolls": "Spears 2d6+1"}
        | {"others": [("Armour", "14"), ("Morale", "Steady")]},
        {"name": "Archers", "size": 6, "health": 18, "speed": 5, "range": 12, "emblem": "bow"}
        | {"rolls": "Bows 6d10>=7", "others": [("Armour", "11"), ("Morale", "Shaky")]},
    )
    damage_fields = ()
    other_columns_are = "A stat"

    def read_other(self, heading: str, cell: str) -> Any:
        return {"name": heading.removeprefix(STAT_PREFIX), "value": text()(cell)}

    def faults(self, rows: Sequence[Row], row: Row) -> Iterator[str]:
        if (count := len(self.others_in(row))) > MAX_STATS:
            yield f"{count} columns would be stats, and a troop has {MAX_STATS}. Ignore some."

    def distances_of(self, troop: FreeTroop) -> dict[str, int]:
        distances = {"speed": troop.speed, "range": troop.range}
        return {name: squares for name, squares in distances.items() if squares is not None}

    def sheet_of(self, rows: Sequence[Row]) -> dict[str, Any]:
        values, keys = rows[0].values, ("health", "maximum", "speed", "range", "rolls")
        sheet = {key: values[key] for key in keys if key in values}
        return sheet | {"stats": self.others_in(rows[0])}

    def rows_of(self, battle: FreeBattle, troop: FreeTroop, *, restored: bool) -> list[Values]:
        return [
            {
                "health": troop.maximum if restored else troop.health,
                "maximum": troop.maximum,
                "speed": troop.speed,
                "range": troop.range,
                "rolls": "; ".join(f"{roll.name}: {roll.formula}" for roll in troop.rolls),
                "others": [(self._heading_of(stat), stat.value) for stat in troop.stats],
            }
        ]

    def _heading_of(self, stat: Stat) -> str:
        is_taken = any(normalized(stat.name) in column.headings for column in self.columns)
        return STAT_PREFIX * is_taken + stat.name
