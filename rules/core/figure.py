"""A character or objective on the map."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.core.deed import Deeds
from rules.grid.squares import Square
from rules.parsing import Name

Bonus = Annotated[int, Meta(ge=-999, le=999)]
Speed = Annotated[int, Meta(ge=0, le=999)]


class Figure(Struct, frozen=True):
    """A character or objective. It marks one square, and blocks nothing."""

    id: Name
    name: Name
    square: Square
    side: Name | None = None
    troop: Name | None = None
    """The id of the troop that it is attached to."""
    bonus: Bonus = 0
    """For its troop, while the figure is not hidden."""
    hidden: bool = False
    speed: Speed | None = None
    """Squares a round. Without one it is put anywhere, and sees nothing under fog."""
    deeds: Deeds = ()

    @property
    def is_character(self) -> bool:
        """Whether it is more than a marker."""
        return bool(self.bonus or self.deeds) or self.speed is not None
