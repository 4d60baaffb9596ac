"""Which cards a change may alter, so that a page reloads its card only then.

A troop's card gives, for each side, the box in which that side's troops can affect it. A push that
changes only troops gives the boxes round them. The page reloads if two boxes of one side overlap.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil, dist
from typing import Any

from rules.common.art import ART
from rules.common.figures import FIGURES
from rules.common.house_rules import HOUSE_RULES
from rules.common.presets import nearest_enemy
from rules.core.battle import AnyBattle
from rules.core.figure import Figure
from rules.core.figure_records import FIGURE_RECORDS
from rules.core.unit import Unit
from rules.grid.squares import Box, Square, centre

BoxesBySide = dict[str, Box]


def outdated_cards(old: AnyBattle, new: AnyBattle) -> dict[str, Any]:
    """A push's `cards` and `changed_boxes`. Pass the battles as the audience knows them."""
    battles = old, new
    rosters = [[(t.id, t.name, t.side, t.hidden) for t in b.on_field] for b in battles]
    attached = [{(f.id, f.troop, f.name, f.bonus) for f in _leaders(b)} for b in battles]
    listed = [(b.figures, b.sides, ART.of(b)) for b in battles]
    has_any = [(bool(b.troops), bool(HOUSE_RULES.of(b))) for b in battles]
    fog = [b.has_fog and (b.in_setup, b.options.watchers_see) for b in battles]
    gm_places = [b.in_setup and not b.options.players_place for b in battles]
    characters = [{(f.id, f.name, f.side) for f in _characters(b)} for b in battles]
    # A character's targets and reach can depend on anything.
    may_alter_a_character = bool(characters[1]) and old != new
    parts = {**old.parts, FIGURES: new.parts[FIGURES], FIGURE_RECORDS: new.parts[FIGURE_RECORDS]}
    may_alter_any_troop = (
        replace(old, name=new.name, parts=parts, troops=new.troops) != new
        or old.troops.keys() != new.troops.keys()
        or rosters[0] != rosters[1]
        or attached[0] != attached[1]
        or (new.has_fog and old.figures != new.figures and any(characters))
    )
    changed = [] if may_alter_any_troop else _changed_troops(old, new)
    outdated = {
        "troop": may_alter_any_troop or bool(changed),
        "figure": may_alter_a_character
        or any(before != after for before, after in (has_any, listed, rosters)),
        "nothing": any(before != after for before, after in (has_any, characters, fog, gm_places)),
    }
    cards = {"cards": [kind for kind in outdated if outdated[kind]]}
    boxes = boxes_around(changed)
    return cards | {"changed_boxes": boxes} if boxes else cards


def _leaders(battle: AnyBattle) -> list[Figure]:
    return [figure for figures in battle.leaders.values() for figure in figures]


def _characters(battle: AnyBattle) -> list[Figure]:
    return [figure for figure in battle.figures.values() if figure.is_character]


def _changed_troops(old: AnyBattle, new: AnyBattle) -> list[Unit]:
    """Each as it was and as it is."""
    pairs = ((old.troops[id_], troop) for id_, troop in new.troops.items())
    return [troop for was, now in pairs if was is not now and was != now for troop in (was, now)]


def boxes_around(troops: Sequence[Unit]) -> BoxesBySide | None:
    """None if one of them has no squares, and so would be in no box."""
    if not all(troop.squares for troop in troops):
        return None
    sides = dict.fromkeys(troop.side for troop in troops)
    return {s: Box.around(q for t in troops if t.side == s for q in t.squares) for s in sides}


def boxes_that_affect(
    battle: AnyBattle, troop: Unit, opponents: Iterable[Unit]
) -> BoxesBySide | None:
    """For a troop on the field. None if troops anywhere can affect its card."""
    # Any friend may spot for indirect fire, or see an enemy in the fog.
    if troop.indirect or battle.has_fog:
        return None
    rules = battle.rules
    reach = max(rules.speed(battle, troop), rules.range_of(battle, troop), 1)
    near = _corners((*troop.squares, *troop.march.origin), reach)
    # Whoever touches an opponent may flank it, or frighten it.
    near += [corner for opponent in opponents for corner in _corners(opponent.squares, 1)]
    # The formation buttons point at the nearest enemy, however far that is.
    middle = centre(troop.squares)
    enemy = nearest_enemy(battle, troop, middle)
    far = _corners(troop.squares, ceil(dist(middle, enemy))) if enemy else []
    friends = battle.teams[troop.side]
    return {s: Box.around(near if s in friends else near + far) for s in battle.sides_by_id}


def _corners(squares: Iterable[Square], margin: int) -> list[Square]:
    left, top, right, bottom = Box.around(squares)
    return [(left - margin, top - margin), (right + margin, bottom + margin)]
