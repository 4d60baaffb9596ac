"""The columns of an army list, and how their cells are read."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from rules.core.measures import split_measure
from rules.core.tags import MAX_TAGS, tidy_tags
from rules.core.unit import EMBLEMS, MAX_ARRIVAL, MAX_NOTE
from rules.grid.formation import MAX_SQUARES
from rules.parsing import MAX_NAME

FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
"""Maps the full-width characters of Japanese and Chinese keyboards to ASCII."""

Reader = Callable[[str], Any]
"""Parses a cell, or raises a ValueError whose text finishes the sentence “… is not …”."""


class Column(NamedTuple):
    title: str
    read: Reader
    aliases: str = ""
    """Other headings for the column, separated by commas."""
    required: bool = False
    keeps_lines: bool = False
    measure: str = ""
    """The column's unit, such as “yards”, if it holds lengths or areas."""
    own_key: str = ""
    """For a column whose title does not tell it from the rest."""

    def value_of(self, cell: str) -> Any:
        if self.measure:
            amount, measure = split_measure(cell, self.measure)
            if measure != self.measure:
                raise ValueError(f"in {self.measure} but in {measure}")
            # Anything after the measure, as in “6 squares or 12”, must not be dropped.
            cell = amount if re.fullmatch(r"\s*[^\W\d]*\.?", cell[len(amount) :]) else cell
        return self.read(cell)

    def tidied(self, cell: str) -> str:
        return "\n".join(map(tidy, cell.splitlines())).strip() if self.keeps_lines else tidy(cell)

    @property
    def key(self) -> str:
        return self.own_key or self.title.lower().replace(" ", "_")

    @property
    def headings(self) -> frozenset[str]:
        return _headings(self.title, self.aliases)


@cache
def _headings(title: str, aliases: str) -> frozenset[str]:
    return frozenset(map(normalized, (title, *aliases.split(",")))) - {""}


def normalized(words: str) -> str:
    """Only the letters and digits, in lower case, and without a remark in brackets."""
    unremarked = re.sub(r"[(\[][^()\[\]]*[)\]]", "", words.translate(FULL_WIDTH))
    return "".join(re.findall(r"[^\W_]+", unremarked.casefold()))


def tidy(cell: str) -> str:
    visible = re.sub(r"[\u200b\ufeff]", "", unicodedata.normalize("NFC", cell))
    return " ".join(visible.split())


def is_blank(cell: str) -> bool:
    return cell.strip("-–—:").casefold() in ("", "n/a")


def text(limit: int = MAX_NAME) -> Reader:
    def read(cell: str) -> str:
        if len(cell) > limit or re.search(r"[\x00-\x09\x0b-\x1f\x7f]", cell):
            raise ValueError(f"plain text of at most {limit:,} characters")
        return cell

    return read


def number(lowest: int, highest: int) -> Reader:
    def read(cell: str) -> int:
        cell = cell.translate(FULL_WIDTH)
        if re.fullmatch(r"\d(\.\d{1,9})?[eE]\+?0?\d", cell):
            cell = format(Decimal(cell).normalize(), "f")
        # A formula's result may differ slightly from the whole number that the sheet shows.
        if re.fullmatch(r"\d{1,9}[.,](0{9}|9{9})\d{0,12}", cell):
            cell = str(round(Decimal(cell.replace(",", "."))))
        whole = re.fullmatch(r"'?([+-]?\d{1,9})(?:[.,]0*)?", cell)
        grouped = highest > 999 and re.fullmatch(r"\d{1,3}(?:[., '’]\d{3}){1,2}", cell)
        if whole and grouped:
            raise ValueError("clear: write it with no point or comma")
        value = int(whole[1]) if whole else int(re.sub(r"\D", "", cell)) if grouped else None
        if value is None or not lowest <= value <= highest:
            raise ValueError(f"a whole number from {lowest} to {highest:,}")
        return value

    return read


def choice(meanings: Mapping[Any, str]) -> Reader:
    """`meanings` maps each value to its comma-separated spellings. Errors quote the first."""

    def key(word: str) -> str:
        return normalized(word) or word.casefold().removesuffix("\ufe0f")

    known = {key(word): value for value, words in meanings.items() for word in words.split(",")}

    def read(cell: str) -> Any:
        if key(cell) not in known:
            raise ValueError(" or ".join(words.split(",")[0] for words in meanings.values()))
        return known[key(cell)]

    return read


def listed(item: str, example: str, build: Callable[[re.Match[str]], Any]) -> Reader:
    """Reads a list of items that each match a pattern, separated by semicolons."""
    pattern = re.compile(rf"{item}\s*(?:[;,]\s*|$)", re.IGNORECASE)

    def read(cell: str) -> list[Any]:
        items, at = [], 0
        while at < len(cell):
            if not (match := pattern.match(cell, at)):
                raise ValueError(f"a list such as “{example}”")
            items.append(build(match))
            at = match.end()
        return items

    return read


def split_tags(words: str) -> list[str]:
    """Tags as people list them: with commas, semicolons or line breaks between."""
    tags = filter(None, map(tidy, re.split(r"[,;，；、\n]", words)))
    return list(tidy_tags(tags, "Tags"))


def _tags(cell: str) -> list[str]:
    if len(tags := split_tags(cell)) > MAX_TAGS:
        raise ValueError(f"a list of at most {MAX_TAGS} tags")
    return list(map(text(), tags))


def _arrival(cell: str) -> int | str | None:
    """A round, as “4”, “Round 4” or “4th turn”; “called”; or None for the start."""
    words = cell.translate(FULL_WIDTH).casefold().rstrip(".")
    if re.fullmatch(r"(when |on |if )?call(ed)?", words):
        return "called"
    if re.fullmatch(r"(at )?(the )?start|0", words):
        return None
    digits = re.sub(
        r"^((in|on) )?(round|turn|rd|r|t)\.? ?|(st|nd|rd|th)( round| turn)?$", "", words
    )
    try:
        return int(number(1, MAX_ARRIVAL)(digits))
    except ValueError:
        raise ValueError(f"a round from 1 to {MAX_ARRIVAL}, or “called”") from None


# A spreadsheet saves a tick box as TRUE or FALSE in its own language.
_YES = "yes,y,true,x,1,1.0,[x],✓,✔,☑,✅,wahr,vrai,verdadero,verdadeiro,vero,waar,prawda,истина"
_NO = "no,n,false,0,0.0,[ ],☐,falsch,faux,falso,onwaar,fałsz,ложь"
flag = choice({True: _YES, False: _NO})

NAME = Column("Name", text(), "unit,troop,unit name,troop name,company,formation", required=True)
SIDE = Column("Side", text(), "army,faction")
_SIZE_ALIASES = "squares,square,sq,footprint,size in squares"
SIZE = Column("Size", number(1, MAX_SQUARES), _SIZE_ALIASES, measure="squares")
EXTRAS = (
    SIDE,
    Column("Emblem", choice({emblem: emblem for emblem in EMBLEMS if emblem})),
    Column("Hidden", choice({True: f"{_YES},hidden", False: f"{_NO},visible"})),
    Column("Note", text(MAX_NOTE), "notes,gm note,gm notes,comment,comments", keeps_lines=True),
    Column("Lost", flag, "destroyed"),
)
LAST_COLUMNS = (
    Column("Tags", _tags, "tag", keeps_lines=True),
    Column("Indirect", flag, "indirect fire"),
    Column("Arrives", _arrival, "arrival,arrives in,arrives on,arrival round"),
    Column("Siege", flag, "siege engine"),
)
"""These end every layout, so that programs which read a roster by position find the rest."""
