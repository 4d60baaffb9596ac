"""The GM's settings for the table screen, pausing and Real dice. Undo does not affect them."""

from typing import Annotated, Any, Literal
from uuid import UUID

import msgspec
from django.db import transaction
from msgspec import Meta, Struct

from battlemap.models import Battle
from battlemap.storage import notices
from rules.parsing import parse, to_plain

Place = Annotated[float, Meta(ge=-1000, le=1000)]
Span = Annotated[float, Meta(ge=0.1, le=10_000)]


class Frame(Struct, frozen=True, forbid_unknown_fields=True):
    """A view of the map: its centre and its size, in squares."""

    x: Place
    y: Place
    width: Span
    height: Span


class Staging(Struct, frozen=True, forbid_unknown_fields=True):
    camera: Literal["whole", "action", "mirror", "locked", "life_size"] = "whole"
    frame: Frame | None = None
    """What a locked camera shows. A life-size one takes only its centre."""
    life_size_frame: Frame | None = None
    """Where the life-size camera was left, kept while another camera uses `frame`."""
    diagonal: Annotated[float, Meta(ge=10, le=300)] = 43
    """The TV's diagonal, in inches."""
    trim: Annotated[float, Meta(ge=50, le=200)] = 100
    """A scale correction in per cent, for a TV that crops its picture or is not its stated size."""
    rotation: Literal[0, 90, 180, 270] = 0
    panel: bool = True
    curtain: bool = False
    paused: bool = False
    """Players' commands are refused."""
    real_dice: bool = False
    """A player's command that rolls waits for its faces."""
    players_type: Literal["none", "own", "all"] = "none"
    """Which of those faces the player types: `all` includes a defender's. The GM gives the rest."""
    next_battle: bool = False
    """Every link is offered the way to the next battle."""


def staging_of(battle_id: UUID) -> Staging:
    stored = Battle.objects.filter(pk=battle_id).values_list("staging", flat=True).get()
    return msgspec.convert(stored, Staging)


def update_staging(battle_id: UUID, changes: Any) -> Staging:
    wanted = parse(changes, dict[str, Any], "The change")
    with transaction.atomic():
        row = Battle.objects.filter(pk=battle_id)
        stored = row.select_for_update().values_list("staging", flat=True).get()
        changed = stored | _keep_life_size(stored, wanted) | wanted
        staging = parse(changed, Staging, "Table screen")
        row.update(staging=to_plain(staging))
    notices.announce(battle_id)
    return staging


def _keep_life_size(stored: dict[str, Any], wanted: dict[str, Any]) -> dict[str, Any]:
    """Restores the life-size camera's position, since miniatures may be standing on the TV."""
    old, new = stored.get("camera"), (stored | wanted).get("camera")
    if old == "life_size" != new:
        return {"life_size_frame": stored.get("frame")}
    if new == "life_size" != old:
        return {"frame": stored.get("life_size_frame") or stored.get("frame")}
    return {}
