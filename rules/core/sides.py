"""The sides of a battle, and who may give their commands."""

from collections.abc import Container, Sequence
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from rules.core.figure import Figure
from rules.core.unit import Unit
from rules.errors import Malformed
from rules.parsing import Name, OptionalText

Colour = Literal["blue", "red", "green", "purple", "orange", "teal", "black", "pink"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
MAX_BRIEFING = 2000
Briefing = Annotated[str, Meta(max_length=MAX_BRIEFING, pattern=r"\A[^\x00]*\Z")]


class GivenSide(Struct, frozen=True):
    """A side as `configure` takes it."""

    id: Name
    name: Name
    team: OptionalText | Annotated[int, Meta(ge=0, le=999)] | None = None
    colour: Colour | None = None
    automatic: bool = False
    """It takes the rules' suggestion where its player would have a routine choice."""
    briefing: Briefing | None = None
    """Left out, it stays as it was."""

    def replacing(self, old: "Side | None") -> "Side":
        side = Side(**asdict(self))
        kept = old.briefing if old else ""
        return replace(side, briefing=kept) if self.briefing is None else side


class Side(GivenSide, frozen=True):
    briefing: Briefing = ""
    """For its team and the GM."""

    def seen_by(self, team: Container[str]) -> "Side":
        return replace(self, briefing="") if self.briefing and self.id not in team else self


Sides = Annotated[tuple[Side, ...], Meta(min_length=2, max_length=len(COLOURS))]
GivenSides = Annotated[tuple[GivenSide, ...], Meta(min_length=2, max_length=len(COLOURS))]


class Actor(NamedTuple):
    """Who gives a command: the player of a side or, with no side, the GM."""

    side: str | None = None
    troops: frozenset[str] | None = None
    """The ids of the only troops that they lead, if they do not have the whole side."""
    figures: frozenset[str] = frozenset()
    """With `troops`, the ids of the figures that they were given."""

    @property
    def is_gm(self) -> bool:
        return self.side is None

    def commands(self, side: str | None) -> bool:
        return self.is_gm or self.side == side

    def leads(self, troop: Unit) -> bool:
        return self.side in (None, troop.side) and (self.troops is None or troop.id in self.troops)

    def plays(self, figure: Figure) -> bool:
        """Any player of a side may move its plain markers."""
        is_theirs = self.troops is None or figure.id in self.figures or not figure.is_character
        return self.commands(figure.side) and is_theirs


GM = Actor()


def check_sides(sides: Sequence[Side]) -> tuple[Side, ...]:
    """The sides with tidy team names and a colour each; an id such as `red` picks its own."""
    ids = [side.id for side in sides]
    chosen: list[str] = [side.colour for side in sides if side.colour]
    for what, values in (("id", ids), ("colour", chosen)):
        if twice := [value for value in values if values.count(value) > 1]:
            raise Malformed("invalid", f"Two sides have the {what} “{twice[0]}”.")
    spare = [colour for colour in COLOURS if colour not in chosen]
    named = {str(colour): colour for colour in spare if colour in ids}
    others = iter([colour for colour in spare if colour not in named])
    return tuple(
        replace(
            side,
            team=None if side.team is None else str(side.team).strip() or None,
            colour=side.colour or named.get(side.id) or next(others),
        )
        for side in sides
    )
