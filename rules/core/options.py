"""Choices made once for a battle. Each carries the text that explains it to a GM."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, get_args

from msgspec import Meta, Struct
from msgspec.structs import fields

from rules.parsing import Name


def explained(title: str, description: str, **labels: str) -> Meta:
    """Words for an option and for each of its named values."""
    return Meta(title=title, description=description, extra=labels)


class Style(NamedTuple):
    """A ready-made choice of options, which New battle offers."""

    title: str
    summary: str
    options: Mapping[str, object]


class GridOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    styles: ClassVar[Mapping[str, Style]] = {}

    diagonals: Annotated[
        bool, explained("Diagonal steps", "A diagonal step costs the same as a straight one.")
    ] = True
    contact: Annotated[
        Literal["edges", "corners"],
        explained(
            "Contact",
            "Which squares count as touching. With corners, fronts are wider.",
            edges="Edges only",
            corners="Edges and corners",
        ),
    ] = "edges"
    players_place: Annotated[
        bool, explained("Players deploy", "During set-up, players place their own troops.")
    ] = False
    players_see_odds: Annotated[
        bool, explained("Odds for players", "Switched off, only the GM is shown the chances.")
    ] = True
    fog: Annotated[
        bool, explained("Fog of war", "Each team sees only the enemies that its troops can see.")
    ] = False
    sight: Annotated[
        Annotated[int, Meta(ge=1, le=999)] | None,
        explained("Sight", "How many squares troops see under fog.", unset="any distance"),
    ] = None
    watchers_see: Annotated[
        Name | None,
        explained("The table screen", "What watchers see.", unset="only what every team sees"),
    ] = None


class Option(NamedTuple):
    name: str
    value: Any
    title: str
    description: str
    labels: dict[str, str]
    """Words for named values, and under `unset` for None."""


def describe(options: GridOptions) -> Iterator[Option]:
    for name, meta in _descriptions(type(options)):
        yield Option(name, getattr(options, name), meta.title, meta.description, meta.extra)


@cache
def _descriptions(kind: type[GridOptions]) -> list[tuple[str, Any]]:
    return [(field.name, get_args(field.type)[-1]) for field in fields(kind)]
