"""A count of one command's work. Unlike a clock, it gives the same answer on every machine."""

from dataclasses import dataclass

from rules.errors import Illegal

MAX_WORK = 2_500_000_000
"""The unit is one square flooded for one step. This many take most of a second."""


@dataclass
class Work:
    done: int = 0

    @property
    def is_over_the_limit(self) -> bool:
        return self.done > MAX_WORK

    def check(self) -> None:
        """Called before each part of a command that has several."""
        if self.is_over_the_limit:
            message = "That is too much for one step in this battle. Do it in smaller parts."
            raise Illegal("too_much_work", message, brief="Too much at once: do it in parts")
