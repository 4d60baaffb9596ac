"""Template tags and filters, available in every template."""

from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any, get_args

import segno
from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince

from battlemap.render import palette
from battlemap.render.ground import door_id, ground_drawing
from battlemap.render.ground_themes import THEMES, swatches
from battlemap.render.odds import chart_of, percent
from battlemap.render.outline import UNIT, middle_of
from battlemap.render.troops import Piece
from battlemap.render.zones import zone_drawing
from battlemap.util.json_text import json_text
from battlemap.util.sized_cache import SizedCache, cached_in
from rules.core.sides import Side
from rules.grid.generation.kinds import FieldKind
from rules.grid.squares import Square

register = template.Library()
register.simple_tag(ground_drawing)
register.filter(door_id)
register.simple_tag(zone_drawing)
register.filter(swatches)
register.filter("theme_colours", lambda theme: THEMES[theme])
register.simple_tag(lambda: list(THEMES), name="themes")
register.simple_tag(lambda: get_args(FieldKind), name="field_kinds")
register.filter(chart_of)
register.filter(percent)
register.filter("words", lambda text: text.split())
register.filter("negated", lambda value: not value)
register.filter("as_json", json_text)


@register.simple_tag
def command(kind: str, **fields: Any) -> SafeString:
    """The attribute that makes a button or form send a command."""
    return format_html('data-command="{}"', json_text({"type": kind, **fields}))


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag
def mark(colour: str | None) -> SafeString:
    """A side's symbol, for colour-blind users."""
    markup = '<svg class="mark {0}" aria-hidden="true"><use href="#mark-{0}"/></svg>'
    return format_html(markup, colour)


@register.filter
def dark_colour(side: Side | None) -> str:
    return palette.SIDES[side.colour if side else None][1]


@register.simple_tag
def include_piece(name: str, piece: Piece) -> SafeString:
    """A part of a troop's drawing, kept for all screens. It cannot show fronts or who commands."""
    return _render_piece(name, replace(piece, is_commanded=False, fronts=(), touching=()))


def _size_of(markup: SafeString, _: str, piece: Piece) -> int:
    return 2000 + len(markup) + 64 * len(piece.squares)


@cached_in(SizedCache(mebibytes=6), _size_of)
def _render_piece(name: str, piece: Piece) -> SafeString:
    return render_to_string(name, {"piece": piece})


@register.filter
@lru_cache(maxsize=64)
def qr_code(url: str) -> SafeString:
    # `make` might choose a Micro QR code, which phones cannot read.
    code = segno.make_qr(url)
    return mark_safe(code.svg_inline(svgclass="qr", omitsize=True, light="#fff", title="QR code"))


@register.filter
def ago(moment: datetime) -> str:
    since = timesince(moment)
    return "just now" if since.startswith("0") else f"{since} ago"


@register.filter
def at(mapping: dict[Any, Any], key: Any) -> Any:
    return mapping.get(key)


@register.filter
def paired(firsts: list[Any], seconds: list[Any]) -> list[tuple[Any, Any]]:
    return list(zip(firsts, seconds, strict=False))


@register.filter
def spaced(name: str) -> str:
    return name.replace("_", " ")


@register.filter
def units(squares: float) -> float:
    """Converts squares to SVG units."""
    return round(squares * UNIT, 3)


@register.simple_tag
def centred_on(*squares: Square) -> SafeString:
    return format_html('transform="translate({} {})"', *middle_of(*squares))
