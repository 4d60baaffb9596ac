"""Finds an army list's heading row, and what each column holds."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.core.army_columns import NAME, Column, Reader, is_blank, normalized, tidy
from rules.core.measures import split_measure

Table = Sequence[Sequence[str]]

SEARCHED_ROWS = 50
SURE_HEADINGS = 3
"""A row with this many known headings is the heading row. A troop's row may match one or two."""


class TableStart(NamedTuple):
    words: Sequence[str]
    """The heading row; empty if there is none."""
    start: int
    """The index of the first row that may be a troop."""


class Heading(NamedTuple):
    place: int
    words: str
    column: Column | None
    sample: str = ""
    """The column's first filled cell, which identifies a column with no heading."""

    @property
    def letter(self) -> str:
        """The column's letter in a spreadsheet."""
        before, last = divmod(self.place, 26)
        return (Heading(before - 1, "", None).letter if before else "") + chr(ord("A") + last)

    @property
    def wrong_measure(self) -> str | None:
        """The unit that the heading names, such as “feet”, if the column needs another unit."""
        if not self.column or not self.column.measure:
            return None
        _, measure = split_measure(self.words, self.column.measure)
        return measure if measure != self.column.measure else None

    def filled_cells(self, rows: Table) -> list[str]:
        cells = (tidy(row[self.place]) for row in rows if self.place < len(row))
        return [cell for cell in cells if not is_blank(cell) and cell != self.words]

    def unreadable_cells(self, rows: Table) -> list[str]:
        read = self.column.value_of if self.column else str
        return [cell for cell in self.filled_cells(rows) if not _accepts(read, cell)]

    def __str__(self) -> str:
        return f"column {self.letter}" + (f" ({self.words[:40]})" if self.words else "")


def heading_score(table: Table, columns: Sequence[Column]) -> tuple[int, int]:
    """The number of known headings in the likeliest heading row, and of its filled cells."""
    scores = _scores(table, columns)
    return scores[_likeliest(scores)] if scores else (0, 0)


def find_start(table: Table, columns: Sequence[Column]) -> TableStart:
    """Finds the heading row. Titles and empty rows may come first, or the row may be missing."""
    scores = _scores(table, columns)
    if all(known < SURE_HEADINGS for known, _ in scores.values()):
        first = next((row for row in scores if looks_like_troop(table[row], columns)), None)
        if first is not None:
            # A row of one cell is a title.
            scores = {row: score for row, score in scores.items() if row < first and score[1] > 1}
        if not scores:
            return TableStart((), first or 0)
    return TableStart(table[row := _likeliest(scores)], row + 1)


def looks_like_troop(cells: Sequence[str], columns: Sequence[Column]) -> bool:
    """Whether a row has several numbers, or a word such as “melee” or “hero”."""
    known, filled = _by_heading(columns), [tidy(cell[:100]) for cell in cells if cell.strip()]
    words = [cell for cell in filled if not re.fullmatch(r"[\d.,]+", cell)]
    if len(filled) < 3 or not words:
        return False
    readers = [column.read for column in columns if column.required and column is not NAME]
    has_keyword = any(_accepts(r, w) for w in words if normalized(w) not in known for r in readers)
    return has_keyword or len(filled) - len(words) > 1


def headings_of(
    table: Table, top: TableStart, columns: Sequence[Column], meanings: Mapping[int, str]
) -> list[Heading]:
    """Every column that is not empty. `meanings` holds the GM's choices, by column index."""
    by_key, known = {column.key: column for column in columns}, _by_heading(columns)
    rows = (top.words, *table[top.start :])
    used = {place: c for cells in reversed(rows) for place, c in enumerate(cells) if c.strip()}
    headings = []
    for place in sorted(used):
        words = tidy(top.words[place]) if place < len(top.words) else ""
        column = by_key.get(meanings[place]) if place in meanings else _column_for(words, known)
        headings.append(Heading(place, words, column, used[place]))
    mismatched = {h.place for c in columns for h in _mismatched(c, headings, table[top.start :])}
    mismatched -= meanings.keys()
    return [h._replace(column=None) if h.place in mismatched else h for h in headings]


def _column_for(words: str, known: Mapping[str, Column]) -> Column | None:
    if column := known.get(normalized(words)):
        return column
    column = known.get(normalized(split_measure(words, "")[0]))
    return column if column and column.measure else None


def _mismatched(column: Column, headings: Sequence[Heading], rows: Table) -> list[Heading]:
    """Of several headings that match one column, those whose cells do not suit the column."""

    def fits(heading: Heading) -> bool:
        cells = heading.filled_cells(rows)
        readable = sum(_accepts(column.value_of, cell) for cell in cells)
        return not heading.wrong_measure and readable > len(cells) / 2

    matches = [heading for heading in headings if heading.column is column]
    unfit = [heading for heading in matches if not fits(heading)] if len(matches) > 1 else []
    return unfit if len(unfit) < len(matches) else []


def _accepts(read: Reader, cell: str) -> bool:
    try:
        read(cell)
    except ValueError:
        return False
    return True


def _scores(table: Table, columns: Sequence[Column]) -> dict[int, tuple[int, int]]:
    filled = [index for index, row in enumerate(table) if any(cell.strip() for cell in row)]
    return {index: _score(table[index], columns) for index in filled[:SEARCHED_ROWS]}


def _likeliest(scores: Mapping[int, tuple[int, int]]) -> int:
    best = max(scores, key=scores.__getitem__)
    # One known word may be chance, as in a list in another language. Then take the fullest row.
    return best if scores[best][0] > 1 else max(scores, key=lambda row: scores[row][1])


def _by_heading(columns: Sequence[Column]) -> dict[str, Column]:
    return {heading: column for column in columns for heading in column.headings}


def _score(cells: Sequence[str], columns: Sequence[Column]) -> tuple[int, int]:
    known, filled = _by_heading(columns), [cell[:100] for cell in cells if cell.strip()]
    named = {known[words].key for words in map(normalized, filled) if words in known}
    return len(named), len(filled)
