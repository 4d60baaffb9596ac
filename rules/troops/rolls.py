"""Opposed rolls: a d10 for each square that counts, plus the troop's bonus."""

from math import sqrt
from typing import ClassVar, NamedTuple

from msgspec import Struct

from rules.core.events import Event
from rules.core.named_numbers import NamedNumber, NamedNumbers, total_of
from rules.troops.troop import Troop, TroopBattle, TroopScene

DIE_MEAN, DIE_VARIANCE = 5.5, 8.25


class Roll(Struct, frozen=True):
    troop: str
    name: str
    side: str
    dice: tuple[int, ...]
    bonus: int
    """The troop's own bonus, modifiers and house rules included."""
    added: int
    """The total that the bonus adds to this roll."""
    total: int
    modifiers: tuple[str, ...]
    """Its modifiers and then its house rules, each with its number."""

    @property
    def account(self) -> str:
        faces = ", ".join(map(str, self.dice)) or "no dice"
        named = f" with {' and '.join(self.modifiers)}" if self.modifiers else ""
        return f"{self.name} {self.total} ({faces}; {self.added:+}{named})"


class Pool(NamedTuple):
    troop: Troop
    dice: int
    added: int
    house_rules: NamedNumbers = ()

    @classmethod
    def of(
        cls, battle: TroopBattle, troop: Troop, dice: int, house_rules: NamedNumbers = ()
    ) -> "Pool":
        times = dice if battle.options.bonus == "each_die" else 1
        return cls(troop, dice, (troop.bonus + total_of(house_rules)) * times, house_rules)

    @property
    def named_bonuses(self) -> NamedNumbers:
        """The troop's own modifiers, and then the house rules."""
        own = (NamedNumber(modifier.name, modifier.value) for modifier in self.troop.modifiers)
        return (*own, *self.house_rules)

    def __str__(self) -> str:
        if not self.dice:
            return str(self.added)
        return f"{self.dice}d10 {'−' if self.added < 0 else '+'} {abs(self.added)}"

    def is_hopeless(self, other: "Pool") -> bool:
        """Whether this pool trails the other by more than three standard deviations."""
        behind = (other.dice - self.dice) * DIE_MEAN + other.added - self.added
        return behind > 3 * sqrt((self.dice + other.dice) * DIE_VARIANCE)

    def roll(self, scene: TroopScene) -> Roll:
        troop, dice = self.troop, scene.dice.roll(self.troop.id, self.dice)
        named = tuple(map(str, self.named_bonuses))
        bonus, total = troop.bonus + total_of(self.house_rules), sum(dice) + self.added
        return Roll(troop.id, troop.name, troop.side, dice, bonus, self.added, total, named)


class Exchange(Event, frozen=True, kw_only=True):
    is_roll = True
    verb: ClassVar[str]

    rolls: tuple[Roll, Roll]
    loser: str | None
    """The id of the troop that takes the damage, if either does."""
    damage: int
    result: str
    rule: str

    @property
    def text(self) -> str:
        return f"{self.rolls[0].name} {self.verb} {self.rolls[1].name}"

    @property
    def account(self) -> str:
        return f"{' against '.join(roll.account for roll in self.rolls)}. {self.result}."

    @property
    def blows(self) -> dict[str, int]:
        return {self.loser: self.damage} if self.loser else {}

    @property
    def loss_summary(self) -> tuple[str, str]:
        """The winner's id, and the two totals in words, the loser's first."""
        lower, higher = sorted(self.rolls, key=lambda roll: roll.total)
        return higher.troop, f"{lower.total} against {higher.total} from {higher.name}"

    @property
    def troops(self) -> tuple[str, ...]:
        return tuple(roll.troop for roll in self.rolls)
