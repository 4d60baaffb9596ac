"""How one rule set's troops are written as rows."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

from rules.core.army_columns import Column

Values = dict[str, Any]
"""A row's filled cells, by their column's key."""

OTHER = "other"
"""Begins the key of each column that is not one of a layout's own."""


class Row(NamedTuple):
    number: int
    values: Values
    merged: frozenset[str] = frozenset()
    """The keys of the values that come from a cell merged down from above."""


class ArmyLayout(ABC):
    columns: ClassVar[tuple[Column, ...]]
    examples: ClassVar[tuple[Values, ...]]
    damage_fields: ClassVar[tuple[str, ...]]
    """The extra fields, such as wounds, that let a troop arrive already hurt."""
    other_columns_are: ClassVar[str] = ""
    """What a column with an unknown heading is taken for; empty if it is ignored."""

    def read_other(self, heading: str, cell: str) -> Any:
        """The value of a cell in such a column. Raises a ValueError as a column's reader does."""
        return cell

    def others_in(self, row: Row) -> list[Any]:
        return [value for key, value in row.values.items() if key.startswith(OTHER)]

    def grouped(self, rows: Sequence[Row]) -> Iterator[list[Row]]:
        """The rows of each troop."""
        return ([row] for row in rows)

    def needed(self, rows: Sequence[Row], row: Row) -> list[str]:
        """The keys of the cells that must be filled in one of a troop's rows."""
        return [column.key for column in self.columns if column.required]

    def faults(self, rows: Sequence[Row], row: Row) -> Iterable[str]:
        """Errors in one of a troop's rows, other than unreadable cells."""
        return ()

    def unused(self, rows: Sequence[Row], row: Row) -> Iterable[str]:
        """A sentence for each thing in one of a troop's rows that will have no effect."""
        return ()

    def gathered(self, rows: Sequence[Row]) -> Values:
        """The values of the whole troop, merged from its rows."""
        return rows[0].values

    def distances_of(self, troop: Any) -> dict[str, int]:
        """Its distances in squares by name, for the GM to check before it is added."""
        return {}

    @abstractmethod
    def sheet_of(self, rows: Sequence[Row]) -> dict[str, Any]:
        """A troop's own fields as in a battle file."""

    @abstractmethod
    def rows_of(self, battle: Any, troop: Any, *, restored: bool) -> list[Values]:
        """The troop's rows. With `restored`, its losses are left out.

        A row's `others` are the headings and cells of the columns that are not the layout's own.
        """
