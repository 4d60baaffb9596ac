"""When each team last had each part of the map in sight. The commander scouts by it."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil, sqrt
from typing import Any

from rules.core.battle import AnyBattle
from rules.core.knowledge import AnyKnowledge
from rules.core.parts import Part
from rules.core.scene import AnyScene
from rules.core.team_sight import seen_by_team
from rules.grid.area import Area
from rules.grid.field import Field
from rules.grid.squares import Square

MOST_SAMPLES = 1600
"""A map with more squares is sampled, so that the record stays small."""
NEVER = 0
CACHED_RECORDS = 16

Records = Mapping[str, tuple[int, ...]]
"""By a team's first side: for each sampled square, the last round that began with it in sight."""


class SearchedGroundPart(Part[Records]):
    name = "searched_ground"
    shape = dict[str, tuple[int, ...]]
    default: Records = {}
    set_by = "play"

    def seen(self, value: Records, knowledge: AnyKnowledge) -> Records:
        return {side: record for side, record in value.items() if side in knowledge.team}

    def state(self, battle: AnyBattle) -> dict[str, Any]:
        return {}


SEARCHED_GROUND = SearchedGroundPart()


def record_searched_ground(scene: AnyScene) -> None:
    """Runs only as a round begins, so that a move costs nothing more."""
    battle, records = scene.battle, {}
    for team in dict.fromkeys(battle.teams.values()) if battle.has_fog else ():
        in_sight, now = seen_by_team(battle, team), battle.turn.round
        old = zip(sampled_squares(battle.field), _record_of(battle, team), strict=True)
        records[team[0]] = tuple(now if square in in_sight else then for square, then in old)
    if records != SEARCHED_GROUND.of(battle):
        scene.set(SEARCHED_GROUND, records)


def ground_by_round_seen(battle: AnyBattle, team: tuple[str, ...]) -> Mapping[int, Area]:
    """The sampled squares, by the last round that began with them in sight, or `NEVER`."""
    return _grouped(battle.field.width, battle.field.height, _record_of(battle, team))


def sampled_squares(field: Field) -> tuple[Square, ...]:
    return _samples(field.width, field.height)


def _record_of(battle: AnyBattle, team: tuple[str, ...]) -> tuple[int, ...]:
    """A record made on a map of another size is dropped."""
    record, size = SEARCHED_GROUND.of(battle).get(team[0], ()), len(sampled_squares(battle.field))
    return record if len(record) == size else (NEVER,) * size


@lru_cache(CACHED_RECORDS)
def _samples(width: int, height: int) -> tuple[Square, ...]:
    step = ceil(sqrt(width * height / MOST_SAMPLES))
    columns, rows = range(step // 2, width, step), range(step // 2, height, step)
    return tuple((x, y) for y in rows for x in columns)


@lru_cache(CACHED_RECORDS)
def _grouped(width: int, height: int, record: tuple[int, ...]) -> Mapping[int, Area]:
    bits = dict.fromkeys(record, 0)
    for (x, y), round_ in zip(_samples(width, height), record, strict=True):
        bits[round_] |= 1 << y * width + x
    return {round_: Area(width, squares) for round_, squares in bits.items()}
