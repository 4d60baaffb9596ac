"""Turns SVG into pixels, with resvg."""

import io
import re
from array import array
from base64 import b64encode
from collections.abc import Iterable, Mapping
from functools import cache
from math import ceil
from xml.etree.ElementTree import Element, fromstring, tostring

from django.conf import settings
from PIL import Image
from resvg_py import svg_to_bytes

Size = tuple[int, int]

FONTS = ("inter-600.ttf", "im-fell-english-400.ttf")
NOT_IN_OUR_FONTS = re.compile(r"[^\0-\u017f\u0386-\u03ce\u0400-\u045f\u2013-\u2026\u2212]")
NOT_IN_XML = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
PICTURE_ADDRESS = re.compile(r"(\w+)\.webp")


def parse(markup: str) -> Element:
    """Returns an element that holds the markup's own."""
    return fromstring(f"<g>{NOT_IN_XML.sub('', markup)}</g>")


def _view_box(size: Size, scale: float) -> list[float]:
    """resvg copies a pattern's pixels if, in 32-bit floats, its scale times the inverse is 1.
    Otherwise it resamples them, which is three times as slow, so such a scale is rounded up."""
    while True:
        box = [_float32(side / scale) for side in size]
        actual = _float32(min(size[0] / box[0], size[1] / box[1]))
        if _float32(actual * _float32(1 / actual)) == 1:
            return box
        scale *= 1 + 2**-23


def _float32(number: float) -> float:
    return array("f", [number])[0]


class Rasterizer:
    """Draws at one scale. resvg would open any file that an `<image>` names, so each is either
    given one of `pictures`, which are WebP files by digest, or left empty."""

    def __init__(self, size: Size, scale: float, pictures: Mapping[str, bytes]) -> None:
        self._size, self._scale, self._pictures = size, scale, pictures
        self._embedded = cache(self._embed)

    def draw(self, elements: Iterable[Element]) -> Image.Image:
        width, height = self._size
        box = "0 0 {} {}".format(*_view_box(self._size, self._scale))
        svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=box)
        svg.attrib |= {"width": str(width), "height": str(height)}
        svg.extend(elements)
        addresses = {image: image.get("href", "") for image in svg.iter("image")}
        for image, address in addresses.items():
            image.set("href", self._embedded(address, image.get("width"), image.get("height")))
        markup = tostring(svg, encoding="unicode")
        for image, address in addresses.items():
            image.set("href", address)
        png = svg_to_bytes(
            markup,
            font_files=[str(settings.ASSETS_DIR / "static/fonts" / name) for name in FONTS],
            font_family="Inter",
            serif_family="Inter",
            sans_serif_family="Inter",
            # Listing the machine's fonts is slow, and they would be tried before ours.
            skip_system_fonts=not NOT_IN_OUR_FONTS.search("".join(svg.itertext())),
        )
        return Image.open(io.BytesIO(png), formats=["PNG"])

    def _embed(self, address: str, width: str, height: str) -> str:
        if address.startswith("data:image/png;base64,"):
            return address
        named = PICTURE_ADDRESS.search(address)
        if not named or not (data := self._pictures.get(named[1])):
            return "data:,"
        picture, kind = Image.open(io.BytesIO(data), formats=["WEBP"]), "webp"
        scale = self._scale * max(float(width) / picture.width, float(height) / picture.height)
        # resvg skips pixels when it shrinks a picture, which breaks up fine lines.
        if scale < 0.7:
            picture.thumbnail((ceil(picture.width * scale), ceil(picture.height * scale)))
            picture.save(smaller := io.BytesIO(), kind := "png", compress_level=1)
            data = smaller.getvalue()
        return f"data:image/{kind};base64,{b64encode(data).decode()}"
