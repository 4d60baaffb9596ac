"""The rows of an exported battle. Each class lists the columns of the model of its name."""

import zlib
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any, Literal
from zipfile import BadZipFile

from msgspec import Meta, Struct

from battlemap.files.long_json import DiskList
from rules import Malformed
from rules.core.battle import MAX_TROOPS
from rules.core.changes import Change
from rules.core.sides import Briefing
from rules.grid.field import Digest
from rules.parsing import Name, OptionalText, parse

FORMAT = 2
"""Format 1 has no patches, low walls or `parts`. Its readers refuse 2 rather than lose them."""
INDEX = "battle.json"
DAMAGED_ZIP = (BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError)
"""What reading a damaged export or backup raises."""

Count = Annotated[int, Meta(ge=0, lt=2**31)]
Moment = Annotated[datetime, Meta(tz=True)]


class BattleRecord(Struct):
    name: Name
    rules: Name
    options: dict[str, Any]
    field: dict[str, Any]
    turn: dict[str, Any]
    version: Count
    played_at: Moment
    parts: dict[str, Any] = {}


class SideRecord(Struct):
    slug: Name
    position: Annotated[int, Meta(ge=0, le=100)]
    name: Name
    team: OptionalText
    colour: Name
    automatic: bool
    briefing: Briefing = ""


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
    is_art: bool = False

    @property
    def path(self) -> str:
        """Where its bytes are in the archive."""
        return f"maps/{self.digest}.webp"


class Records(Struct):
    """The contents of `INDEX`, except its `log`."""

    format: int
    battle: BattleRecord
    sides: list[SideRecord]
    troops: Annotated[list[TroopRecord], Meta(max_length=MAX_TROOPS)]
    images: list[MapImageRecord]


class Log(DiskList):
    """The index's `log`. Each entry is parsed as it is read."""

    def __iter__(self) -> Iterator[LogEntryRecord]:
        return map(self._entry, range(len(self)))

    def __reversed__(self) -> Iterator[LogEntryRecord]:
        return map(self._entry, reversed(range(len(self))))

    def _entry(self, index: int) -> LogEntryRecord:
        return parse(self.read(index), LogEntryRecord, f"Entry {index + 1} of that battle's log")


def needs_upgrade(message: str, code: str = "unknown_format") -> Malformed:
    return Malformed(code, f"{message} Upgrade Battlemap to open it.")
