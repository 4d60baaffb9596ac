"""The ground as keyed pieces, so that a change to the map sends only the pieces that differ."""

from collections.abc import Iterator
from hashlib import blake2s
from typing import Any, cast

from django.utils.safestring import SafeString, mark_safe

from battlemap.render.ground_layers import shapes_of, style_of
from battlemap.render.ground_textures import textures
from battlemap.render.ground_themes import PLAIN, THEMES
from battlemap.render.outline import UNIT
from battlemap.render.region import Region, Swap
from rules.grid.field import Field
from rules.grid.squares import Square

BOARD = "ground"
"""What the ids in the live board's ground start with."""
MAX_REMOVED = 100
"""A group that loses more pieces than this is sent whole, which is quicker to swap in."""


def ground_drawing(field: Field, is_thumbnail: bool = False) -> dict[str, Any]:
    """The context of board/ground.html. Thumbnails share a page, so each has ids of its own."""
    shapes, colours, prefix = _pieces(field), THEMES[field.theme], BOARD
    if is_thumbnail:
        prefix = f"{field.theme}-{blake2s(repr(shapes).encode(), digest_size=4).hexdigest()}"
    return {
        "id": prefix,
        "style": style_of(field),
        "colours": colours,
        "plain": PLAIN,
        "land": _land(field),
        "textures": textures(colours.crown),
        "shapes": {name: _markup(paths, not is_thumbnail) for name, paths in shapes.items()},
    }


def _land(field: Field) -> str:
    """The map and the open ground round it, enough to fill a screen of any shape."""
    margin = 2 * max(field.width, field.height) * UNIT
    right, bottom = field.width * UNIT + margin, field.height * UNIT + margin
    return f"M-{margin}-{margin}H{right}V{bottom}H-{margin}z"


def has_same_frame(old: Field, new: Field) -> bool:
    """Whether the two grounds differ at most in their pieces."""
    frames = [(f.width, f.height, f.theme, style_of(f), not f.backdrop) for f in (old, new)]
    return frames[0] == frames[1]


def ground_swaps(old: Field, new: Field) -> Iterator[Swap]:
    """What turns one ground into another that has the same frame."""
    before = _pieces(old)
    for name, paths in _pieces(new).items():
        if paths != (was := before[name]):
            gone = [key for key, path in was.items() if paths.get(key) != path]
            added = {key: path for key, path in paths.items() if was.get(key) != path}
            if len(gone) > MAX_REMOVED:
                yield Swap(f"{BOARD}-{name}", None, _markup(paths))
            else:
                yield Swap(f"{BOARD}-{name}", gone, _markup(added))
    if old.grid != new.grid:
        context = {"field": new, "id": BOARD}
        yield Swap(f"{BOARD}-grid", None, Region("board/ground/grid.html", context).render())
    if old.labels != new.labels:
        squares = {label.square for label in set(old.labels) ^ set(new.labels)}
        gone = ["place-{}-{}".format(*p.square) for p in old.labels if p.square in squares]
        labels = [label for label in new.labels if label.square in squares]
        yield Swap(
            f"{BOARD}-places", gone, Region("board/ground/places.html", {"labels": labels}).render()
        )


def door_swap(old: Field, new: Field) -> Swap:
    """What turns one field's door handles, which only the GM has, into another's."""
    edges = {door.between for door in set(old.plain_doors) ^ set(new.plain_doors)}
    gone = [door_id(door.between) for door in old.plain_doors if door.between in edges]
    is_whole = len(gone) > MAX_REMOVED
    doors = [door for door in new.plain_doors if is_whole or door.between in edges]
    handles = Region("board/doors.html", {"doors": doors}).render()
    return Swap("doors", None if is_whole else gone, handles)


def door_id(between: tuple[Square, Square]) -> str:
    return "door-{}-{}-{}-{}".format(*between[0], *between[1])


def _pieces(field: Field) -> dict[str, dict[str, str]]:
    """For each shape, the path of each piece by its id."""
    if "ground" not in field.drawings:
        field.drawings["ground"] = {
            name: {f"{name}-{block}": path for block, path in paths}
            for name, paths in shapes_of(field).items()
        }
    return cast(dict[str, dict[str, str]], field.drawings["ground"])


def _markup(paths: dict[str, str], has_ids: bool = True) -> SafeString:
    # Ids and paths are made of numbers and fixed names, and there may be thousands.
    form = '<path id="{}" d="{}"/>' if has_ids else '<path d="{1}"/>'
    return mark_safe("".join(form.format(*piece) for piece in paths.items()))
