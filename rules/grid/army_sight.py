"""What thousands of squares see between them, without a sweep from each.

Rays find most of it. The rest is settled one quarter and level at a time, by sweeping from the
viewers or, since sight is the same both ways, from the squares in doubt if those are fewer.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, product
from operator import and_
from typing import NamedTuple

from rules.grid.area import bits_at, bits_of, box_of_rows, places
from rules.grid.relief import Relief
from rules.grid.shadow_casting import Frame, Rows
from rules.grid.sight_rays import Rays
from rules.grid.squares import Box, Formation, Square

REMEMBERED_ARMIES = 8
LEAST_FIND, POOR_SWEEPS = 12, 3
"""The first pass ends after so many sweeps running have each found fewer squares than that."""
BACK_SWEEPS_TO_ONE = 3
"""Sweeps from squares in doubt mostly end early, so this many cost as much as one from a viewer."""
SWEEPS_BEFORE_A_RECOUNT = 100
_SCATTER = 40_503
"""Multiplying places by it, modulo 2**16, orders them so that neighbours are far apart."""

Witnesses = dict[tuple[int, int], "array[int]"]
"""By a viewer's place and reach, the places that a sweep first found it to see."""


class _Answer(NamedTuple):
    """Sets of squares are the bits of an `Area`."""

    viewers: Mapping[int, int]
    """By their reach."""
    hidden: int
    witnesses: Witnesses


class ArmySight:
    """Searches one map. Each answer starts from the most similar of the latest."""

    def __init__(self, relief: Relief, frames: tuple[Frame, Frame]) -> None:
        self._relief, self._frames, self._rays = relief, frames, Rays(relief)
        self._latest: tuple[_Answer, ...] = ()
        self._quarters = cache(self._find_quarters)

    def seen_from(self, viewpoints: Iterable[tuple[Formation, int]]) -> int:
        relief, viewers = self._relief, defaultdict[int, int](int)
        for formation, reach in viewpoints:
            viewers[reach] |= bits_of(relief.width, formation)
        last = self._most_like(viewers)
        witnesses = {
            (place, reach): array("H", seen)
            for (place, reach), seen in last.witnesses.items()
            if viewers.get(reach, 0) & 1 << place
        }
        seen = bits_at(chain(*witnesses.values()), relief.width * relief.height)
        for reach, squares in viewers.items():
            seen |= self._rays.seen_from(squares, reach)
        unseen = relief.everywhere ^ seen
        for reach in sorted(viewers, reverse=True):
            fresh = viewers[reach] & ~last.viewers.get(reach, 0)
            for squares, doubtful in (viewers[reach], ~last.hidden), (fresh, last.hidden):
                unseen ^= self._seen_among(unseen & doubtful, squares, reach, witnesses)
        others = (answer for answer in self._latest if answer is not last)
        self._latest = (_Answer(viewers, unseen, witnesses), *others)[:REMEMBERED_ARMIES]
        return relief.everywhere ^ unseen

    def _most_like(self, viewers: Mapping[int, int]) -> _Answer:
        """Another team's answer shares no viewers, and is left for that team."""

        def shared(answer: _Answer) -> int:
            return sum((answer.viewers.get(r, 0) & bits).bit_count() for r, bits in viewers.items())

        return max((_Answer({}, 0, {}), *self._latest), key=shared)

    def _seen_among(self, targets: int, viewers: int, reach: int, witnesses: Witnesses) -> int:
        if not viewers or not (near := targets & self._within(viewers, reach)):
            return 0
        unseen, sweeps = near, {}
        # The sweeps that find much go first in every quarter, which leaves less to each.
        for frame in self._frames:
            rows, eyes = frame.rows_of(unseen), frame.rows_of(viewers)
            sweeps[frame] = [_Sweeps(q, eyes, reach, witnesses) for q in self._quarters(frame)]
            for each in sweeps[frame]:
                each.find_much(rows)
            unseen = frame.bits_of(rows)
        for frame in self._frames:
            rows = frame.rows_of(unseen)
            for each in sweeps[frame]:
                each.find_the_rest(rows)
            unseen = frame.bits_of(rows)
        return near ^ unseen

    def _within(self, viewers: int, reach: int) -> int:
        """At least the squares within reach, and some more where it runs off a side of the map."""
        relief = self._relief
        if reach >= max(relief.width, relief.height):
            return relief.everywhere
        for shift in [1, relief.width] * reach:
            viewers |= viewers << shift | viewers >> shift
        return viewers

    def _find_quarters(self, frame: Frame) -> list["_Quarter"]:
        """Rays cover the diagonals, and every other line begins and ends with a straight step."""
        relief, found = self._relief, []
        for level, step in product(reversed(relief.levels), (1, -1)):
            x, y = (0, step) if frame is self._frames[0] else (step, 0)
            leaving, arriving = self._rays.open_towards((x, y)), self._rays.open_towards((-x, -y))
            at_level, lower = relief.at_height(level), relief.everywhere ^ relief.at_least[level]
            for starts, ends in (at_level, at_level | lower), (lower, at_level):
                if starts:
                    rows = frame.rows_of(starts & leaving), frame.rows_of(ends & arriving)
                    found.append(_Quarter(frame, level, step, *rows))
        return found


