"""Checks that a set of squares is a formation that may stand on the field."""

from collections.abc import Sequence

from rules.errors import Illegal, Malformed
from rules.grid.field import Field
from rules.grid.squares import Formation, Square, neighbours

MAX_SQUARES = 81


def parse_formation(squares: Sequence[Square], name: str) -> Formation:
    formation = frozenset(squares)
    if len(formation) != len(squares):
        raise Malformed("invalid", f"The squares of {name} list the same square twice.")
    return formation


def is_connected(field: Field, formation: Formation) -> bool:
    """Whether the squares form one piece, joined by edges that have no wall."""
    unreached = set(formation)
    frontier = [unreached.pop()]
    while frontier:
        square = frontier.pop()
        for other in neighbours(square):
            if other in unreached and not field.is_walled(square, other):
                unreached.remove(other)
                frontier.append(other)
    return not unreached


def off_map_refusal(name: str) -> Illegal:
    return Illegal("off_map", f"{name} would be off the map.", brief="That is off the map")


def check_formation(field: Field, formation: Formation, name: str) -> None:
    """A formation must lie on the map, on passable ground, in one piece."""
    if not all(square in field for square in formation):
        raise off_map_refusal(name)
    if blocked := formation & field.impassable:
        kind = field.kinds[min(blocked)]
        raise Illegal(
            "impassable",
            f"{name} cannot stand on the {kind} at {list(min(blocked))}.",
            brief=f"Cannot stand on {kind}",
        )
    if not is_connected(field, formation):
        raise Illegal(
            "split",
            f"That would split {name}: a troop is one piece, joined by edges with no wall between.",
            brief="That would split the troop",
        )
