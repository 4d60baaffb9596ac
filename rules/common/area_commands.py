"""The GM damages the troops in a burst, cone or line, or keeps it as a zone."""

from typing import Annotated

from msgspec import Meta

from rules.common.free_roll import ROLLER
from rules.common.gm_damage import Struck, parse_amount
from rules.common.zone_edits import PaintZone
from rules.core.battle import MAX_TROOPS, AnyBattle
from rules.core.events import Event
from rules.core.formula import Die
from rules.core.knowledge import knowledge, sides_that
from rules.core.scene import AnyScene, Command
from rules.core.unit import Unit
from rules.errors import Illegal
from rules.grid.area_of_effect import AreaOfEffect
from rules.grid.squares import Square
from rules.parsing import Name, OptionalText

Covered = list[tuple[Unit, frozenset[Square]]]


def troops_covered(battle: AnyBattle, squares: frozenset[Square]) -> Covered:
    """Each troop that stands on any of the squares, with those that it stands on."""
    return [(troop, under) for troop in battle.on_field if (under := troop.formation & squares)]


class AreaRolled(Event, frozen=True, kw_only=True, tag="area_rolled"):
    is_roll = True
    formula: str
    reason: str
    per_square: bool
    dice: tuple[Die, ...]
    total: int

    @property
    def text(self) -> str:
        return f"{self.reason}: {self.formula} to each {'square' if self.per_square else 'troop'}"

    @property
    def purpose(self) -> str:
        return self.reason

    @property
    def account(self) -> str:
        return f"{self.total} ({', '.join(str(die.face) for die in self.dice)})."


class DamageArea(Command, frozen=True, kw_only=True, tag="damage_area"):
    """Strikes the troops that the area covers now, wherever they were when it was laid."""

    gm_only = "deal damage outside a fight"
    area: AreaOfEffect
    amount: int | str
    """A number or a dice formula, which is rolled once for all."""
    per_square: bool = False
    spare: Annotated[tuple[Name, ...], Meta(max_length=MAX_TROOPS)] = ()
    reason: OptionalText | None = None

    def perform(self, scene: AnyScene) -> None:
        formula = parse_amount(str(self.amount))
        struck, reason = self._struck(scene.battle), (self.reason or "").strip()
        result = formula.roll(scene.dice, ROLLER)
        if result.dice:
            rolled = AreaRolled(
                formula=formula.text,
                reason=reason or f"A {self.area.shape}",
                per_square=self.per_square,
                dice=result.dice,
                total=result.total,
                known_to=_sides_seeing_any(scene.battle, [troop for troop, _ in struck]),
                is_in_fog=scene.battle.has_fog and not all(t.is_secret for t, _ in struck),
            )
            scene.tell(rolled)
        if result.total < 1:
            return
        blows = [(t, result.total * (len(under) if self.per_square else 1)) for t, under in struck]
        # All are struck at once, so a troop that falls still sees the others struck.
        for troop, amount in blows:
            scene.tell(Struck.of(troop, amount=amount, reason=reason or f"a {self.area.shape}"))
        for troop, amount in blows:
            scene.battle.rules.harm(scene, scene.battle.troops[troop.id], amount)

    def _struck(self, battle: AnyBattle) -> Covered:
        covered, spared = troops_covered(battle, self.area.squares_on(battle.field)), {*self.spare}
        if struck := [(troop, under) for troop, under in covered if troop.id not in spared]:
            return struck
        fault = "only troops that are spared" if covered else "no troop"
        raise Illegal("nobody_covered", f"The {self.area.shape} covers {fault}.")


class KeepArea(Command, frozen=True, kw_only=True, tag="keep_area"):
    """Paints a zone with the area's squares."""

    gm_only = "change zones"
    area: AreaOfEffect
    zone: Name
    name: Name | None = None

    def perform(self, scene: AnyScene) -> None:
        if not (squares := self.area.squares_on(scene.battle.field)):
            raise Illegal("nothing_covered", f"The {self.area.shape} covers no square.")
        PaintZone(zone=self.zone, squares=tuple(squares), name=self.name).perform(scene)


def _sides_seeing_any(battle: AnyBattle, troops: list[Unit]) -> tuple[str, ...] | None:
    """To anybody else, a roll would show that somebody stands in the area."""
    return sides_that(battle, lambda side: any(map(knowledge(battle, side).sees, troops)))
