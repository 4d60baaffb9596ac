"""The rows of an exported battle. Each class lists the columns of the model of its name."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from rules.battle import MAX_TROOPS
from rules.changes import Change
from rules.grid.field import Digest
from rules.parsing import Name, OptionalText

Count = Annotated[int, Meta(ge=0, lt=2**31)]
Moment = Annotated[datetime, Meta(tz=True)]


class BattleRecord(Struct):
    name: Name
    rules: Name
    options: dict[str, Any]
    field: dict[str, Any]
    figures: list[Any]
    turn: dict[str, Any]
    version: Count
    played_at: Moment


class SideRecord(Struct):
    slug: Name
    position: Annotated[int, Meta(ge=0, le=100)]
    name: Name
    team: OptionalText
    colour: Name
    automatic: bool


class TroopRecord(Struct):
    side: Name
    """The side's slug."""
    slug: Name
    serial: Count
    name: Name
    squares: list[Any]
    hidden: bool
    destroyed: bool
    sheet: dict[str, Any]


class LogEntryRecord(Struct):
    version: Count
    schema: Count
    kind: Literal["step", "undo", "redo"]
    side: OptionalText
    command_id: Annotated[str, Meta(max_length=200)]
    events: Annotated[list[dict[str, Any]], Meta(min_length=1)]
    changes: list[Change]
    step: Count | None
    """That entry's version."""
    undo_top: Count | None
    redo_top: Count | None
    made_at: Moment
    joins: Count | None = None


class MapImageRecord(Struct):
    digest: Digest
    """Its bytes are the archive's `maps/DIGEST.webp`."""


class Records(Struct):
    format: int
    battle: BattleRecord
    sides: list[SideRecord]
    troops: Annotated[list[TroopRecord], Meta(max_length=MAX_TROOPS)]
    log: list[LogEntryRecord]
    images: list[MapImageRecord]
