"""Banners and portraits, on the board and in the panel."""

from typing import Any, NamedTuple

from django import template

from battlemap.render.outline import UNIT
from rules.common.art import ART, PICTURE_NOUNS, OwnerKind, SetArt, banner_picture, own_picture
from rules.core.battle import AnyBattle
from rules.core.unit import Unit

register = template.Library()

BANNER_INSET = 12
BANNER_SIZE, SMALL_BANNER_SIZE = 76, 34
SMALL_TROOP = 2
"""A troop of at most this many squares has the small banner, which leaves its soldiers in view."""


class Banner(NamedTuple):
    image: str
    x: int
    y: int
    size: int


def banner_of(battle: AnyBattle, troop: Unit) -> Banner | None:
    """It stands on the leftmost square of the troop's bottom row."""
    if (image := banner_picture(battle, troop)) is None:
        return None
    x, y = max(troop.squares, key=lambda square: (square[1], -square[0]))
    size = SMALL_BANNER_SIZE if len(troop.squares) <= SMALL_TROOP else BANNER_SIZE
    return Banner(image, x * UNIT + BANNER_INSET, (y + 1) * UNIT - BANNER_INSET - size, size)


def troops_with_changed_banners(old: AnyBattle, new: AnyBattle) -> list[str]:
    if ART.of(old) == ART.of(new):
        return []
    return [t.id for t in new.on_field if banner_picture(old, t) != banner_picture(new, t)]


@register.inclusion_tag("art/picture.html")
def art_picture(battle: AnyBattle, kind: OwnerKind, owner_id: str) -> dict[str, Any]:
    if kind == "troop":
        return {"image": banner_picture(battle, battle.troops[owner_id])}
    return {"image": own_picture(battle, kind, owner_id), "is_round": kind == "figure"}


@register.inclusion_tag("art/controls.html")
def art_controls(battle: AnyBattle, kind: OwnerKind, owner_id: str) -> dict[str, Any]:
    """The GM's buttons to choose and remove a picture."""
    removal = SetArt(image=None, **{kind: owner_id})  # type: ignore[arg-type]
    return {
        "kind": kind,
        "owner_id": owner_id,
        "noun": PICTURE_NOUNS[kind],
        "removal": removal if own_picture(battle, kind, owner_id) else None,
    }
