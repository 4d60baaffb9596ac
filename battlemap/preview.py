"""What a command would do, worked out only from what the asker can see."""

from contextlib import suppress
from typing import Any

from battlemap.audience import View
from rules import Forbidden, parse_command
from rules.rehearsal import Rehearsal, rehearse


def preview(view: View, command: Any) -> Rehearsal:
    """Anyone may ask what a troop could do, whether or not it takes their orders."""
    parsed = parse_command(view.battle, command)
    if actor := view.audience.actor:
        with suppress(Forbidden):
            return rehearse(view.battle, parsed, actor)
    return rehearse(view.battle, parsed)
