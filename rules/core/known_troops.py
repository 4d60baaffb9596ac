"""A troop as somebody who sees it may know it. A field that is not listed as theirs is blank."""

from functools import cache
from typing import Any

from msgspec.structs import fields, replace

from rules.core.battle import U
from rules.core.unit import March, Unit


def as_team_knows(troop: U) -> U:
    return _blanked(troop, _secrets(type(troop), is_ally=True))


def as_others_know(troop: U, team: tuple[str, ...], *, in_fog: bool) -> U:
    known = _blanked(troop, _secrets(type(troop), is_ally=False))
    if exposed_to := tuple(side for side in troop.exposed_to if side in team):
        known = replace(known, exposed_to=exposed_to)
    if in_fog and (march := _seen_in_fog(troop)) != troop.march:
        known = replace(known, march=march)
    return known


def _seen_in_fog(troop: Unit) -> March:
    """Where it came from, what that cost, and why it halted could each give away the unseen."""
    if not troop.has_moved:
        return March()
    march = troop.march
    origin = march.origin if march.charged else troop.squares
    return March(origin=origin, committed=True, charged=march.charged)


def _blanked(troop: U, defaults: dict[str, Any]) -> U:
    differing = {name: blank for name, blank in defaults.items() if getattr(troop, name) != blank}
    return replace(troop, **differing) if differing else troop


@cache
def _secrets(kind: type[Unit], *, is_ally: bool) -> dict[str, Any]:
    """The default of each field that is not listed."""
    allowed = (*kind.public_fields, *(kind.team_fields if is_ally else ()))
    return {field.name: field.default for field in fields(kind) if field.name not in allowed}
