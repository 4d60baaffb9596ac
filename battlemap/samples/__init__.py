"""Ready-made battles. Each is a battle file in TOML, with its map and positions drawn in text."""

import tomllib
from collections import defaultdict
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from rules import read_battle
from rules.catalogue import RULE_SETS
from rules.common.goals import GOALS
from rules.core.battle import AnyBattle
from rules.grid.squares import Square

TERRAIN_SIGNS = {
    ":": "rough",
    "=": "shallows",
    "^": "forest",
    "~": "water",
    "#": "rock",
    "-": "road",
    "|": "bridge",
    "%": "crops",
    "@": "building",
}


class Sample(NamedTuple):
    slug: str
    blurb: str
    battle: AnyBattle


@cache
def samples() -> dict[str, Sample]:
    """Plain fights before scenarios, then by rule set, and then smallest first."""
    found = [_read(path) for path in Path(__file__).parent.glob("*.toml")]
    return {sample.slug: sample for sample in sorted(found, key=_place_in_list)}


def _place_in_list(sample: Sample) -> tuple[bool, int, int, str]:
    battle = sample.battle
    rule_set = list(RULE_SETS).index(battle.rules.id)
    return bool(GOALS.of(battle)), rule_set, len(battle.occupants), sample.slug


def _read(path: Path) -> Sample:
    file = tomllib.loads(path.read_text(encoding="utf-8"))
    rows = file["map"].split()
    drawn, positions = _squares_by_sign(file["map"]), _squares_by_sign(file["positions"])
    file["width"], file["height"] = len(rows[0]), len(rows)
    file["terrain"] = {kind: drawn[sign] for sign, kind in TERRAIN_SIGNS.items() if sign in drawn}
    if hills := _squares_by_sign(file.get("hills", "")):
        file["heights"] = {height: hills[height] for height in hills if height != "."}
    for troop in file["troops"]:
        troop["squares"] = positions[troop.pop("sign")]
    for zone in file.get("zones", ()):
        (left, top), (right, bottom) = zone.pop("corners")
        zone["squares"] = list(product(range(left, right + 1), range(top, bottom + 1)))
    return Sample(path.stem, file["blurb"], read_battle(file))


def _squares_by_sign(drawing: str) -> dict[str, list[Square]]:
    squares: dict[str, list[Square]] = defaultdict(list)
    for y, row in enumerate(drawing.split()):
        for x, sign in enumerate(row):
            squares[sign].append((x, y))
    return squares
