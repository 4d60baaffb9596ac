"""How hidden troops are found: by touching an enemy, or by standing in its way."""

from bisect import bisect_left
from collections.abc import Sequence

from rules.common.marching import spent_after
from rules.common.placing import overlapped
from rules.core.battle import AnyBattle
from rules.core.events import TroopEvent
from rules.core.knowledge import AnyKnowledge
from rules.core.scene import AnyScene
from rules.core.unit import Unit
from rules.errors import Illegal
from rules.grid.squares import Box, Formation


class Ambushed(TroopEvent, frozen=True, tag="ambushed"):
    wording = "{name} ran into an ambush and halted"


def ambushers(
    battle: AnyBattle, mover: Unit, formation: Formation, known: AnyKnowledge
) -> list[Unit]:
    """The unseen enemies that block a move which looked legal to the mover's side."""
    end, speed = Box.around(formation), battle.rules.speed(battle, mover)
    near = (other for other in battle.on_field if end.gap_to(other.box) <= speed)
    unseen = [other for other in near if not known.sees(other)]
    if not unseen:
        return []
    if (overlapping := overlapped(battle, mover, formation)) or battle.in_setup:
        return overlapping

    def is_blocked_by(present: Sequence[Unit]) -> bool:
        absent = {other.id for other in unseen} - {other.id for other in present}
        try:
            spent_after(battle.without(*absent), mover, formation)
        except Illegal:
            return True
        return False

    if not is_blocked_by(unseen):
        return []
    # Reveal only as many as it takes to block the move, nearest first.
    candidates = sorted(unseen, key=lambda other: mover.box.gap_to(other.box))
    blockers: list[Unit] = []
    while not is_blocked_by(blockers):
        needed = bisect_left(
            range(len(candidates)),
            True,
            key=lambda n: is_blocked_by(blockers + candidates[: n + 1]),
        )
        blockers.append(candidates[needed])
        del candidates[needed:]
    return blockers


def reveal_contacts(scene: AnyScene) -> None:
    """No troop stays hidden while it touches an enemy."""
    battle = scene.battle
    scene.reveal(t for t in battle.on_field if t.hidden and battle.enemies_touching(t))
