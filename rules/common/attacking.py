"""The checks and effects that attacks share under every rule set."""

from collections.abc import Iterable

from rules.core.battle import AnyBattle
from rules.core.knowledge import knowledge
from rules.core.scene import AnyScene
from rules.core.unit import Unit
from rules.errors import Illegal
from rules.grid.area import Area
from rules.grid.field import MAX_SIDE, Field
from rules.grid.sight import gap, has_clear_shot
from rules.grid.squares import Box
from rules.grid.viewshed import Viewpoint, visible_from, visible_from_any, within

BLOCK = 16
MOST_STEPS_ALONG_LINES = 3000
"""Beyond this, all that a troop sees is found at once, which serves for its other targets too."""
"""The squares to which `_blocks_in_range` rounds."""


def check_enemies(battle: AnyBattle, troop: Unit, target: Unit) -> None:
    if not battle.are_enemies(troop, target):
        raise Illegal("not_enemies", f"{troop.name} and {target.name} are not enemies.")


def check_line_of_fire(battle: AnyBattle, troop: Unit, target: Unit, reach: int) -> None:
    if (distance := gap(troop.formation, target.formation)) > reach:
        message = f"It is {distance} squares to {target.name}; {troop.name} can reach {reach}."
        raise Illegal("out_of_range", message)
    is_seen = knowledge(battle, troop.side).sees(target)
    if is_seen and _has_in_sight(battle.field, troop, target, reach):
        return
    if not troop.indirect:
        raise Illegal("no_sight", f"There is no line of sight from {troop.name} to {target.name}.")
    if not is_seen or not _is_spotted(battle, troop, target):
        message = f"Neither {troop.name} nor any friendly troop can see {target.name}."
        raise Illegal("no_sight", message)


def field_of_fire(battle: AnyBattle, troop: Unit) -> Area:
    """The squares where the troop could shoot at an enemy, from where it stands."""
    field, reach = battle.field, battle.rules.range_of(battle, troop)
    if not reach:
        return Area(field.width)
    area = visible_from(field, troop.formation, reach)
    if troop.indirect:
        in_range, box = within(field, troop.formation, reach), _blocks_in_range(field, troop, reach)
        if area != in_range:
            area |= visible_from_any(field, _spotters(battle, troop), inside=box) & in_range
    impassable = Area.of_rows(field.width, field.row_masks.impassable)
    return area - impassable - within(field, troop.formation, 0)


def _blocks_in_range(field: Field, troop: Unit, reach: int) -> Box:
    """Its range, rounded outward so that most steps of a drag reuse its friends' views."""
    left, top = (max(edge - reach, 0) // BLOCK * BLOCK for edge in troop.box[:2])
    right, bottom = (((edge + reach) // BLOCK + 1) * BLOCK for edge in troop.box[2:])
    return Box(left, top, min(right, field.width) - 1, min(bottom, field.height) - 1)


def _has_in_sight(field: Field, troop: Unit, target: Unit, reach: int) -> bool:
    ours, theirs = troop.formation, target.formation
    if len(ours) * len(theirs) * troop.box.gap_to(target.box) <= MOST_STEPS_ALONG_LINES:
        return has_clear_shot(field, ours, theirs, reach)
    middles = frozenset([troop.central_square]), frozenset([target.central_square])
    if has_clear_shot(field, *middles, reach):
        return True
    return visible_from(field, ours, reach).overlaps_formation(theirs)


def _is_spotted(battle: AnyBattle, troop: Unit, target: Unit) -> bool:
    view = visible_from_any(battle.field, _spotters(battle, troop))
    return view.overlaps_formation(target.formation) or _has_in_sight(
        battle.field, troop, target, MAX_SIDE
    )


def _spotters(battle: AnyBattle, troop: Unit) -> tuple[Viewpoint, ...]:
    """Its friends. It is left out, since a plan may have it somewhere else than the battle does."""
    friends = battle.friends_of(troop.side)
    return tuple((friend.formation, None) for friend in friends if friend.id != troop.id)


def commit_to_attack(scene: AnyScene, troop: Unit, sides_attacked: Iterable[str]) -> None:
    """Reveals the attacker, halts it if it has moved, and makes its enemies' moves final."""
    scene.reveal([troop], to=sides_attacked)
    if troop.has_moved:
        scene.halt(troop.id)
    scene.commit_enemies_of(troop)
