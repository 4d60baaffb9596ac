"""What a rule set tells a screen about a battle, so that no screen needs to know the rules."""

from typing import NamedTuple

from rules.command import Command


class Glance(NamedTuple):
    """A troop as seen from across the table."""

    numbers: str
    strength: float
    """What is left of it, from 0 to 1."""
    ranged: bool
    badge: str = ""
    """Something unsettled, such as damage owed."""
    condition: str = ""
    """One lower-case word, such as `pinned`."""


class Matchup(NamedTuple):
    """One troop set against an enemy."""

    target: str
    verb: str
    ours: str
    """What each would roll, such as `3d10 + 72`."""
    theirs: str
    command: Command | None
    """What sets it off, or None if that cannot be done now."""
    note: str = ""


class Offer(NamedTuple):
    label: str
    command: Command


class Agenda(NamedTuple):
    """Where the round stands."""

    status: str
    waiting_for: tuple[str, ...] = ()
    """The ids of the sides whose players hold the game up."""
    offers: tuple[Offer, ...] = ()
    """What the asker can do about it, the natural next step first."""
    detail: str = ""
    prompts: tuple[str, ...] = ()
    """The ids of the troops whose owners have something to decide."""
