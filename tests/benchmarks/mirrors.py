"""Seeded battles in which each side is the other's mirror image."""

from random import Random

from msgspec.structs import replace

import rules
from rules.common.ready_made_rules import ready_made_rules
from rules.grid.shapes import ranks
from rules.parsing import to_plain

WIDTH = 36
MAPS = ("open", "woods", "river", "ruins")
SIDES = ("blue", "red")
SIGHTS = {"day": None, "mist": 12, "night": 6}


def mirror_battle(rule_set, seed, troops_a_side=4):
    """The map follows from the seed, and the options vary with it too."""
    chance = Random(f"{rule_set} {seed}")
    rows = min(troops_a_side, 10)
    height = 5 * rows + 2
    troops = []
    for number in range(troops_a_side):
        sheet = SHEETS[rule_set](chance, is_ranged=number % 4 == 3)
        left, top = 1 + 5 * (number // rows) + chance.randint(0, 1), 1 + 5 * (number % rows)
        shape = ranks(chance.choice([6, 6, 8, 9]), 3)
        squares = [(left + x, top + y) for x, y in sorted(shape)]
        for side, placed in zip(SIDES, (squares, _mirrored(squares)), strict=True):
            identity = {"id": f"{side}{number}", "name": f"{side} {number}", "side": side}
            troops.append({**identity, **sheet, "squares": placed})
    file = {
        "format": 1,
        "name": "Mirror",
        "rules": rule_set,
        "options": OPTIONS[rule_set][seed // len(MAPS) % len(OPTIONS[rule_set])],
        "width": WIDTH,
        "height": height,
        "sides": [{"id": side, "name": side.title()} for side in SIDES],
        "terrain": _terrain(MAPS[seed % len(MAPS)], height, chance),
        "troops": troops,
    }
    return rules.read_battle(to_plain(file))


def with_hills_and_house_rules(battle, seed, scale=1):
    """Adds mirrored hills, tags, and every ready-made rule with its bonus times `scale`."""
    chance, file = Random(f"hills {seed}"), rules.write_battle(battle)
    corners = [(chance.randint(6, 13), chance.randrange(file["height"] - 5)) for _ in range(2)]
    hills = {(x + dx, y + dy) for x, y in corners for dx in range(4) for dy in range(5)}
    for place, troop in enumerate(file["troops"]):
        troop["tags"] = [["spears"], ["cavalry"], [], []][place // 2 % 4]
    file["heights"] = {"1": sorted(hills | set(_mirrored(hills)))}
    file["house_rules"] = [replace(r, bonus=r.bonus * scale) for r in ready_made_rules(battle)]
    return rules.read_battle(to_plain(file))


def in_fog(rule_set, seed):
    """Mirrored woods and hills are strewn over the whole map. The seed sets the weather."""
    chance, file = Random(f"fog {seed}"), rules.write_battle(mirror_battle(rule_set, seed))

    def patches(count):
        half = set()
        for _ in range(count):
            width, height = chance.randint(3, 6), chance.randint(3, 6)
            x, y = chance.randint(0, WIDTH // 2 - width), chance.randint(0, file["height"] - height)
            half |= {(x + dx, y + dy) for dx in range(width) for dy in range(height)}
        return half | set(_mirrored(half))

    taken = {tuple(square) for squares in file["terrain"].values() for square in squares}
    woods = {tuple(square) for square in file["terrain"].get("forest", ())} | (patches(3) - taken)
    file["terrain"]["forest"], file["heights"] = sorted(woods), {"1": sorted(patches(2) - taken)}
    file["options"] |= {"fog": True, "sight": SIGHTS[weather_of(seed)]}
    if rule_set == "companies" and seed % 5 == 0:
        file["options"]["fast"] = True
    return rules.read_battle(to_plain(file))


def weather_of(seed):
    return list(SIGHTS)[seed % len(SIGHTS)]


def _troop(chance, is_ranged):
    talent, morale = chance.randint(3, 5), chance.randint(3, 5)
    stats = {"talent": talent, "morale": morale, "discipline": 24 - talent - morale}
    return {"attack": "ranged" if is_ranged else "melee", **stats}


def _company(chance, is_ranged):
    profile = {"health": chance.randint(10, 14), "attack": chance.randint(6, 8), "damage": 6}
    profile |= {"defense": 2, "soak": 4, "initiative": 5, "run": 12, "sprint": 20, "valor": 3}
    squads = [{"name": f"Squad {n}", "members": 5, **profile} for n in range(chance.randint(3, 5))]
    captain = {"name": "Captain", "war": 4, "presence": 2}
    unit = {"kind": "company", "captain": captain, "drill": 2, "squads": squads}
    return unit | ({"range": 30, "slow": True} if is_ranged else {})


SHEETS = {"troops": _troop, "companies": _company}
OPTIONS = {
    "troops": [{}, {}, {"bonus": "once"}],
    "companies": [{}, {"frontage": "touching"}],
}


def _terrain(kind, height, chance):
    def clumps(count, size):
        corners = [
            (chance.randint(12, 18 - size), chance.randrange(height - size)) for _ in range(count)
        ]
        half = {(x + dx, y + dy) for x, y in corners for dx in range(size) for dy in range(size)}
        return sorted(half | set(_mirrored(half)))

    if kind == "river":
        river = [(x, y) for x in (17, 18) for y in range(height)]
        fords = [square for square in river if square[1] % 10 in (3, 4, 5, 6)]
        return {"shallows": fords, "water": [square for square in river if square not in fords]}
    return {"open": {}, "woods": {"forest": clumps(4, 3)}, "ruins": {"rock": clumps(3, 2)}}[kind]


def _mirrored(squares):
    return [(WIDTH - 1 - x, y) for x, y in squares]
