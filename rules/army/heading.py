"""Finds an army list's heading row, and what each column holds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.army.columns import Column, bare, tidy

Table = Sequence[Sequence[str]]

SEARCHED_ROWS = 50


class Heading(NamedTuple):
    place: int
    words: str
    column: Column | None

    @property
    def letter(self) -> str:
        """As a spreadsheet names it."""
        before, last = divmod(self.place, 26)
        return (Heading(before - 1, "", None).letter if before else "") + chr(ord("A") + last)

    def __str__(self) -> str:
        return (
            f"column {self.letter} ({self.words[:40]})" if self.words else f"column {self.letter}"
        )


def likeness(table: Table, columns: Sequence[Column]) -> tuple[int, int]:
    """How many columns the likeliest heading row names, and then how wide it is."""
    return _score(table[heading_row(table, columns)], columns) if table else (0, 0)


def heading_row(table: Table, columns: Sequence[Column]) -> int:
    """Titles and empty rows may come first."""
    filled = [index for index, row in enumerate(table) if any(cell.strip() for cell in row)]
    scores = {index: _score(table[index], columns) for index in filled[:SEARCHED_ROWS]}
    best = max(scores, key=scores.__getitem__, default=0)
    # One familiar word proves nothing; a list in another language starts at its first full row.
    return best if not scores or scores[best][0] > 1 else max(scores, key=lambda i: scores[i][1])


def headings_of(
    table: Table, row: int, columns: Sequence[Column], meanings: Mapping[int, str]
) -> list[Heading]:
    """Every column that has anything in it. `meanings` are the GM's say, by place."""
    by_key, known = {column.key: column for column in columns}, _by_heading(columns)
    used = {place for cells in table[row:] for place, cell in enumerate(cells) if cell.strip()}
    headings = []
    for place in sorted(used):
        words = tidy(table[row][place]) if place < len(table[row]) else ""
        column = by_key.get(meanings[place]) if place in meanings else known.get(bare(words))
        headings.append(Heading(place, words, column))
    return headings


def _by_heading(columns: Sequence[Column]) -> dict[str, Column]:
    return {heading: column for column in columns for heading in column.headings}


def _score(cells: Sequence[str], columns: Sequence[Column]) -> tuple[int, int]:
    known, filled = _by_heading(columns), [cell[:100] for cell in cells if cell.strip()]
    return len({known[bare(cell)].key for cell in filled if bare(cell) in known}), len(filled)
