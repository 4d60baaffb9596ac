"""A troop as somebody who sees it may know it. A field that is not listed as theirs is blank."""

from collections.abc import Callable, Mapping
from functools import cache
from operator import attrgetter
from typing import Any

from msgspec.structs import fields, replace

from rules.core.battle import U
from rules.core.unit import March, Unit

NOT_MOVED = March()


def as_known_to(troops: Mapping[str, U], team: tuple[str, ...], *, in_fog: bool) -> dict[str, U]:
    """A troop with nothing to keep from the team is given as it is, with all that it has cached."""
    known = dict(troops)
    for id_, troop in troops.items():
        is_ally = troop.side in team
        secrets_of, blanks, defaults = _secrets(type(troop), is_ally)
        if secrets_of(troop) != blanks:
            exposed_to = tuple(side for side in troop.exposed_to if side in team and not is_ally)
            known[id_] = replace(troop, **defaults | {"exposed_to": exposed_to})
        if in_fog and not is_ally and troop.march != NOT_MOVED:
            known[id_] = replace(known[id_], march=_seen_in_fog(troop))
    return known


def _seen_in_fog(troop: Unit) -> March:
    """Where it came from, what that cost, and why it halted could each give away the unseen."""
    if not troop.has_moved:
        return NOT_MOVED
    march = troop.march
    origin = march.origin if march.charged else troop.squares
    return March(origin=origin, committed=True, charged=march.charged)


@cache
def _secrets(
    kind: type[Unit], is_ally: bool
) -> tuple[Callable[[Unit], object], tuple[object, ...], dict[str, Any]]:
    """A reader of the fields that are not listed, and their defaults in order and by name."""
    allowed = (*kind.public_fields, *(kind.team_fields if is_ally else ()))
    defaults = {field.name: field.default for field in fields(kind) if field.name not in allowed}
    return attrgetter(*defaults), tuple(defaults.values()), defaults
