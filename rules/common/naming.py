"""Ids and names for new troops and figures. A running number could give a hidden troop away."""

import re
from collections.abc import Container
from hashlib import blake2s
from itertools import count

from rules.core.battle import AnyBattle
from rules.core.knowledge import common_knowledge, knowledge
from rules.core.unit import Unit
from rules.grid.squares import Square
from rules.parsing import MAX_NAME


def slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))[:40] or "troop"


def new_troop_id(
    troop: Unit, taken: Container[str], *, is_copy: bool = False, in_fog: bool = False
) -> str:
    """Its name as a slug, plus a hash of its name, side and squares if that may not be unique.

    A troop that may be unseen always gets the hash: a taken slug would show that it exists.
    """
    if not (is_copy or in_fog or troop.is_secret or slug(troop.name) in taken):
        return slug(troop.name)
    stem = slug(_without_number(troop.name))
    digest = blake2s(repr((troop.name, troop.side, sorted(troop.squares))).encode())
    while (troop_id := f"{stem}-{digest.hexdigest()[:6]}") in taken:
        digest.update(b"again")
    return troop_id


def name_for_copy(battle: AnyBattle, troop: Unit) -> str:
    """Numbered among the troops known to all who see it arrive."""
    stem = _without_number(troop.name)[: MAX_NAME - 4]
    known = common_knowledge(battle)
    if battle.has_fog or not known.sees(troop):
        known = knowledge(battle, troop.side)
    taken = {other.name for other in battle.troops.values() if known.sees(other)}
    return next(name for n in count(2) if (name := f"{stem} {n}") not in taken)


def new_figure_id(name: str, taken: Container[str], unseen_at: Square | None = None) -> str:
    """Its name as a slug, numbered if that is taken. One that may be unseen gets a hash."""
    stem = slug(name)
    if unseen_at:
        stem += f"-{blake2s(repr(unseen_at).encode(), digest_size=3).hexdigest()}"
    return next(id_ for n in count(1) if (id_ := f"{stem}-{n}" if n > 1 else stem) not in taken)


def _without_number(name: str) -> str:
    return re.sub(r" \d+$", "", name)
