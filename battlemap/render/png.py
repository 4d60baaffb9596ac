"""The board as a PNG, for printing or for a campaign journal."""

import io
from collections.abc import Collection, Mapping
from dataclasses import replace

from msgspec import structs

from battlemap.access.audience import View
from battlemap.render.board_image import GROUND, draw_board
from battlemap.render.outline import UNIT
from battlemap.render.screen import MAP_REGIONS
from battlemap.storage import store
from battlemap.util.child_process import draw_in_child
from rules import Malformed
from rules.grid.field import Field, Theme

LONGEST_SIDE = 4096
PRINT_DPI = 100
MAX_PRINTED_SQUARES = 3600


def png(view: View, *, to_print: bool, theme: Theme | None, ground_only: bool) -> bytes:
    """A picture `to_print` has one inch to a square."""
    battle, field = view.battle, view.battle.field
    if to_print and (reason := why_not_printable(field)):
        raise Malformed("too_large_to_print", reason)
    if theme:
        field = structs.replace(field, theme=theme)
        view = replace(view, battle=replace(battle, field=field))
    pictures = store.images_in_use(view.battle_id, battle)
    regions = GROUND if ground_only else MAP_REGIONS
    return draw_in_child(_draw_png, view, pictures, regions, to_print)


def why_not_printable(field: Field) -> str:
    if field.width * field.height <= MAX_PRINTED_SQUARES:
        return ""
    return (
        f"At one inch a square, a map may have up to {MAX_PRINTED_SQUARES:,} squares. "
        f"This one has {field.width * field.height:,} ({field.width} × {field.height})."
    )


def _draw_png(
    view: View, pictures: Mapping[str, bytes], regions: Collection[str], to_print: bool
) -> bytes:
    field = view.battle.field
    square = PRINT_DPI if to_print else min(UNIT, LONGEST_SIDE // max(field.width, field.height))
    image, file = draw_board(view, pictures, square, regions), io.BytesIO()
    image.save(file, "PNG", compress_level=3, dpi=(square, square) if to_print else None)
    return file.getvalue()
