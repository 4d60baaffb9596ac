"""Dice formulas: sums of numbers and of terms such as `2d6`, `4d6kh3` and `8d10>=7`."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from rules.core.dice import Dice
from rules.errors import Malformed
from rules.parsing import MAX_NAME

MAX_DICE, MAX_SIDES, MAX_NUMBER = 100, 1000, 9999
EXAMPLES = "Write it like 2d6+3, 4d6kh3 or 8d10>=7"
AS_TYPED = str.maketrans({"−": "-", "–": "-", "≥": ">="})
TERM = re.compile(
    r"\s*(?P<sign>[+-]?)\s*(?:(?P<count>\d*)\s*d\s*(?P<sides>\d+)"
    r"(?:\s*kh\s*(?P<keep>\d+))?(?:\s*>=\s*(?P<target>\d+))?|(?P<number>\d+))\s*",
    re.ASCII | re.IGNORECASE,
)


class Pool(NamedTuple):
    """Dice of one kind in a formula."""

    sign: int
    size: int
    sides: int
    keep: int
    """How many of the highest are kept."""
    target: int | None
    """With one, the pool is worth the number of kept dice that reach it, and not their sum."""


class Die(NamedTuple):
    sides: int
    face: int
    counts: bool
    """False if it was dropped, or missed its target."""


class Result(NamedTuple):
    dice: tuple[Die, ...]
    total: int

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(die.face for die in self.dice)


class Formula(NamedTuple):
    text: str
    """In lower case and without spaces."""
    pools: tuple[Pool, ...]
    constant: int

    @property
    def sides(self) -> tuple[int, ...]:
        """The number of sides of each die, in the order written."""
        return tuple(pool.sides for pool in self.pools for _ in range(pool.size))

    def roll(self, dice: Dice, roller: str | None) -> Result:
        """`roller` is the id under which its faces may be typed in."""
        return self.result(dice.roll_any(roller, self.sides) if self.pools else ())

    def result(self, faces: Sequence[int]) -> Result:
        left, total = iter(faces), self.constant
        dice: list[Die] = []
        for pool in self.pools:
            rolled = list(islice(left, pool.size))
            kept = sorted(range(pool.size), key=lambda place: -rolled[place])[: pool.keep]
            counted = {place for place in kept if rolled[place] >= (pool.target or 0)}
            worth = len(counted) if pool.target else sum(rolled[place] for place in counted)
            total += pool.sign * worth
            dice += (Die(pool.sides, face, place in counted) for place, face in enumerate(rolled))
        return Result(tuple(dice), total)


def parse_formula(text: str, subject: str = "The formula") -> Formula:
    if len(text) > MAX_NAME:
        raise Malformed("bad_formula", f"{subject} is longer than {MAX_NAME} characters.")
    plain = " ".join(text.translate(AS_TYPED).split())
    pools, constant, place = [], 0, 0

    def refusal(fault: str) -> Malformed:
        return Malformed("bad_formula", f"{subject} “{plain}” {fault}.")

    if not plain:
        raise Malformed("bad_formula", f"{subject} is empty. {EXAMPLES}.")
    while place < len(plain):
        term = TERM.match(plain, place)
        if term is None or (place and not term["sign"]):
            raise refusal(f"cannot be read from “{plain[place:]}” on. {EXAMPLES}")
        place, sign = term.end(), -1 if term["sign"] == "-" else 1
        if term["number"]:
            constant += sign * int(term["number"])
            continue
        count, target = int(term["count"] or 1), int(term["target"]) if term["target"] else None
        pools.append(Pool(sign, count, int(term["sides"]), int(term["keep"] or count), target))
        if fault := _fault(pools[-1]):
            raise refusal(fault)
    if (count := sum(pool.size for pool in pools)) > MAX_DICE:
        raise refusal(f"has {count:,} dice; the most is {MAX_DICE}")
    if abs(constant) > MAX_NUMBER:
        raise refusal(f"adds or takes away more than {MAX_NUMBER:,}")
    return Formula(plain.replace(" ", "").lower(), tuple(pools), constant)


def _fault(pool: Pool) -> str:
    if not pool.size:
        return "has a term with no dice"
    if not 1 <= pool.sides <= MAX_SIDES:
        return f"has a die with {pool.sides:,} sides; a die has 1 to {MAX_SIDES:,}"
    if not 1 <= pool.keep <= pool.size:
        return f"keeps {pool.keep:,} of {pool.size:,} dice"
    if pool.target is not None and not 1 <= pool.target <= pool.sides:
        return f"has a target of {pool.target:,}, which is not on a d{pool.sides}"
    return ""
