"""The interface between the commander and one set of combat rules."""

from collections.abc import Callable
from typing import Generic

from rules.core.battle import Battle, Opts, U
from rules.core.scene import Command
from rules.core.unit import Unit

Weight = Callable[[Unit], float]
"""What harm to an enemy is worth to the goals, where 1 is usual."""


def evenly(enemy: Unit) -> float:
    return 1


class Doctrine(Generic[U, Opts]):
    """What the commander needs to know of a rule set. With these defaults it never has a turn.

    Worth is measured in troops: 1 is an enemy sure to be destroyed, and −1 one of our own.
    """

    def has_more_to_do(self, battle: Battle[U, Opts], side: str) -> bool:
        """Whether the side can act, now or later in this round."""
        return False

    def to_act(self, battle: Battle[U, Opts], side: str) -> list[U] | None:
        """The side's troops that take orders now; None if it is not the side's turn."""
        return None

    def required_order(self, battle: Battle[U, Opts], troop: U) -> Command | None:
        """A command that the troop must give first, such as spreading its damage."""
        return None

    def best_attack(
        self, battle: Battle[U, Opts], troop: U, weight: Weight = evenly
    ) -> Command | None:
        """Its best attack from where it stands."""
        return None

    def power_to_use(self, battle: Battle[U, Opts], troop: U) -> Command | None:
        """Something to switch on that would help it this round, where it now stands."""
        return None

    def shot_worth(self, battle: Battle[U, Opts], troop: U, target: U) -> float:
        return 0

    def melee_worth(
        self, battle: Battle[U, Opts], troop: U, enemy: U, ours: int, theirs: int
    ) -> float:
        """The worth of a melee with that many squares touching on each side."""
        return 0

    def must_wait(self, battle: Battle[U, Opts], troops: list[U]) -> bool:
        """Whether an attack by one of a side's troops must wait for an enemy's `required_order`."""
        return False

    def shot_before_moving(
        self, battle: Battle[U, Opts], troop: U, weight: Weight = evenly
    ) -> Command | None:
        """A shot that is good enough to take before moving, and so to move away after."""
        return None

    def priority(self, battle: Battle[U, Opts], troop: U, enemy: U) -> float:
        """From 0 to 1: less for an enemy that is as good as dealt with."""
        return 1

    def moves_again_first(self, battle: Battle[U, Opts], troop: U) -> bool:
        """Whether it is sure to have its next move before any enemy does."""
        return False

    def enemy_moves_twice(self, battle: Battle[U, Opts], troop: U) -> bool:
        """Whether an enemy is sure to have two moves before its next."""
        return False

    def risks_standoff(self, battle: Battle[U, Opts]) -> bool:
        """Whether somebody must step into the other's reach, or there will be no fight."""
        return True
