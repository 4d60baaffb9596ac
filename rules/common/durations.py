"""Modifiers, boosts and Charms that last for a number of rounds."""

from typing import Annotated

from msgspec import Meta

from rules.core.events import TroopEvent
from rules.wording import counted

Rounds = Annotated[int, Meta(ge=1, le=999)]


class Lapsed(TroopEvent, frozen=True, kw_only=True, tag="lapsed"):
    wording = "{name}: {what} lapsed"
    in_gif = False
    what: str


def for_rounds(rounds: int | None, round_name: str) -> str:
    """The words that follow a timed effect, such as “ for 2 rounds”."""
    return f" for {counted(rounds, round_name)}" if rounds else ""
