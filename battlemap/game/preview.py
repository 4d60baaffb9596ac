"""What a command would do, worked out only from what the asker can see."""

from typing import Any

from battlemap.access.audience import View
from battlemap.access.callers import Caller
from battlemap.game.drafts import SERVER_COMMANDS, draft
from rules import GM, Forbidden, parse_command
from rules.common.batch import Batch
from rules.common.moves import Moved, Placed
from rules.core.scene import Command
from rules.dry_run import DryRun, dry_run


def preview(view: View, command: Command, *, strict: bool = False) -> DryRun:
    """The server's one dry run. Unless `strict`, a player may ask about anyone's troops."""
    steps = command.commands if isinstance(command, Batch) else (command,)
    if not view.audience.is_gm and (action := next((s.gm_only for s in steps if s.gm_only), "")):
        raise Forbidden("gm_only", f"Only the GM can {action}.")
    try:
        return dry_run(view.battle, command, view.audience.actor or GM)
    except Forbidden:
        if strict:
            raise
    return dry_run(view.battle, command)


def preview_as_json(caller: Caller, raw: dict[str, Any]) -> dict[str, object]:
    if (kind := raw.get("type")) in SERVER_COMMANDS:
        # Drafting one checks it and saves nothing.
        draft(caller.snapshot, caller.audience.require_actor(), raw)
        return {"step": getattr(caller.view, kind)} if kind in ("undo", "redo") else {}
    command = parse_command(caller.view.battle, raw)
    trial = preview(caller.view, command)
    rolls = [{"troop": troop, "dice": dice} for troop, dice in trial.rolls]
    found = {"cost": trial.cost, "ambush": trial.ambush or None, "rolls": rolls or None}
    answer = {name: value for name, value in found.items() if value is not None}
    return answer | _odds_in(caller.view, command, trial)


def _odds_in(view: View, command: Command, trial: DryRun) -> dict[str, object]:
    """The command's own odds, or else those of the fights that its moves would make possible."""
    if not view.shows_odds:
        return {}
    battle, after = view.battle, trial.after
    if odds := battle.rules.odds_of(battle, command):
        return {"odds": odds}
    moved = dict.fromkeys(e.troop for e in trial.events if isinstance(e, Moved | Placed))
    fronts = (
        (after.troops[id_], e) for id_ in moved for e in after.enemies_touching(after.troops[id_])
    )
    fights = [
        {"troop": troop.id, "target": enemy.id, "odds": found.as_json()}
        for troop, enemy in (() if trial.rolls else fronts)
        if (found := after.rules.odds_against(after, troop, enemy))
    ]
    return {"fights": fights} if fights else {}
