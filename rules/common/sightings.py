"""Where each side last saw the enemies that are now in the fog."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.core.battle import AnyBattle
from rules.core.knowledge import (
    AnyKnowledge,
    knowledge,
)
from rules.core.parts import KeyedPart
from rules.core.scene import AnyScene
from rules.grid.squares import Square
from rules.parsing import Name

IN_THE_STATE = ("troop", "name", "side", "squares", "round")


class Sighting(Struct, frozen=True):
    """An enemy troop as it was when last seen."""

    id: str
    by: str
    """The side that remembers it. Empty in a team's known battle, where it is the team's."""
    troop: Name
    name: Name
    side: Name
    squares: tuple[Square, ...]
    round: int
    is_vacated: bool = False
    """The team has since had those squares in sight, and the troop was not there."""


Sightings = Mapping[str, Sighting]


class SightingsPart(KeyedPart[Sighting]):
    name, noun = "sightings", "sighting"
    shape = list[Sighting]
    set_by = "play"

    def seen(self, value: Sightings, knowledge: AnyKnowledge) -> Sightings:
        if not knowledge.whole.has_fog:
            return {}
        ours = (sighting for sighting in value.values() if sighting.by in ("", *knowledge.team))
        oldest_first = sorted(ours, key=lambda sighting: (sighting.round, sighting.id))
        return {s.troop: replace(s, id=s.troop, by="") for s in oldest_first}

    def state(self, battle: AnyBattle) -> dict[str, Any]:
        sightings = self.to_json(last_seen(battle))
        return {self.name: [{name: each[name] for name in IN_THE_STATE} for each in sightings]}


SIGHTINGS = SightingsPart()


def last_seen(known: AnyBattle) -> Sightings:
    """A team's sightings by troop id, given its known battle. The GM has none, seeing all."""
    return {id_: s for id_, s in sorted(SIGHTINGS.of(known).items()) if not s.by}


def update_sightings(scene: AnyScene, before: AnyBattle) -> None:
    """Records the troops that have left each side's sight, and forgets those that are back."""
    battle, old = scene.battle, SIGHTINGS.of(scene.battle)
    if not battle.has_fog:
        if old and not battle.options.fog:
            scene.set(SIGHTINGS, {})
        return
    kept = {id_: sighting for id_, sighting in old.items() if _is_still_unseen(battle, sighting)}
    new = {s.id: s for side in battle.sides_by_id for s in _lost_sight_of(before, battle, side)}
    current = kept | new
    vacated = {
        id_: replace(s, is_vacated=True) for id_, s in current.items() if _is_seen_empty(battle, s)
    }
    if new or vacated or len(kept) < len(old):
        scene.set(SIGHTINGS, current | vacated)


def _is_still_unseen(battle: AnyBattle, sighting: Sighting) -> bool:
    """A troop that the GM removes out of sight keeps its sighting, or its removal would show."""
    if not {sighting.by, sighting.side} <= battle.sides_by_id.keys():
        return not sighting.by
    return sighting.troop not in knowledge(battle, sighting.by).troops_seen


def _is_seen_empty(battle: AnyBattle, sighting: Sighting) -> bool:
    """Whether its squares are in sight for the first time since the troop was lost."""
    if sighting.is_vacated or not sighting.by:
        return False
    ground = knowledge(battle, sighting.by).ground_in_sight
    return ground is not None and ground.overlaps_formation(frozenset(sighting.squares))


def _lost_sight_of(before: AnyBattle, battle: AnyBattle, side: str) -> Iterator[Sighting]:
    if before.in_setup or side not in before.sides_by_id:
        return
    was, now = knowledge(before, side), knowledge(battle, side)
    lost = (was.troops_seen - now.troops_seen) & battle.troops.keys()
    for troop in before.on_field if lost else ():
        if troop.id in lost:
            id_, round_ = json.dumps([side, troop.id]), before.turn.round
            yield Sighting(id_, side, troop.id, troop.name, troop.side, troop.squares, round_)
