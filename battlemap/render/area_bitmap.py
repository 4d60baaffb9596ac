"""Any set of a map's squares as a tiny inline PNG.

Sight in wooded country has a ragged border, which as a path would run to tens of kilobytes. A
bitmap is small whatever its shape, and smoothing gives it a soft edge when it is enlarged.
"""

import io
from base64 import b64encode

from PIL import Image

from battlemap.util.sized_cache import SizedCache, cached_in
from rules.grid.area import Area

PIXELS = 2
"""Across a square. The edge fades over one pixel, so the middle of each square is all or none."""
DIGITS_TO_INDEXES = bytes.maketrans(b"01", b"\0\1")


@cached_in(SizedCache(mebibytes=1), lambda png, area, *_: len(png) + area.bits.bit_length() // 8)
def area_bitmap(area: Area, height: int, colour: str, inside: int, outside: int) -> str:
    """A `data:` address for the whole map. `inside` and `outside` are opacities, up to 255."""
    digits = f"{area.bits:0{area.width * height}b}"[::-1].encode()
    squares = Image.frombytes("P", (area.width, height), digits.translate(DIGITS_TO_INDEXES))
    squares.putpalette(bytes.fromhex(colour[1:]) * 2)
    image = squares.resize((area.width * PIXELS, height * PIXELS), Image.Resampling.NEAREST)
    image.save(file := io.BytesIO(), "PNG", bits=1, transparency=bytes([outside, inside]))
    return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
