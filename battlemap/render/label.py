"""Fits a troop's name, numbers and strength bar inside its own outline, where no plate fits."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product, takewhile
from math import dist
from typing import NamedTuple
from unicodedata import east_asian_width

from django.conf import settings
from PIL import ImageFont

from battlemap.render.outline import UNIT, middle_of
from battlemap.util.sized_cache import SizedCache, cached_in
from rules.grid.squares import Box, Formation, shape_of

PADDING = 12
SIDE_PADDING = 20
SMALLEST = 22
"""The font size below which a name is cut short instead."""
# Heights and sizes, as fractions of the name's font size.
LINE, NUMBERS, BAR = 1.1, 0.8, 0.42


class Text(NamedTuple):
    words: str
    kind: str
    x: int
    y: int
    size: int
    length: int
    """The exact width to draw, whichever font the browser uses."""


class Bar(NamedTuple):
    """The strength bar, and the side's mark to its left."""

    x: int
    y: int
    width: int
    mark_x: int
    mark_y: int
    mark_size: int


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Label(NamedTuple):
    """Its parts are measured from its middle."""

    x: int
    y: int
    angle: int
    texts: list[Text]
    """The lines of the name, and then the numbers."""
    bar: Bar
    plate: Rect


class _Layout(NamedTuple):
    names: tuple[str, ...]
    numbers: tuple[str, ...]
    inline: bool = False
    """The one line of numbers follows the name on its line."""

    @property
    def width(self) -> float:
        name = max(map(text_width, self.names))
        numbers = max(map(text_width, self.numbers), default=0) * NUMBERS
        return name + 0.5 + numbers if self.inline else max(name, numbers, 1.5)

    @property
    def height(self) -> float:
        return (len(self.names) + (0 if self.inline else len(self.numbers) * NUMBERS)) * LINE + BAR


class _Fit(NamedTuple):
    score: float
    size: float
    layout: _Layout
    box: Box
    upright: bool


def fit_label(formation: Formation, name: str, numbers: str) -> Label:
    """Cached by shape, so a troop that only moves is not fitted again."""
    shape, (x, y) = shape_of(formation)
    label = _fit_to_shape(shape, name, numbers)
    return label._replace(x=label.x + x * UNIT, y=label.y + y * UNIT)


@cached_in(SizedCache(mebibytes=3), lambda _, formation, *words: 1500 + 150 * len(formation))
def _fit_to_shape(formation: Formation, name: str, numbers: str) -> Label:
    lines = tuple(numbers.splitlines())
    has_room = _best_fit(formation, "…", lines).size >= SMALLEST
    words = name
    while (fit := _best_fit(formation, words, lines if has_room else ())).size < SMALLEST:
        if len(words) <= 4:
            break
        words = words[: min(len(words) * 4 // 5, len(words) - 2)].rstrip() + "…"
    if words != name and not has_room:
        fit = _best_fit(formation, name.strip()[0], ())
    return _place(*fit[1:])


def _best_fit(formation: Formation, name: str, numbers: tuple[str, ...]) -> _Fit:
    largest, middle = max(43, min(36 + len(formation) // 2, 64)), middle_of(*formation)
    fits = []
    for box, layout in product(_rectangles(formation), _layouts(name, numbers)):
        for upright in (False, True) if box.height > box.width else (False,):
            across, down = (box.height, box.width) if upright else (box.width, box.height)
            size = min(
                largest,
                (across * UNIT - 2 * SIDE_PADDING) / layout.width,
                (down * UNIT - 2 * PADDING) / layout.height,
            )
            score = size * (0.65 if upright else 1) * (0.85 if layout.inline else 1)
            score -= 2 * len(layout.names) + dist(middle, middle_of(box[:2], box[2:])) / 60
            fits.append(_Fit(score, size, layout, box, upright))
    return max(fits, key=lambda fit: (fit.size >= SMALLEST, fit))


def _layouts(name: str, numbers: tuple[str, ...]) -> Iterator[_Layout]:
    yield _Layout((name,), numbers)
    if len(numbers) > 2:
        yield _Layout((name,), (" · ".join(numbers[:-1]), numbers[-1]))
    if numbers:
        yield _Layout((name,), (" · ".join(numbers),))
        yield _Layout((name,), (" · ".join(numbers),), inline=True)
    if len(words := name.split()) > 1:
        splits = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
        yield _Layout(min(splits, key=lambda lines: max(map(text_width, lines))), numbers)


def _place(size: float, layout: _Layout, box: Box, upright: bool) -> Label:
    width, height = layout.width * size, layout.height * size
    texts, top = [], -height / 2
    rows = [(words, 1.0) for words in layout.names] + [(words, NUMBERS) for words in layout.numbers]
    for words, scale in rows:
        length, x, baseline = text_width(words) * size * scale, 0.0, top + size * scale * 0.9
        if layout.inline:
            x = (length - width) / 2 if scale == 1 else (width - length) / 2
            baseline = -height / 2 + size * 0.9
        sizes = map(round, (x, baseline, size * scale, length))
        texts.append(Text(words, "name" if scale == 1 else "numbers", *sizes))
        top += size * scale * LINE

    x, y = middle_of(box[:2], box[2:])
    mark, left = BAR * size, -min(width, 5 * size) / 2
    top = height / 2 - mark
    bar = (left + 1.5 * mark, top + mark / 2, -2 * left - 1.7 * mark, left, top, mark)
    plate = Rect(*map(round, (-width / 2 - 9, -height / 2 - 2, width + 18, height + 4)))
    return Label(x, y, -90 if upright else 0, texts, Bar(*map(round, bar)), plate)


@lru_cache(maxsize=64)
def _rectangles(formation: Formation) -> tuple[Box, ...]:
    """The rectangles inside the formation that cannot be made taller or wider."""
    found = []

    def holds(left: int, top: int, right: int, bottom: int) -> bool:
        return formation.issuperset(product(range(left, right + 1), range(top, bottom + 1)))

    for left, top in formation:
        right, bottom = left + len(formation), top
        while (left, bottom) in formation:
            run = takewhile(formation.__contains__, product(range(left, right + 1), [bottom]))
            right = max(run)[0]
            if not (
                holds(left, bottom + 1, right, bottom + 1)
                or holds(left, top - 1, right, top - 1)
                or holds(left - 1, top, left - 1, bottom)
            ):
                found.append(Box(left, top, right, bottom))
            bottom += 1
    return tuple(found)


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(settings.ASSETS_DIR / "static/fonts/inter-600.ttf", size)


@lru_cache(maxsize=4096)
def text_width(words: str) -> float:
    """The width in ems. Our font lacks East Asian wide characters, which count as one em each."""
    narrow = "".join(letter for letter in words if east_asian_width(letter) not in "WF")
    return max(font(100).getlength(narrow) / 100 + len(words) - len(narrow), 0.1)
