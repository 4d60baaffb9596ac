"""Times the preview of the largest troop's reshape: `python -m tests.benchmarks.reshape`."""

from collections.abc import Callable
from itertools import product
from random import Random
from statistics import median, quantiles
from time import perf_counter
from typing import Any, NamedTuple

from rules import Battle, apply, parse_command, read_battle
from rules.dice import RehearsalDice
from rules.grid.shapes import ranks, turned
from rules.grid.squares import Formation, shifted
from rules.rehearsal import rehearse

MAP_SIDES = (60, 200)
RUNS = 200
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


def timings(run: Callable[[], object]) -> str:
    milliseconds = []
    for _ in range(RUNS):
        began = perf_counter()
        run()
        milliseconds.append(1000 * (perf_counter() - began))
    slow = quantiles(milliseconds, n=20)[-1]
    return f"median {median(milliseconds):.1f} ms, 95th percentile {slow:.1f} ms"


def main() -> None:
    for side, second_drag in product(MAP_SIDES, (False, True)):
        label = f"{side} × {side}, {'second drag' if second_drag else 'first move'}"
        print(f"{label}: {_measure(reshape(side, second_drag=second_drag))}")


def _measure(case: Reshape) -> str:
    battle = _played(case)
    move = parse_command(battle, case.move)
    cost = rehearse(battle, move).cost
    return f"{len(battle.troops)} troops, cost {cost}, {timings(lambda: rehearse(battle, move))}"


def _played(case: Reshape) -> Battle:
    battle = read_battle(case.battle_file)
    for raw in case.before:
        battle, _ = apply(battle, parse_command(battle, raw), RehearsalDice())
    return battle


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


if __name__ == "__main__":
    main()
