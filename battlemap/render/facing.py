"""Which way each troop's soldiers look: at their longest front, or else the nearest enemy."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from rules.core.battle import AnyBattle
from rules.core.unit import Unit
from rules.grid.squares import Box

OPPOSITE = {"n": "s", "e": "w", "s": "n", "w": "e"}
LEAF_SIZE = 6
FEW_SEARCHES = 8
"""Up to this many searches of a plain list cost less than sorting it into a tree."""


class Nearest(NamedTuple):
    """Compared by distance, and then by age so that a tie has one answer."""

    distance: int
    serial: int
    id: str
    direction: str


class _Tree(NamedTuple):
    """Nested boxes round troops, so that a search can skip the far ones."""

    box: Box
    troops: Sequence[Unit]
    halves: tuple["_Tree", ...]


def nearest_enemies(
    battle: AnyBattle, known: Mapping[str, Nearest], moved: set[str]
) -> dict[str, Nearest]:
    """`known` is the answer from before these troops moved, came, went or changed sides."""
    whole_map = Box(0, 0, battle.field.width - 1, battle.field.height - 1)
    found: dict[str, Nearest] = {}
    still: dict[str, list[Unit]] = defaultdict(list)
    stale: dict[str, list[Unit]] = defaultdict(list)
    for troop in battle.on_field:
        if (best := known.get(troop.id)) and troop.id not in moved and best.id not in moved:
            found[troop.id] = best
            still[troop.side].append(troop)
        else:
            stale[troop.side].append(troop)
    movers = [troop for troops in stale.values() for troop in troops if troop.id in moved]
    for by_side, candidates in ((still, movers), (stale, battle.on_field)):
        for side, troops in by_side.items():
            team = battle.teams[side]
            if not (enemies := [troop for troop in candidates if troop.side not in team]):
                continue
            is_worth_sorting = len(troops) > FEW_SEARCHES
            tree = _tree_of(enemies) if is_worth_sorting else _Tree(whole_map, enemies, ())
            for troop in troops:
                if best := _search(tree, troop, found.get(troop.id)):
                    found[troop.id] = best
    return found


def directions(battle: AnyBattle, nearest: Mapping[str, Nearest]) -> dict[str, str]:
    """`n`, `e`, `s` or `w` for each troop. With no enemy in sight, it looks across the map."""
    fronts: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for troop, enemy in battle.fronts:
        for (x, y), (enemy_x, enemy_y) in battle.contact(troop, enemy):
            if x == enemy_x or y == enemy_y:
                direction = _direction(enemy_x - x, enemy_y - y)
                fronts[troop.id][direction] += 1
                fronts[enemy.id][OPPOSITE[direction]] += 1

    found = {
        t.id: best.direction if (best := nearest.get(t.id)) else _across(t.box, battle.field.width)
        for t in battle.on_field
    }
    return found | {id_: max(counts, key=counts.__getitem__) for id_, counts in fronts.items()}


def _across(box: Box, width: int) -> str:
    return "e" if box.left + box.right < width else "w"


def _tree_of(troops: Sequence[Unit]) -> _Tree:
    lefts, tops, rights, bottoms = zip(*(troop.box for troop in troops), strict=True)
    box = Box(min(lefts), min(tops), max(rights), max(bottoms))
    if len(troops) <= LEAF_SIZE:
        return _Tree(box, troops, ())
    axis, half = int(box.height > box.width), len(troops) // 2
    ordered = sorted(troops, key=lambda troop: troop.box[axis])
    return _Tree(box, (), (_tree_of(ordered[:half]), _tree_of(ordered[half:])))


def _search(root: _Tree, troop: Unit, best: Nearest | None) -> Nearest | None:
    ours = troop.box
    if not root.halves:
        return _nearest_of(root.troops, ours, best)
    order = count()
    waiting = [(_distance(ours, root.box), next(order), root)]
    while waiting and (best is None or waiting[0][0] <= best.distance):
        tree = heappop(waiting)[2]
        for half in tree.halves:
            heappush(waiting, (_distance(ours, half.box), next(order), half))
        best = _nearest_of(tree.troops, ours, best)
    return best


def _nearest_of(enemies: Sequence[Unit], ours: Box, best: Nearest | None) -> Nearest | None:
    for enemy in enemies:
        distance = _distance(ours, enemy.box)
        if best is None or (distance <= best.distance and (distance, enemy.serial) < best[:2]):
            best = Nearest(distance, enemy.serial, enemy.id, _towards(ours, enemy.box))
    return best


def _gap(ours: Box, theirs: Box) -> tuple[int, int]:
    """The step from one box to the nearest square of another."""
    return (
        max(theirs.left - ours.right, 0) - max(ours.left - theirs.right, 0),
        max(theirs.top - ours.bottom, 0) - max(ours.top - theirs.bottom, 0),
    )


def _distance(ours: Box, theirs: Box) -> int:
    """The square of `_gap`, written out because every move needs it for every troop."""
    left, top, right, bottom = ours
    far_left, far_top, far_right, far_bottom = theirs
    dx = far_left - right if far_left > right else left - far_right if left > far_right else 0
    dy = far_top - bottom if far_top > bottom else top - far_bottom if top > far_bottom else 0
    return dx * dx + dy * dy


def _towards(ours: Box, theirs: Box) -> str:
    if (gap := _gap(ours, theirs)) != (0, 0):
        return _direction(*gap)
    return _direction(
        theirs.left + theirs.right - ours.left - ours.right,
        theirs.top + theirs.bottom - ours.top - ours.bottom,
    )


def _direction(dx: int, dy: int) -> str:
    if abs(dx) >= abs(dy):
        return "e" if dx >= 0 else "w"
    return "s" if dy > 0 else "n"
