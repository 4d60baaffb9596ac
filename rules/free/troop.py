"""A troop under a table's own rules: its health, and whatever else they want to note."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from rules.core.battle import Battle
from rules.core.formula import parse_formula
from rules.core.options import GridOptions
from rules.core.scene import Scene
from rules.core.unit import Unit
from rules.errors import Malformed
from rules.parsing import Name, OptionalText

MAX_HEALTH, MAX_DISTANCE, MAX_STATS, MAX_ROLLS = 1_000_000, 999, 12, 8
Health = Annotated[int, Meta(ge=0, le=MAX_HEALTH)]


class Stat(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    value: OptionalText

    @property
    def formula(self) -> str:
        """Its dice, if it is written like “1d8+3 piercing”."""
        formula = re.sub(r"( [^\W\d]+)+$", "", self.value)
        try:
            return formula if parse_formula(formula).pools else ""
        except Malformed:
            return ""


class NamedRoll(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    formula: Name


class FreeTroop(Unit, frozen=True, kw_only=True):
    public_fields = (
        *Unit.public_fields,
        *("health", "maximum", "speed", "range", "stats", "rolls", "has_battered"),
    )

    health: Health
    maximum: Health = 0
    """What healing restores it to. It is never less than `health`."""
    speed: Annotated[int, Meta(ge=0, le=MAX_DISTANCE)] | None = None
    """None for any distance."""
    range: Annotated[int, Meta(ge=0, le=MAX_DISTANCE)] | None = None
    stats: Annotated[tuple[Stat, ...], Meta(max_length=MAX_STATS)] = ()
    rolls: Annotated[tuple[NamedRoll, ...], Meta(max_length=MAX_ROLLS)] = ()
    has_battered: bool = False


FreeBattle = Battle[FreeTroop, GridOptions]
FreeScene = Scene[FreeTroop, GridOptions]
