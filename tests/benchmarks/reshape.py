"""The largest troop's reshape, on a seeded map of any size."""

from itertools import cycle, islice, product
from random import Random
from typing import Any, NamedTuple

from rules.common.house_rule_definition import CONDITIONS
from rules.common.house_rules import MAX_HOUSE_RULES
from rules.grid.shapes import ranks, turned
from rules.grid.squares import Formation, shifted

TERRAIN = {"rough": 8, "shallows": 3, "forest": 8, "water": 3, "rock": 2, "open": 76}
WALLED = 0.03
SQUARES_PER_TROOP = 150


class Reshape(NamedTuple):
    battle_file: dict[str, Any]
    before: list[dict[str, Any]]
    """The GM's commands that lead up to the move."""
    move: dict[str, Any]


def reshape(side: int, *, second_drag: bool = False) -> Reshape:
    """A 9 × 9 block with speed 24 marches across mixed ground into a line three deep."""
    middle = side // 2
    block = shifted(ranks(81, 9), middle - 13, middle - 4)
    line = shifted(turned(ranks(81, 27), 1), middle + 12, middle - 13)
    # A short first drag leaves the most to search, both from here and from the start.
    halfway = shifted(block, 2, 0)
    before = [{"type": "start"}, *([_move(halfway)] if second_drag else [])]
    return Reshape(_battle_file(side, block, block | halfway | line), before, _move(line))


def with_house_rules(case: Reshape) -> Reshape:
    """The case on hills, under a full set of rules. Those on speed cancel, so the move stands."""
    file, heights = case.battle_file, {}
    for x, y in product(range(file["width"]), range(file["height"])):
        if height := (x // 10 + y // 10) % 4:
            heights.setdefault(str(height), []).append([x, y])
    grounds = [{"terrain": ["open", "forest"]}, {"zone": "crests"}, {"when": ["unmoved"]}]
    effects = [ground | {"speed": change} for ground in grounds for change in (1, -1)]
    effects += [ground | {"range": 1} for ground in grounds]
    effects += [{"when": [word], "against": ["foot"], "bonus": 1} for word in CONDITIONS]
    effects += [{"when": ["melee"], "bonus": 1}] * 3
    rules = [
        {"name": f"Rule {n + 1}", "tags": ["foot"], **effect}
        for n, effect in enumerate(islice(cycle(effects), MAX_HOUSE_RULES))
    ]
    added = {
        "heights": heights,
        "zones": [{"id": "crests", "name": "The crests", "squares": heights["3"]}],
        "house_rules": rules,
        "troops": [troop | {"tags": ["foot"]} for troop in file["troops"]],
    }
    return case._replace(battle_file=file | added)


def _battle_file(side: int, host: Formation, kept_clear: Formation) -> dict[str, Any]:
    rng = Random(1)
    troops, taken = [_troop("host", "blue", host, talent=12, morale=12)], set(kept_clear)
    while len(troops) < side * side // SQUARES_PER_TROOP:
        squares = shifted(ranks(6, 3), rng.randrange(side - 2), rng.randrange(side - 1))
        if taken.isdisjoint(squares):
            troops.append(_troop(f"troop-{len(troops)}", rng.choice(["blue", "red"]), squares))
            taken |= squares
    terrain, walls = {}, []
    for x, y in product(range(side), repeat=2):
        [kind] = rng.choices(list(TERRAIN), list(TERRAIN.values()))
        if kind != "open" and not ((x, y) in taken and kind in ("water", "rock")):
            terrain.setdefault(kind, []).append([x, y])
        for other in (x + 1, y), (x, y + 1):
            if max(other) < side and rng.random() < WALLED and not {(x, y), other} <= taken:
                walls.append([[x, y], list(other)])
    return {
        "format": 1,
        "name": "The great reshape",
        "rules": "troops",
        "width": side,
        "height": side,
        "sides": [{"id": "blue", "name": "Harrow"}, {"id": "red", "name": "The Horde"}],
        "terrain": terrain,
        "walls": walls,
        "troops": troops,
    }


def _troop(name: str, side: str, squares: Formation, **stats: int) -> dict[str, Any]:
    sheet = {"attack": "melee", "talent": 4, "discipline": 14, "morale": 4} | stats
    return {"id": name, "name": name.title(), "side": side, "squares": _listed(squares), **sheet}


def _move(squares: Formation) -> dict[str, Any]:
    return {"type": "move", "troop": "host", "squares": _listed(squares)}


def _listed(squares: Formation) -> list[list[int]]:
    return [list(square) for square in sorted(squares)]
