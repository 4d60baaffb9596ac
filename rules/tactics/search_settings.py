"""How hard the commander looks, and how much its play varies."""

from random import Random
from typing import NamedTuple

PATIENCE = 3
"""A troop that waits for a better chance gives up waiting one round in this many."""


class SearchSettings(NamedTuple):
    breadth: int = 8
    """How many formations it compares for each move."""
    randomness: Random | None = None
    """Without it, the same battle always gets the same orders."""

    def noise(self, amount: float) -> float:
        """A random error of up to that much either way; 0 without `randomness`."""
        return self.randomness.uniform(-amount, amount) if self.randomness else 0

    def is_out_of_patience(self, round_offset: int) -> bool:
        """Otherwise two sides would each wait for ever for the other to step into reach."""
        draw = self.randomness.randrange(PATIENCE) if self.randomness else round_offset
        return draw % PATIENCE == 0
