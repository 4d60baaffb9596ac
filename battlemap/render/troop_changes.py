"""Which troops a push draws again, and which it only turns or moves the name of."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from battlemap.access.audience import View
from battlemap.render.arrangement import Arrangement
from battlemap.render.art import troops_with_changed_banners
from battlemap.render.troops import Piece, dom_id, piece_of
from rules.core.battle import AnyBattle
from rules.core.knowledge import knowledge


class TroopChanges(NamedTuple):
    redrawn: dict[str, tuple[bool, Piece | None]]
    """By troop id: whether the page has an old drawing to remove, and the new one, if any."""
    rearranged: dict[str, Any]
    """The push's fields for `map/arrangement.js`. One move may turn every enemy on the map."""


def troop_changes(
    old: View, new: View, before: Arrangement, after: Arrangement, changed: list[str]
) -> TroopChanges:
    redrawn = {}
    for id_ in dict.fromkeys(
        [*_affected(old, new, changed), *sorted(before.spots.keys() ^ after.spots)]
    ):
        was, now = old.battle.troops.get(id_), piece_of(new, id_, after)
        has_moved = was and now and was.squares != now.squares
        if has_moved or _unarranged(piece_of(old, id_, before), now) != now:
            redrawn[id_] = id_ in before.facings, now
    if before is after:
        return TroopChanges(redrawn, {})
    turned = {
        i for i, way in after.facings.items() if i not in redrawn and before.facings[i] != way
    }
    plates = {
        dom_id(id_): [end - start for start, end in zip(was_at[:4], spot[:4], strict=True)]
        for id_, spot in after.spots.items()
        if id_ not in redrawn and (was_at := before.spots[id_]) is not spot and was_at != spot
    }
    rearranged = {"turns": _turns(after, turned) if turned else "", "plates": plates}
    return TroopChanges(redrawn, {name: value for name, value in rearranged.items() if value})


def _affected(old: View, new: View, changed: list[str]) -> Iterator[str]:
    """A troop's neighbours are looked at too, since fronts and pins depend on both."""
    yield from troops_with_changed_banners(old.battle, new.battle)
    if new.audience.is_gm and new.battle.has_fog:
        yield from _unseen_marks_changed(old.battle, new.battle)
    # Under initiative, the troop that is to act is highlighted.
    yield from (*changed, old.battle.turn.active or "", new.battle.turn.active or "")
    # Any front may depend on a wall, or on the battle having started.
    everyone = old.battle.in_setup != new.battle.in_setup or old.battle.field != new.battle.field
    for battle in (old.battle, new.battle):
        for troop_id in battle.troops if everyone else changed:
            if troop := battle.troops.get(troop_id):
                yield from (enemy.id for enemy in battle.enemies_touching(troop))


def _unseen_marks_changed(old: AnyBattle, new: AnyBattle) -> Iterable[str]:
    if old.in_setup != new.in_setup:
        return new.troops
    seen = ([knowledge(b, s).troops_seen for b in (old, new)] for s in new.sides_by_id)
    return sorted({id_ for was, now in seen for id_ in was ^ now})


def _unarranged(was: Piece | None, now: Piece | None) -> Piece | None:
    """The old piece, with all that the page can change without new markup changed."""
    if was is None or now is None:
        return was
    return replace(was, facing=now.facing, spot=now.spot if was.spot and now.spot else was.spot)


def _turns(after: Arrangement, turned: set[str]) -> str:
    """A letter for each troop that turned and a dot for each other, with runs as “3n”."""
    letters = (after.facings[i] if i in turned else "." for i in sorted(after.facings, key=dom_id))
    return re.sub(r"(.)\1+", lambda run: f"{len(run[0])}{run[1]}", "".join(letters).rstrip("."))
