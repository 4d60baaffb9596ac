"""What a command would do, worked out only from what the asker can see."""

from contextlib import suppress
from typing import Any

from battlemap.audience import View
from rules import Forbidden, parse_command
from rules.common.batch import Batch
from rules.rehearsal import Rehearsal, rehearse


def preview(view: View, command: Any) -> Rehearsal:
    """Anyone may ask what a troop could do, whether or not it takes their orders."""
    parsed = parse_command(view.battle, command)
    steps = parsed.commands if isinstance(parsed, Batch) else (parsed,)
    if not view.audience.is_gm and (deed := next((s.gm_only for s in steps if s.gm_only), "")):
        raise Forbidden("gm_only", f"Only the GM can {deed}.")
    if actor := view.audience.actor:
        with suppress(Forbidden):
            return rehearse(view.battle, parsed, actor)
    return rehearse(view.battle, parsed)
