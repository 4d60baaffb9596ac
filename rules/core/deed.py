"""Something that a character can do to a troop."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.core.dice import DryRunDice
from rules.core.formula import Formula, parse_formula
from rules.parsing import Name

MAX_DEEDS = 10


class Deed(Struct, frozen=True, dict=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    kind: Literal["harm", "heal", "boost"]
    amount: Name
    """A dice formula."""
    reach: Annotated[int, Meta(ge=0, le=999)] | None = None
    """In squares; None for any distance."""
    uses: Annotated[int, Meta(ge=0, le=999)] | None = None
    """In a battle; None for no limit."""
    rounds: Annotated[int, Meta(ge=1, le=999)] = 1
    """How many round ends a boost lasts."""

    @cached_property
    def formula(self) -> Formula:
        return parse_formula(self.amount, f"The amount of {self.name}")

    @cached_property
    def is_hostile(self) -> bool:
        """A boost that is negative on middling dice is a curse, and so is for enemies."""
        if self.kind == "boost":
            return self.formula.roll(DryRunDice(), None).total < 0
        return self.kind == "harm"


Deeds = Annotated[tuple[Deed, ...], Meta(max_length=MAX_DEEDS)]
