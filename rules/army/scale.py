"""Converts an army list's distances, such as “30 ft”, into squares."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.army.heading import Heading, Table, find_start, headings_of
from rules.core.army_columns import FULL_WIDTH, SIZE, Column, tidy
from rules.core.measures import split_measure
from rules.errors import Malformed

_GROUPED = r"[1-9]\d{0,2}(?:,\d{3}){1,2}"
_NUMBER = re.compile(rf"(?>(?P<grouped>{_GROUPED})(?!\d)|\d{{1,9}}(?:[.,]\d{{1,9}})?)(?!\d|d\d)")
_ONLY_A_UNIT = re.compile(r"\s*(?:[^\W\d]*|['’′\"”″]{1,2})\.?")


class Distances(NamedTuple):
    """The columns of a list that are in one other unit where squares are wanted."""

    measure: str
    headings: Sequence[Heading]
    start: int
    """The index of the first row that may be a troop."""

    def in_squares(self, table: Table, square: str) -> tuple[Table, list[str]]:
        """The converted table, and a remark for each cell that said more than one distance.

        `square` is a square's length as typed. Cells that cannot be converted stay as they are.
        """
        match = _NUMBER.fullmatch(square.translate(FULL_WIDTH).strip())
        if not match or not (length := _value(match)):
            given = f"The list gives distances in {self.measure}."
            raise Malformed("invalid", f"{given} Say how many make a square: a number above 0.")
        rows, remarks = [list(row) for row in table], []
        for index in range(max(self.start - 1, 0), len(rows)):
            row = rows[index]
            for heading in (heading for heading in self.headings if heading.place < len(row)):
                given = row[heading.place]
                cell = tidy(given).translate(FULL_WIDTH)
                if heading.column and heading.words and tidy(given) == heading.words:
                    row[heading.place] = heading.column.title
                elif (match := _NUMBER.match(cell)) and self._is_in_measure(cell):
                    # Rounding down must not take away all of a speed or range.
                    squares = max(_value(match) // length, _value(match) > 0)
                    row[heading.place] = type(given)(int(squares))  # A merged cell stays merged.
                    if not _ONLY_A_UNIT.fullmatch(cell, match.end()):
                        kept = f"all of “{cell[:40]}” but {match[0]} {self.measure}"
                        remarks.append(f"Row {index + 1}, {heading}: {kept}.")
        return rows, remarks

    def _is_in_measure(self, cell: str) -> bool:
        return split_measure(cell, self.measure)[1] == self.measure


def find_distances(
    table: Table, columns: Sequence[Column], meanings: Mapping[int, str]
) -> Distances | None:
    """If the list names several units, those of the first."""
    top = find_start(table, columns)
    found = [
        (measure, heading)
        for heading in headings_of(table, top, columns, meanings)
        if (measure := _other_length(heading, table[top.start :]))
    ]
    if not found:
        return None
    first = found[0][0]
    return Distances(first, [heading for measure, heading in found if measure == first], top.start)


def _other_length(heading: Heading, rows: Table) -> str | None:
    column = heading.column
    if not column or column.measure != "squares" or column.key == SIZE.key:
        return None
    named = (split_measure(w, "squares")[1] for w in (heading.words, *heading.filled_cells(rows)))
    return next((measure for measure in named if measure not in ("squares", "people")), None)


def _value(number: re.Match[str]) -> Fraction:
    return Fraction(number[0].replace(",", "" if number["grouped"] else "."))
