"""How a troop is drawn: its body, and the marks that sit above all bodies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2s
from typing import NamedTuple

from battlemap.access.audience import View
from battlemap.render import palette
from battlemap.render.arrangement import Arrangement
from battlemap.render.art import Banner, banner_of
from battlemap.render.fog_words import unseen_by
from battlemap.render.label import Label, Rect, fit_label
from battlemap.render.outline import UNIT, Point, borders, middle_of, troop_outline
from battlemap.render.plates import Spot, longest_run, plate_of
from battlemap.render.soldiers import BY_EMBLEM, kind_of, level_of
from rules.core.battle import MAX_TROOPS, AnyBattle
from rules.core.ruleset import Matchup, TroopSummary
from rules.core.unit import Unit
from rules.grid.squares import DIAGONAL, Box, Formation, Square
from rules.wording import counted


class Front(NamedTuple):
    """The front between two enemies."""

    edges: str
    at: Point
    matchup: Matchup
    names: tuple[str, str]
    colours: tuple[str | None, str | None]
    can_attack: bool
    ours: str
    theirs: str
    """The two troops' ids."""


@dataclass(frozen=True)
class Piece:
    """Everything that a troop's drawing depends on. Equal pieces need no new push."""

    id: str
    name: str
    side_name: str
    colour: str | None
    squares: tuple[Square, ...]
    summary: TroopSummary
    hidden: bool
    unseen_by: str
    """For the GM, the enemies from which the fog keeps it."""
    emblem: str
    """Empty if the soldiers themselves show it."""
    soldiers: str
    facing: str
    spot: Spot | None
    banner: Banner | None
    has_moved: bool
    is_commanded: bool
    fronts: tuple[Front, ...]
    badge_at: Point
    touching: tuple[str, ...]

    @property
    def description(self) -> str:
        """The text for screen readers."""
        summary = self.summary
        facts = [
            self.name,
            self.side_name,
            summary.spoken,
            "ranged" * summary.ranged,
            summary.condition,
            "hidden" * self.hidden,
            self.unseen_by and f"unseen by {self.unseen_by}",
            "has moved" * self.has_moved,
            counted(len(self.squares), "square"),
            place_in_words(self.squares),
            *(f"touching {name}" for name in self.touching),
        ]
        return ", ".join(filter(None, facts))

    @property
    def dom_id(self) -> str:
        return dom_id(self.id)

    @property
    def body(self) -> str:
        return body_path(frozenset(self.squares))

    @property
    def colours(self) -> dict[str, str]:
        fill, dark = palette.SIDES[self.colour]
        return {"fill": fill, "dark": dark, "rim": palette.RIMS[self.colour]}

    @property
    def pattern(self) -> str:
        """The id of its soldiers' pattern. The page changes the last letter when it turns."""
        return f"{self.soldiers}-{level_of(self.summary.strength)}-{self.facing}"

    @cached_property
    def label(self) -> Label:
        if self.spot is None:
            return fit_label(frozenset(self.squares), self.name, self.summary.numbers)
        plate = plate_of(self.name, self.summary.numbers, Box.around(self.squares).width)
        return plate._replace(x=self.spot.x, y=self.spot.y)

    @property
    def strength_width(self) -> int:
        return max(round(self.label.bar.width * self.summary.strength), 1)

    @property
    def top_left(self) -> Point:
        x, y = min(self.squares, key=lambda square: (square[1], square[0]))
        return x * UNIT, y * UNIT

    @property
    def top_right(self) -> Point:
        x, y = min(self.squares, key=lambda square: (square[1], -square[0]))
        return (x + 1) * UNIT, y * UNIT

    @property
    def bottom_right(self) -> Point:
        x, y = max(self.squares, key=lambda square: (square[1], square[0]))
        return (x + 1) * UNIT, (y + 1) * UNIT

    @property
    def tag(self) -> str:
        return self.summary.condition or ("hidden" if self.hidden else "")

    @property
    def tag_box(self) -> Rect:
        """Inside the top rank, clear of fronts and plates. On one square, small and at its foot."""
        if len(self.squares) == 1:
            [(x, y)] = self.squares
            return Rect(x * UNIT + 6, y * UNIT + 78, UNIT - 12, 28)
        first, last, row = longest_run(frozenset(self.squares), min(y for _, y in self.squares))
        width = min(19 * len(self.tag) + 20, (last - first + 1) * UNIT - 20)
        return Rect(first * UNIT + 10, row * UNIT + 10, width, 44)


