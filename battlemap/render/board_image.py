"""The board as an image, made from the templates that the page uses."""

from collections.abc import Collection, Mapping
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element

from django.template.loader import render_to_string
from PIL import Image

from battlemap.access.audience import View
from battlemap.render.ground import BOARD
from battlemap.render.outline import UNIT
from battlemap.render.rasterize import Rasterizer, parse
from battlemap.render.screen import MAP_REGIONS, Screen, board_regions
from rules.grid.field import Field

GROUND = ("backdrop", "ground")
"""The regions that depend on the field alone."""
PIECES = tuple(name for name in MAP_REGIONS if name not in GROUND)
MEADOW = f"*[@fill='url(#{BOARD}-meadow)']"
"""Finds the soft patches of lighter and darker grass."""
MEADOW_SQUARE = 10
"""The pixels to a square at which they are drawn. Gradients are slow, and enlarge without loss."""


class _Markup(NamedTuple):
    sprites: list[Element]
    meadow: list[Element]
    """What is under all the layers, and has no sharp edge. Empty unless the ground is country."""
    layers: list[Element]

    @property
    def runs(self) -> list[tuple[bool, list[Element]]]:
        """The layers from the bottom up, in runs that are either all ground or all pieces."""
        return [(is_ground, [*run]) for is_ground, run in groupby(self.layers, _is_ground)]


def draw_board(
    view: View, pictures: Mapping[str, bytes], square: int, regions: Collection[str] = MAP_REGIONS
) -> Image.Image:
    """`square` is in pixels."""
    field, (sprites, meadow, layers) = view.battle.field, _markup(view, regions)
    board = _base_image(field, meadow, square)
    image = _rasterizer(field, pictures, square).draw([*sprites, *layers])
    board.paste(image, mask=image)
    return board


class DrawnGround:
    """A field that is drawn once, and then given the pieces of any number of moments."""

    def __init__(self, view: View, pictures: Mapping[str, bytes], square: int) -> None:
        self.field = view.battle.field
        self._rasterizer = _rasterizer(self.field, pictures, square)
        markup = _markup(view, GROUND)
        self._base = _base_image(self.field, markup.meadow, square)
        self._images = []
        for run in (run for is_ground, run in markup.runs if is_ground):
            others = Element("defs")
            others.extend(layer for layer in markup.layers if layer not in run)
            self._images.append(self._rasterizer.draw([*markup.sprites, others, *run]))

    def with_pieces(self, view: View) -> Image.Image:
        markup, grounds = _markup(view, PIECES), iter(self._images)
        board = self._base.copy()
        for is_ground, run in markup.runs:
            image = next(grounds) if is_ground else self._rasterizer.draw([*markup.sprites, *run])
            board.paste(image, mask=image)
        return board


def _rasterizer(field: Field, pictures: Mapping[str, bytes], square: int) -> Rasterizer:
    return Rasterizer((field.width * square, field.height * square), square / UNIT, pictures)


def _base_image(field: Field, meadow: list[Element], square: int) -> Image.Image:
    size = field.width * square, field.height * square
    if not meadow:
        return Image.new("RGB", size)
    small = _rasterizer(field, {}, min(square, MEADOW_SQUARE)).draw(meadow)
    return small.convert("RGB").resize(size, Image.Resampling.BILINEAR)


def _markup(view: View, wanted: Collection[str]) -> _Markup:
    regions = {
        name: region.render() if name in wanted else ""
        for name, region in board_regions(Screen(view.audience), view).items()
    }
    page = parse(render_to_string("board/map.html", {"view": view, "regions": regions}))
    for parent in page.findall(".//*[@role='button']/.."):
        parent[:] = [child for child in parent if child.get("role") != "button"]
    # These clip to the field, as the image's own edges do, and clipping is slow in resvg.
    for name in GROUND:
        for frame in page.findall(f".//*[@id='{name}']/svg"):
            frame.set("overflow", "visible")
    _join_pieces(page)
    meadow = _take_meadow(page)
    return _Markup(page.findall("svg"), meadow, page.findall(".//*[@id='board']/*"))


def _join_pieces(page: Element) -> None:
    """Makes each shape of the ground one path, as resvg draws a pattern afresh for every path."""
    for shape in page.findall(".//*[@id='ground']//defs/g"):
        if len(shape) > 1 and all(piece.attrib.keys() == {"id", "d"} for piece in shape):
            shape[:] = [Element("path", d="".join(piece.attrib["d"] for piece in shape))]


def _take_meadow(page: Element) -> list[Element]:
    """Removes the meadow and the backdrop, which it covers. Returns it with what it refers to."""
    if (group := page.find(f".//{MEADOW}/..")) is None:
        return []
    count = list(group).index(group.findall(MEADOW)[0]) + 1
    meadow, group[:] = group[:count], group[count:]
    del page.findall(".//*[@id='backdrop']")[0][:]
    return [*page.findall(".//*[@id='ground']//defs"), *meadow]


def _is_ground(layer: Element) -> bool:
    """A `<use>` repeats the ground's walls above the troops."""
    return layer.get("id") in GROUND or layer.tag == "use"
