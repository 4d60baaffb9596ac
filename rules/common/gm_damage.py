"""Damage and healing that the GM applies directly, with a reason."""

from typing import Annotated

from msgspec import Meta

from rules.common.free_roll import Roll
from rules.core.battle import MAX_TROOPS
from rules.core.events import TroopEvent
from rules.core.formula import Formula, parse_formula
from rules.core.scene import AnyScene, Command
from rules.core.unit import Unit
from rules.errors import Illegal
from rules.parsing import Name

Amount = Annotated[int, Meta(ge=1, le=1_000_000)]


class AmountWithReason(TroopEvent, frozen=True, kw_only=True):
    player_may_undo = True
    amount: int
    reason: str

    @property
    def text(self) -> str:
        return ": ".join(filter(None, (super().text, self.reason)))


class Struck(AmountWithReason, frozen=True, tag="struck"):
    wording = "{name} struck for {amount}"


class Healed(AmountWithReason, frozen=True, tag="healed"):
    wording = "{name} healed by {amount}"
    effect = "heal"


class DamageOrHeal(Command, frozen=True, kw_only=True):
    """A change to a troop's strength, and the reason that the log gives for it."""

    troop: Name
    amount: Amount | str
    """A number or a dice formula."""
    reason: Name

    def settled_amount(self, scene: AnyScene, purpose: str) -> int:
        """Rolls the amount if it is dice. A total below 1 counts as 0."""
        if isinstance(self.amount, int):
            return self.amount
        if not (formula := parse_amount(self.amount)).pools:
            return formula.constant
        return max(0, Roll(formula=formula.text, reason=purpose, troop=self.troop).roll(scene))


class Damage(DamageOrHeal, frozen=True, kw_only=True, tag="damage"):
    gm_only = "deal damage outside a fight"

    def perform(self, scene: AnyScene) -> None:
        troop = scene.living(self.troop)
        if amount := self.settled_amount(scene, "damage taken"):
            scene.tell(Struck.of(troop, amount=amount, reason=self.reason))
            scene.battle.rules.harm(scene, troop, amount)


class Heal(DamageOrHeal, frozen=True, kw_only=True, tag="heal"):
    gm_only = "heal a troop"

    def perform(self, scene: AnyScene) -> None:
        troop = scene.living(self.troop)
        if not (amount := self.settled_amount(scene, "healing")):
            return
        if not (restored := scene.battle.rules.heal(scene, troop, amount)):
            raise unhurt_refusal(troop)
        scene.tell(Healed.of(troop, amount=restored, reason=self.reason))


class HealTroops(Command, frozen=True, kw_only=True, tag="heal_troops"):
    """Heals a group, some of which may be unhurt."""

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


def parse_amount(text: str) -> Formula:
    formula = parse_formula(text, "The amount")
    if not formula.pools and formula.constant < 1:
        raise Illegal("no_damage", "The amount must be at least 1.")
    return formula


def unhurt_refusal(troop: Unit) -> Illegal:
    return Illegal("unhurt", f"{troop.name} cannot be healed, being at full strength already.")
