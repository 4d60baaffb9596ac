"""Pools of d10s, counted in successes."""

from collections.abc import Sequence

from msgspec import Struct

from rules.core.events import TroopEvent
from rules.wording import counted

LOWEST_SUCCESS = 7


class PoolResult(Struct, frozen=True):
    dice: tuple[int, ...]
    worth: tuple[int, ...]
    """The successes on each die."""
    successes: int
    botch: bool

    @classmethod
    def of(cls, dice: Sequence[int], *, extras: bool) -> "PoolResult":
        """7 to 10 is a success; 10 counts twice except for extras. A 1 and no success botches."""
        worth = tuple((die >= LOWEST_SUCCESS) + (die == 10 and not extras) for die in dice)
        return cls(tuple(dice), worth, sum(worth), botch=not any(worth) and 1 in dice)


class PoolRoll(TroopEvent, frozen=True, kw_only=True):
    is_roll = True

    throws: tuple[PoolResult, ...]
    against: str
    """What the roll had to beat, and why."""
    outcomes: tuple[str, ...]
    is_grim: bool
    """Whether the roll harmed a unit or failed."""
    rule: str

    @property
    def account(self) -> str:
        throws = "; ".join(
            f"{'a botch' if throw.botch else counted(throw.successes, 'success', 'successes')} "
            f"({', '.join(map(str, throw.dice)) or 'no dice'})"
            for throw in self.throws
        )
        return " ".join([f"Rolled {throws}.", *(f"{outcome}." for outcome in self.outcomes)])

    @property
    def purpose(self) -> str:
        difficulty = getattr(self, "difficulty", None)
        return super().purpose + (f" at difficulty {difficulty}" if difficulty else "")
