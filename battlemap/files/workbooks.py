"""A spreadsheet's cells as text.

Calamine reads the values, but omits formula errors and merged cells in ODS. Those
are taken from the file's XML.
"""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from xml.etree.ElementTree import Element, ParseError, fromstring, iterparse
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from battlemap.util.limits import LARGE_FILE, TooLarge, check_size
from rules import Malformed
from rules.army.cells import Merged, Uncalculated, is_error

MAX_ROWS, MAX_COLUMNS = 20_000, 500
SIGNATURES = (b"PK", b"\xd0\xcf\x11\xe0")
ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
ODS_CONTENT = "content.xml"
DAMAGE = (
    CalamineError,
    BadZipFile,
    ZlibError,
    ParseError,
    NotImplementedError,
    KeyError,
    ValueError,
)

Place = tuple[int, int]
"""A row and a column, from 0."""


@dataclass
class Markup:
    """What a sheet's XML adds to its values."""

    failed_formulas: dict[Place, str] = field(default_factory=dict)
    merges: list[tuple[Place, Place]] = field(default_factory=list)


def read_workbook(data: bytes) -> dict[str, list[list[str]]]:
    """The visible sheets, by name."""
    try:
        archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
        if archive:
            unpacked = sum(part.file_size for part in archive.infolist())
            check_size(unpacked, LARGE_FILE, "Unpacked, a spreadsheet")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        is_ods = archive is not None and ODS_CONTENT in archive.namelist()
        sheets = {n: book.get_sheet_by_name(n, load_merged_cells=not is_ods) for n in shown}
        # Check the size first, because reading the XML is slow.
        for last_row, last_column in (sheet.end or (0, 0) for sheet in sheets.values()):
            check_extent(last_row + 1, last_column + 1)
        markups = (_ods_markup if is_ods else _xlsx_markup)(archive) if archive else {}
        cells = {}
        for name, sheet in sheets.items():
            markup = markups.get(name, Markup())
            merges = markup.merges if is_ods else sheet.merged_cell_ranges
            cells[name] = _cells(sheet, markup.failed_formulas, merges)
        return cells
    except DAMAGE:
        raise Malformed("bad_file", "That is not a whole XLSX or ODS spreadsheet.") from None


def check_extent(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        message = f"An army list may have at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns."
        raise TooLarge("too_large", message)


def _cells(
    sheet: CalamineSheet, failed_formulas: dict[Place, str], merges: list[tuple[Place, Place]]
) -> list[list[str]]:
    places = [sheet.end or (0, 0), *failed_formulas]
    height, width = (max(place[axis] for place in places) + 1 for axis in (0, 1))
    check_extent(height, width)
    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    rows += [[] for _ in range(height - len(rows))]
    for row in rows:
        row += [""] * (width - len(row))
    for (y, x), words in failed_formulas.items():
        rows[y][x] = words
    # Valid merges never overlap, so their total area cannot exceed the sheet's.
    room = height * width
    for (top, left), (bottom, right) in merges:
        if top < height and left < width and (words := rows[top][left]):
            # A merged number fills each of its columns. Merged text is a title, so fills one.
            across = range(left, min(right + 1, width) if words.isdecimal() else left + 1)
            down = range(top, min(bottom + 1, height))
            if (room := room - len(across) * len(down)) < 0:
                raise ValueError("Merged cells overlap")
            below = Merged(words)
            for y, x in product(down, across):
                rows[y][x] = below if y > top else words
    return rows


def _text(value: object) -> str:
    """Rounds to the 15 digits that a spreadsheet shows."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _xlsx_markup(archive: ZipFile) -> dict[str, Markup]:
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): link.get("Target", "") for link in links}
    markup = {}
    for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        path = "xl/" + paths[_attribute(sheet, "id")].removeprefix("/").removeprefix("xl/")
        if path in archive.namelist():
            markup[sheet.attrib["name"]] = Markup(dict(_xlsx_failed_formulas(archive, path)))
    return markup


def _xlsx_failed_formulas(archive: ZipFile, path: str) -> Iterator[tuple[Place, str]]:
    number = 0
    for _, row in iterparse(archive.open(path)):
        if not row.tag.endswith("}row"):
            continue
        # A row or cell without a position follows the previous one.
        number, column = int(row.get("r", number + 1)), 0
        for cell in row:
            column = _column_number(cell.get("r", "")) or column + 1
            place, result = (max(number, 1) - 1, column - 1), cell.findtext("{*}v")
            if cell.get("t") == "e":
                yield place, result if result and is_error(result) else "#ERROR!"
            elif cell.find("{*}f") is not None and not result and cell.get("t", "n") == "n":
                yield place, Uncalculated("=")
        row.clear()


def _column_number(reference: str) -> int:
    """28 for “AB7”."""
    letters = re.sub(r"[^A-Z]", "", reference[:3])
    return sum((ord(c) - ord("A") + 1) * 26**power for power, c in enumerate(reversed(letters)))


def _ods_markup(archive: ZipFile) -> dict[str, Markup]:
    sheets: dict[str, Markup] = defaultdict(Markup)
    name, y = "", 0
    for event, element in iterparse(archive.open(ODS_CONTENT), ("start", "end")):
        if (event, element.tag) == ("start", f"{ODS}table"):
            name, y = element.get(f"{ODS}name", ""), 0
        elif (event, element.tag) == ("end", f"{ODS}table-row"):
            x = 0
            for cell in element:
                down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                if down * across > 1:
                    sheets[name].merges.append(((y, x), (y + down - 1, x + across - 1)))
                if cell.get(f"{ODS}formula") and (failure := _ods_failure(cell)):
                    sheets[name].failed_formulas[y, x] = failure
                x += _count(cell, "columns-repeated")
            y += _count(element, "rows-repeated")
            element.clear()
    return sheets


def _ods_failure(cell: Element) -> str | None:
    shown = cell.findtext("{*}p", "")
    kinds = [kind for name, kind in cell.items() if name.endswith("}value-type")]
    if is_error(shown):
        return shown
    if "error" in kinds:
        return "#ERROR!"
    return Uncalculated("=") if not kinds and not len(cell) else None


def _count(element: Element, what: str) -> int:
    return max(int(element.get(f"{ODS}number-{what}", 1)), 1)


def _attribute(element: Element, name: str) -> str | None:
    """Matches any namespace, since strict XLSX has its own."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), None)
