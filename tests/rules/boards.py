"""Battles drawn in ASCII.

    . open    : rough    , shallows    ^ forest    ~ water    # rock

A letter is a troop from the cast, in lower case when it is hidden. A `|` between two squares is
a wall, and so is a `-` on a line of its own under a square. A drawing smaller than the smallest
map is filled out with rock.
"""

from itertools import product
from textwrap import dedent

from rules.grid.field import MIN_SIDE

TERRAIN = {":": "rough", ",": "shallows", "^": "forest", "~": "water", "#": "rock"}
SIDES = {"blue": "Harrow", "red": "The Horde", "green": "The Wood"}
TROOPS = {
    "P": ("Pikes", "blue", "melee", 4, 16, 4),
    "G": ("Guards", "blue", "melee", 4, 16, 4),
    "S": ("Slingers", "blue", "ranged", 3, 12, 3),
    "R": ("Raiders", "red", "melee", 4, 14, 5),
    "W": ("Wolves", "red", "melee", 4, 14, 5),
    "A": ("Archers", "red", "ranged", 3, 12, 3),
    "E": ("Elves", "green", "melee", 4, 16, 4),
}
FIELDS = ("name", "side", "attack", "talent", "discipline", "morale")
CAST = {mark: dict(zip(FIELDS, sheet, strict=True)) for mark, sheet in TROOPS.items()}


def read(picture):
    """The mark on each square, and the walls."""
    marks, walls, y = {}, [], 0
    for line in dedent(picture).strip("\n").splitlines():
        if set(line) <= {"-", " "}:
            walls += [[[x, y - 1], [x, y]] for x, mark in enumerate(line[::2]) if mark == "-"]
        else:
            marks |= {(x, y): mark for x, mark in enumerate(line[::2])}
            walls += [[[x, y], [x + 1, y]] for x, mark in enumerate(line[1::2]) if mark == "|"]
            y += 1
    return marks, walls


def marked(picture, wanted):
    """The squares that bear any of the wanted marks."""
    return frozenset(square for square, mark in read(picture)[0].items() if mark in wanted)


def letter(troop_id):
    return troop_id[0].upper()


def battle_file(picture, cast=CAST, **changes):
    """A keyword that names a troop changes its sheet; any other sets a field of the file."""
    marks, walls = read(picture)
    width, height = (max(MIN_SIDE, 1 + max(axis)) for axis in zip(*marks, strict=True))
    terrain = {}
    for square in product(range(width), range(height)):
        if kind := TERRAIN.get(marks.get(square, "#")):
            terrain.setdefault(kind, []).append(list(square))
    troops = [
        {
            "id": sheet["name"].lower(),
            **sheet,
            "squares": [list(square) for square in sorted(squares)],
            "hidden": mark not in marks.values(),
            **changes.pop(sheet["name"].lower(), {}),
        }
        for mark, sheet in cast.items()
        if (squares := marked(picture, mark + mark.lower()))
    ]
    present = {"blue", "red", *(troop["side"] for troop in troops)}
    sides = [{"id": side, "name": name} for side, name in SIDES.items() if side in present]
    header = {"format": 1, "name": "The Ford", "rules": "troops", "width": width, "height": height}
    return header | {"sides": sides, "terrain": terrain, "walls": walls, "troops": troops} | changes


def teamed(**teams):
    """All three sides, on the given teams."""
    return [{"id": side, "name": name, "team": teams.get(side)} for side, name in SIDES.items()]
