"""A count of one command's work. Unlike a clock, it gives the same answer on every machine."""

from dataclasses import dataclass

MAX_WORK = 1_000_000_000
"""The unit is one square flooded for one step. This many take most of a second."""


@dataclass
class Work:
    done: int = 0

    @property
    def is_over_the_limit(self) -> bool:
        return self.done > MAX_WORK
