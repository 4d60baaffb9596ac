"""Says what a move of the commander's is for."""

from msgspec.structs import replace

from rules.common.marching import charge_range
from rules.common.moves import Move
from rules.core.battle import AnyBattle
from rules.core.knowledge import knowledge
from rules.grid.sight import gap
from rules.tactics.missions import Task, mission_for
from rules.tactics.stakes import Stakes


def purpose_of(battle: AnyBattle, move: Move) -> str:
    """Finishes the sentence “The commander would …”, by what the troop's side knows."""
    battle = knowledge(battle, battle.troops[move.troop].side).battle
    troop = battle.troops[move.troop]
    moved = replace(troop, squares=move.squares)
    if met := battle.with_troops(moved).enemies_touching(moved):
        return f"meet {' and '.join(e.name for e in met)} on the best front that it can reach"
    mission = mission_for(battle, troop, Stakes(battle, troop.side))
    enemies = battle.enemies_of(troop.side)
    if mission.task is not Task.FIGHT or not enemies:
        return mission.task.value.format(mission.name)
    nearest = min(enemies, key=lambda enemy: moved.box.gap_to(enemy.box))
    before, after = (gap(t.formation, nearest.formation) for t in (troop, moved))
    if after > before:
        return f"fall back from {nearest.name}"
    if reach := battle.rules.range_of(battle, troop):
        return "take up a place to shoot from" if after <= reach else "close to shooting range"
    if after > charge_range(battle, nearest) + 1:
        return f"advance, but stay out of reach of {nearest.name}"
    return f"close on {nearest.name}, to charge with its next move"
