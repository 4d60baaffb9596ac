"""Damage and healing, which a troop's own side keeps track of."""

from msgspec.structs import replace

from rules.common.gm_damage import Damage, Heal
from rules.core.events import Damaged
from rules.free.troop import FreeScene, FreeTroop
from rules.parsing import OptionalText


class OwnDamage(Damage, frozen=True, kw_only=True, tag="damage"):
    gm_only = ""
    reason: OptionalText = ""

    def perform(self, scene: FreeScene) -> None:
        scene.commanded(self.troop)
        super().perform(scene)


class OwnHeal(Heal, frozen=True, kw_only=True, tag="heal"):
    gm_only = ""
    reason: OptionalText = ""

    def perform(self, scene: FreeScene) -> None:
        scene.commanded(self.troop)
        super().perform(scene)


def harm(scene: FreeScene, troop: FreeTroop, amount: int) -> None:
    scene.tell(Damaged.of(troop, amount=amount))
    if amount >= troop.health:
        scene.destroy(replace(troop, health=0))
    else:
        scene.put(replace(troop, health=troop.health - amount))


def heal(scene: FreeScene, troop: FreeTroop, amount: int) -> int:
    restored = min(amount, troop.maximum - troop.health)
    scene.put(replace(troop, health=troop.health + restored))
    return restored