class _Quarter(NamedTuple):
    """The lines of one level that run within 45° of one direction, between squares of two sets."""

    frame: Frame
    level: int
    step: int
    starts: Rows
    ends: Rows


class _Sweeps:
    """Settles what some viewers see along one quarter's lines. Finds are cleared from `unseen`."""

    def __init__(self, quarter: _Quarter, viewers: Rows, reach: int, witnesses: Witnesses) -> None:
        self._frame, self._level, self._step, starts, self._ends = quarter
        self._reach, self._witnesses = reach, witnesses
        self._viewers = list(map(and_, viewers, starts))
        """Those not yet swept from."""
        self._is_narrow = False
        """`_ends` holds only the squares that those viewers may see."""

    def find_much(self, unseen: Rows) -> None:
        targets = self._narrow_down(unseen)
        if _count(targets) > LEAST_FIND * POOR_SWEEPS and (box := box_of_rows(targets)):
            poor = 0
            for viewer in self._scattered_viewers():
                poor = 0 if self._sweep_from(viewer, unseen, box) >= LEAST_FIND else poor + 1
                if poor == POOR_SWEEPS:
                    return

    def find_the_rest(self, unseen: Rows) -> None:
        while box := box_of_rows(targets := self._narrow_down(unseen)):
            if _count(targets) <= BACK_SWEEPS_TO_ONE * _count(self._viewers):
                break
            for viewer in self._scattered_viewers()[:SWEEPS_BEFORE_A_RECOUNT]:
                self._sweep_from(viewer, unseen, box)
        if box and (viewers_box := box_of_rows(self._viewers)):
            for x, y in _squares(targets):
                # A viewer that sees one square in doubt is likely to see more.
                if unseen[y] >> x & 1 and (witness := self._viewer_of((x, y), viewers_box)):
                    self._sweep_from(witness, unseen, box)

    def _narrow_down(self, unseen: Rows) -> Rows:
        """The squares in doubt. The viewers that can see none of them are dropped."""
        if not any(self._viewers) or not any(targets := list(map(and_, unseen, self._ends))):
            self._viewers = []
            return []
        if not self._is_narrow or targets != self._ends:
            frame, level, step = self._frame, self._level, self._step
            self._ends = frame.perhaps_seen(self._viewers, targets, level, step)
            self._viewers = frame.perhaps_seen(self._ends, self._viewers, level, -step)
            self._is_narrow = True
        return self._ends

    def _scattered_viewers(self) -> list[Square]:
        place_of = self._frame.place_of
        return sorted(_squares(self._viewers), key=lambda s: place_of(s) * _SCATTER % 2**16)

    def _sweep_from(self, viewer: Square, unseen: Rows, box: Box) -> int:
        """Returns how many squares it found."""
        self._viewers[viewer[1]] ^= 1 << viewer[0]
        self._is_narrow = False
        lit = self._frame.look(viewer, self._level, self._step, self._reach, box, self._ends)
        found = [(x, y) for y, row in lit for x in places(row & unseen[y])]
        self._note(viewer, found, unseen)
        return len(found)

    def _viewer_of(self, target: Square, box: Box) -> Square | None:
        lit = self._frame.look(target, self._level, -self._step, self._reach, box, self._viewers)
        return next(((row.bit_length() - 1, y) for y, row in lit if row), None)

    def _note(self, viewer: Square, found: list[Square], unseen: Rows) -> None:
        place_of = self._frame.place_of
        for x, y in found:
            unseen[y] ^= 1 << x
        if found:
            key = place_of(viewer), self._reach
            self._witnesses.setdefault(key, array("H")).extend(map(place_of, found))


def _squares(rows: Rows) -> Iterator[Square]:
    return ((x, y) for y, row in enumerate(rows) if row for x in places(row))


def _count(rows: Rows) -> int:
    return sum(map(int.bit_count, rows))
