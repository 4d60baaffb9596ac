"""Healing a group, some of which may be unhurt."""

from typing import Annotated

from msgspec import Meta

from rules.common.gm_damage import Amount, Healed
from rules.core.battle import MAX_TROOPS
from rules.core.scene import AnyScene, Command
from rules.errors import Illegal
from rules.parsing import Name


class HealTroops(Command, frozen=True, kw_only=True, tag="heal_troops"):
    gm_only = "heal several troops at once"
    troops: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_TROOPS)]
    amount: Amount
    reason: Name

    def perform(self, scene: AnyScene) -> None:
        told = len(scene.events)
        for troop in map(scene.living, dict.fromkeys(self.troops)):
            if restored := scene.battle.rules.heal(scene, troop, self.amount):
                scene.tell(Healed.of(troop, amount=restored, reason=self.reason))
        if len(scene.events) == told:
            raise Illegal("unhurt", "There is nothing to heal: each troop is at full strength.")
