"""Where rolls come from. The rules have no randomness of their own."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random

from rules.errors import Malformed

FACES = 10


class Dice(ABC):
    @abstractmethod
    def roll(self, troop: str | None, count: int) -> tuple[int, ...]:
        """`count` ten-sided dice, for the troop with that id. With none, nobody types them in."""

    def typed(self, troop: str, count: int) -> tuple[int, ...] | None:
        """The faces given in advance for a roll that is made later, if any were."""
        return None

    def roll_any(self, roller: str | None, sides: Sequence[int]) -> tuple[int, ...]:
        """One die with each of these numbers of sides. By default they follow from `roll`."""
        return RandomDice(Random(str(self.roll(None, 20)))).roll_any(roller, sides)


class RandomDice(Dice):
    def __init__(self, generator: Random) -> None:
        self._generator = generator

    def roll(self, troop: str | None, count: int) -> tuple[int, ...]:
        return tuple(self._generator.randint(1, FACES) for _ in range(count))

    def roll_any(self, roller: str | None, sides: Sequence[int]) -> tuple[int, ...]:
        return tuple(self._generator.randint(1, most) for most in sides)


class DryRunDice(Dice):
    """For a dry run: every die shows its middle face, and `asked` says who would roll how many."""

    def __init__(self) -> None:
        self.asked: list[tuple[str, int]] = []
        self.sides: dict[str, tuple[int, ...]] = {}
        """For each roller of a formula, the sides of its dice. Other dice have ten."""

    def roll(self, troop: str | None, count: int) -> tuple[int, ...]:
        if troop is not None:
            self.typed(troop, count)
        return (FACES // 2,) * count

    def typed(self, troop: str, count: int) -> tuple[int, ...] | None:
        self.asked.append((troop, count))
        return None

    def roll_any(self, roller: str | None, sides: Sequence[int]) -> tuple[int, ...]:
        if roller is not None:
            self.typed(roller, len(sides))
            self.sides[roller] = tuple(sides)
        return tuple((most + 1) // 2 for most in sides)


class TableDice(Dice):
    """Real dice typed in by the GM. Troops that are not named fall back on `others`."""

    def __init__(self, faces: Mapping[str, Sequence[int]], others: Dice) -> None:
        self._faces = faces
        self._others = others
        self._used: set[str] = set()

    def roll(self, troop: str | None, count: int) -> tuple[int, ...]:
        if troop is None or troop not in self._faces:
            return self._others.roll(troop, count)
        return self._take(troop, [FACES] * count)

    def roll_any(self, roller: str | None, sides: Sequence[int]) -> tuple[int, ...]:
        if roller is None or roller not in self._faces:
            return self._others.roll_any(roller, sides)
        return self._take(roller, sides)

    def typed(self, troop: str, count: int) -> tuple[int, ...] | None:
        if troop not in self._faces:
            return self._others.typed(troop, count)
        return self._take(troop, [FACES] * count)

    def _take(self, troop: str, sides: Sequence[int]) -> tuple[int, ...]:
        faces, count = tuple(self._faces[troop]), len(sides)
        if troop in self._used:
            raise _bad_dice(troop, "they roll more than once here, so call each fight by itself")
        if len(faces) != count:
            raise _bad_dice(troop, f"the roll takes {count}, but {len(faces)} were given")
        for face, most in zip(faces, sides, strict=True):
            if not 1 <= face <= most:
                raise _bad_dice(troop, f"a die shows 1 to {most}")
        self._used.add(troop)
        return faces

    def check_all_used(self) -> None:
        for troop in self._faces:
            if troop not in self._used:
                raise _bad_dice(troop, "they do not roll in this command")


def _bad_dice(troop: str, reason: str) -> Malformed:
    return Malformed("bad_dice", f"Dice for “{troop}”: {reason}.")
