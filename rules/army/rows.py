"""Reads the rows under an army list's headings, and tells troops from totals and subheadings."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from rules.army.cells import Merged, Uncalculated, is_error
from rules.army.heading import Heading, Table, TableStart
from rules.core.army_columns import NAME, SIDE, Column, is_blank, normalized, tidy
from rules.core.army_layout import Row, Values

TOTALS = {"total", "totals", "subtotal", "sum", "grandtotal"}

Filled = list[tuple[Heading, Column, str]]


@dataclass
class Body:
    rows: list[Row] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    unread: set[int] = field(default_factory=set)
    """The numbers of the rows that have an unreadable cell."""


SideNamed = Callable[[str], str | None]
"""Gives the name of the side that a subheading refers to, if any."""


def read_body(
    table: Table,
    top: TableStart,
    headings: Sequence[Heading],
    side_named: SideNamed,
    *,
    needs_sides: bool,
) -> Body:
    body, known = Body(), [(h, h.column) for h in headings if h.column]
    required = {column.key for _, column in known if column.required}
    side = next(filter(None, map(side_named, _lone_cells(reversed(table[: top.start])))), None)
    has_sides = False
    lone: list[Row] = []
    """Rows with only a name: subheadings if a troop follows, and otherwise unfinished troops."""
    for number, cells in enumerate(table[top.start :], top.start + 1):
        words = [(h, c, c.tidied(cells[h.place])) for h, c in known if h.place < len(cells)]
        filled = [(h, column, cell) for h, column, cell in words if not is_blank(cell)]
        merged = frozenset(c.key for h, c, _ in filled if isinstance(cells[h.place], Merged))
        only = next(_lone_cells([cells]), None)
        if only and (named := side_named(only)):
            side = named
            continue
        # An empty row, the lower half of a merged one, or the headings again on a new page.
        if all(normalized(cell) == normalized(h.words) or c.key in merged for h, c, cell in filled):
            continue
        values, problems = _values(number, cells, filled)
        # Where a troop needs only numbers, a row of their sums would pass for one.
        is_all_numbers = all(type(values.get(key)) is int for key in required - {NAME.key})
        is_doubtful = problems or is_all_numbers or not required <= values.keys()
        if is_doubtful and _is_total_or_remark(cells, values):
            body.passed_over.append(f"Row {number} is a total or a remark.")
            continue
        if only and values.get(SIDE.key):
            side = values[SIDE.key]
            continue
        if only and values.get(NAME.key):
            lone.append(Row(number, values))
            continue
        if NAME.key not in values:
            body.rows += lone
        elif lone and needs_sides and has_sides and not side:
            row = lone[-1]
            body.problems.append(f"Row {row.number}: “{row.values['name']}” is none of the sides.")
        else:
            body.passed_over += [
                f"Row {r.number} ({r.values['name']}) has only a name." for r in lone
            ]
        if side and SIDE.key not in values:
            values[SIDE.key], has_sides = side, True
        if problems:
            body.problems += problems
            body.unread.add(number)
        body.rows.append(Row(number, values, merged))
        side, lone = None, []
    body.rows += lone
    return body


def _lone_cells(rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """The text of each row that has only one filled cell."""
    for cells in rows:
        filled = [cell for cell in cells if cell.strip()]
        if len(filled) == 1 and not isinstance(filled[0], Merged):
            yield tidy(filled[0])


def _values(number: int, cells: Sequence[str], filled: Filled) -> tuple[Values, list[str]]:
    values, problems = dict.fromkeys(column.key for _, column, _ in filled), []
    for heading, column, cell in filled:
        where = f"Row {number}, {heading}"
        if isinstance(cells[heading.place], Uncalculated):
            remedy = "Open the file in a spreadsheet program and save it again."
            problems.append(f"{where} holds a formula with no result. {remedy}")
        elif is_error(cell):
            problems.append(f"{where} holds an error, “{cell[:40]}”.")
        else:
            try:
                values[column.key] = column.value_of(cell)
            except ValueError as wanted:
                problems.append(f"{where}: “{cell[:40]}” is not {wanted}.")
    return values, problems


def _is_total_or_remark(cells: Sequence[str], values: Values) -> bool:
    first = next(cell.strip() for cell in cells if cell.strip())
    if not TOTALS.isdisjoint((normalized(first), normalized(values.get("name") or ""))):
        return True
    # A row such as “#2” with numbers is a mistyped troop, so it must not be skipped.
    has_numbers = any(type(value) is int for value in values.values())
    return first.startswith("#") and not is_error(first) and not has_numbers
