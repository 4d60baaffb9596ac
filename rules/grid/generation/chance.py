"""Seeded numbers, and the curves and outlines that are made from them."""

import math
from collections.abc import Sequence
from random import Random
from typing import TypeVar

from rules.grid.squares import Point, Square

T = TypeVar("T")


class Chance:
    def __init__(self, seed: str) -> None:
        self._next = Random(seed).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._next()

    def whole(self, low: int, high: int) -> int:
        """Both bounds are included."""
        return low + int((high - low + 1) * self._next())

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.whole(0, len(choices) - 1)]

    def winding(self, length: int, straight: range, sway: float, bend: float) -> list[int]:
        """A line's sideways offset at each step: 0 along `straight`, and swinging beyond it.

        Each swing goes up to `sway` to one side, and takes about `bend` steps.
        """
        side = self.pick((-1, 1))
        before = self._swings(straight.start, side * sway, bend)
        after = self._swings(length, -side * sway, bend)
        return [*reversed(before), *[0] * len(straight), *after][:length]

    def _swings(self, length: int, sway: float, bend: float) -> list[int]:
        offsets: list[int] = []
        start = 0.0
        while len(offsets) < length:
            end = sway * self.between(0.55, 1)
            steps = max(2, round(bend * self.between(0.8, 1.2) * (1 if offsets else 0.7)))
            for step in range(1, steps + 1):
                part = step / steps
                offsets.append(round(start + (end - start) * part * part * (3 - 2 * part)))
            start, sway = end, -sway
        return offsets[:length]

    def mound(self, centre: Point, radius: float) -> dict[Square, float]:
        """How far up a lopsided mound each square is, from 0 at its foot to 1 at its top.

        The mound is a round summit with two lower spurs, which leave it at an angle.
        """
        dx, dy = self.between(-1, 1), self.between(0.1, 1)
        length = math.sqrt(dx * dx + dy * dy)
        dx, dy, turn = dx / length, dy / length, self.between(-0.8, 0.8)
        humps = [(centre, radius * 1.15, 1.0)]
        for across, down in ((dx, dy), (-dx - turn * dy, -dy + turn * dx)):
            away = radius * self.between(0.6, 1.05)
            spur = (centre[0] + across * away, centre[1] + down * away)
            humps.append((spur, radius * self.between(0.7, 1), self.between(0.4, 0.7)))
        rise: dict[Square, float] = {}
        for (x0, y0), reach, weight in humps:
            for x in range(math.ceil(x0 - reach), math.floor(x0 + reach) + 1):
                for y in range(math.ceil(y0 - reach), math.floor(y0 + reach) + 1):
                    near = 1 - ((x - x0) * (x - x0) + (y - y0) * (y - y0)) / (reach * reach)
                    if near > 0:
                        rise[x, y] = rise.get((x, y), 0) + weight * near * near
        top = max(rise.values(), default=1)
        return {square: value / top for square, value in rise.items()}
