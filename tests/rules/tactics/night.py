"""Open ground at night."""

from itertools import product

LETTERS = {"pikes": "P", "guards": "G", "slingers": "S", "raiders": "R", "wolves": "W"}
NIGHT = {"fog": True, "sight": 4, "turn_order": "free"}


def block(left, top, width, height):
    return [list(s) for s in product(range(left, left + width), range(top, top + height))]


def plain(width, height, **corners):
    """Open ground, with each troop as two squares by two."""
    marks = {tuple(s): LETTERS[id_] for id_, at in corners.items() for s in block(*at, 2, 2)}
    return "\n".join(" ".join(marks.get((x, y), ".") for x in range(width)) for y in range(height))