def place_in_words(squares: Sequence[Square]) -> str:
    left, top, right, bottom = Box.around(squares)
    return f"columns {left + 1} to {right + 1}, rows {top + 1} to {bottom + 1}"


def clear_corner(troop: Unit, enemies: Sequence[Unit]) -> Point:
    """An outer corner away from the front, so that it is plain whose badge sits there."""
    taken = frozenset().union(*(enemy.formation for enemy in enemies))
    corners = []
    for dx, dy in DIAGONAL:
        y, x = max([(y * dy, x * dx) for x, y in troop.squares])
        x, y = x * dx, y * dy
        corners.append(((x + (dx > 0)) * UNIT, (y + (dy > 0)) * UNIT))
        if taken.isdisjoint([(x + dx, y), (x, y + dy), (x + dx, y + dy)]):
            return corners[-1]
    return corners[0]


@lru_cache(2 * MAX_TROOPS)
def dom_id(text: str) -> str:
    """Hashes an id, which may be any text and so is unsafe in a selector."""
    return blake2s(text.encode(), digest_size=6).hexdigest()


def body_path(formation: Formation) -> str:
    return troop_outline(formation, inset=8)


def pieces_of(view: View) -> list[Piece | None]:
    arrangement = Arrangement(view.battle)
    return [piece_of(view, troop.id, arrangement) for troop in view.battle.on_field]


def remains_of(battle: AnyBattle) -> list[tuple[str, str]]:
    """The colour of each destroyed troop, and the outline of the ground where it fell."""
    width, height, sides = battle.field.width, battle.field.height, battle.sides_by_id
    return [
        (palette.SIDES[sides[troop.side].colour][0], path)
        for troop in battle.troops.values()
        if troop.destroyed and (path := _path_on_map(troop.fell_on, width, height))
    ]


@lru_cache(2 * MAX_TROOPS)
def _path_on_map(squares: tuple[Square, ...], width: int, height: int) -> str:
    """Cached, because every push compares all the remains."""
    return body_path(frozenset((x, y) for x, y in squares if x < width and y < height))


def piece_of(view: View, troop_id: str, arrangement: Arrangement) -> Piece | None:
    battle = view.battle
    if (troop := battle.troops.get(troop_id)) is None or not troop.held_squares:
        return None
    side = battle.sides_by_id[troop.side]
    # Each front is drawn once, by the earlier of its two troops.
    enemies = battle.enemies_touching(troop)
    later = [enemy for enemy in enemies if troop.serial < enemy.serial]
    fronts = tuple(
        front_of(battle, troop, enemy, view.audience.leads(troop) or view.audience.leads(enemy))
        for enemy in later
    )
    summary = battle.rules.summarize(battle, troop)
    return Piece(
        id=troop.id,
        name=troop.name,
        side_name=side.name,
        colour=side.colour,
        squares=troop.squares,
        summary=summary,
        hidden=troop.hidden,
        unseen_by=unseen_by(view, troop),
        emblem="" if troop.emblem in BY_EMBLEM else troop.emblem,
        soldiers=kind_of(troop, summary),
        facing=arrangement.facings[troop.id],
        spot=arrangement.spots.get(troop.id),
        banner=banner_of(battle, troop),
        has_moved=troop.has_moved,
        is_commanded=view.audience.leads(troop),
        fronts=fronts,
        badge_at=clear_corner(troop, enemies),
        touching=tuple(enemy.name for enemy in enemies),
    )


def front_of(battle: AnyBattle, troop: Unit, enemy: Unit, can_attack: bool = False) -> Front:
    pairs = battle.contact(troop, enemy)
    straight = [(a, b) for a, b in pairs if a[0] == b[0] or a[1] == b[1]] or pairs
    # Put the marker at the end of the front, clear of both names.
    ours, theirs = min(straight, key=lambda pair: middle_of(*pair)[::-1])
    sides = battle.sides_by_id
    return Front(
        edges=borders(pairs),
        at=middle_of(ours, theirs),
        matchup=battle.rules.facing(battle, troop, enemy),
        names=(troop.name, enemy.name),
        colours=(sides[troop.side].colour, sides[enemy.side].colour),
        can_attack=can_attack,
        ours=troop.id,
        theirs=enemy.id,
    )
