"""Applies damage and healing, and counts the Squads and people lost or restored."""

from msgspec.structs import replace

from rules.companies.strength import PEOPLE_PER_SQUAD, strength_of, with_wounds
from rules.companies.unit import Company, CompanyOptions, CompanyScene, ThisTurn
from rules.core.events import Damaged, TroopEvent
from rules.grid.squares import centre
from rules.wording import counted


class Casualties(TroopEvent, frozen=True, kw_only=True, tag="casualties"):
    """People who are out of the fight, whether dead or hurt."""

    people: int
    squads: int

    @property
    def text(self) -> str:
        squads = f" ({counted(self.squads, 'Squad')})" if self.squads else ""
        return f"{self.name} took {counted(self.people, 'casualty', 'casualties')}{squads}"


def harm(scene: CompanyScene, troop: Company, amount: int) -> None:
    options = scene.battle.options
    before = strength_of(troop, options)
    track = before.max_health.value
    # A Company's health refills as each Squad falls. Its maximum is recalculated afterwards.
    tracks, wounds = divmod(track - before.health + amount, track)
    is_destroyed = tracks >= max(len(troop.living_squads), 1)
    if is_destroyed:
        hurt = replace(troop, destroyed=True)
    else:
        hurt = with_wounds(replace(troop, fallen=troop.fallen + tracks), wounds, options)
    after = strength_of(hurt, options)
    people, squads = before.people - after.people, after.squads_lost - before.squads_lost

    is_company, turn = troop.kind == "company", troop.turn
    turn = replace(
        turn,
        squads_lost=turn.squads_lost + squads,
        losses=turn.losses + (amount if is_company else people),
        whole_squad=turn.whole_squad or (track if is_company else PEOPLE_PER_SQUAD),
    )
    scene.tell(Damaged.of(troop, amount=amount))
    if people and troop.kind != "hero":
        scene.tell(Casualties.of(troop, people=people, squads=squads))
    if is_destroyed:
        scene.destroy(after_destruction(troop))
    else:
        scene.put(replace(hurt, turn=turn))


def heal(scene: CompanyScene, troop: Company, amount: int) -> int:
    """Heals wounds, and then restores a Company's lost Squads, the latest first."""
    options = scene.battle.options
    unit, left = with_wounds(replace(troop, gathered=None), troop.wounds, options), amount
    while left > unit.wounds and unit.fallen:
        left -= unit.wounds + 1
        unit = replace(unit, fallen=unit.fallen - 1)
        unit = replace(unit, wounds=strength_of(unit, options).max_health.value - 1)
    closed = min(left, unit.wounds)
    healed = replace(unit, wounds=unit.wounds - closed, unscaled_wounds=None)
    restored = amount - left + closed
    scene.put(replace(healed, turn=_turn_after_healing(troop, healed, restored, options)))
    # Bringing back scattered people counts as healing, even if the unit had no wounds.
    return max(restored, int(troop.gathered is not None))


def _turn_after_healing(
    hurt: Company, healed: Company, health: int, options: CompanyOptions
) -> ThisTurn:
    """Healing cancels the latest losses first, so they do not count towards a Valor check."""
    before, after, turn = strength_of(hurt, options), strength_of(healed, options), hurt.turn
    regained = health if hurt.kind == "company" else after.people - before.people
    losses = max(turn.losses - regained, 0)
    return replace(
        turn,
        squads_lost=max(turn.squads_lost - (before.squads_lost - after.squads_lost), 0),
        losses=losses,
        whole_squad=turn.whole_squad if losses else 0,
    )


def after_destruction(unit: Company) -> Company:
    """The unit with its Turn cleared. An Oversized Company leaves its Commander on the field."""
    x, y = centre(unit.squares)
    commander_at = (round(x), round(y)) if unit.kind == "oversized" else None
    return replace(unit, commander_at=commander_at, turn=ThisTurn())
