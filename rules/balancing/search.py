"""Searches by forecasts for a small change that gives a side the chance that the GM wants.

Each series of changes is bisected with short forecasts that share their seeds. The best of many
noisy figures is partly luck, so a change is proposed only after a longer forecast on fresh seeds.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.balancing.small_changes import NO_CHANGE, Change, series_of_changes
from rules.core.battle import AnyBattle
from rules.errors import Illegal, Malformed
from rules.forecasting import Tally, check_has_enemies, estimate, tally

LOWEST, HIGHEST = 0.05, 0.95
TOLERANCE = 0.08
SHORT_RUNS, LONG_RUNS = 20, 80
MOST_RUNS = 560
PROMISING = 0.15
"""Changes that miss by no more than this are confirmed first, smallest first."""
HOPELESS = 0.3
"""A series whose largest change still falls short by more than this is dropped."""


@dataclass
class Trial:
    """A forecast of one change. Whoever runs the search fills in `total`."""

    change: Change
    run_numbers: range
    confirms: bool = False
    total: Tally = field(default_factory=Tally)


class Candidate(NamedTuple):
    series: list[Change]
    step: int
    miss: float
    """How far from the wanted chance it came out, or else the step that led to it."""

    @property
    def change(self) -> Change:
        return self.series[self.step]

    @property
    def rank(self) -> tuple[float, int]:
        return max(self.miss, PROMISING), self.change.size


class Search:
    def __init__(self, battle: AnyBattle, side: str, chance: float, seed: int) -> None:
        if side not in battle.sides_by_id:
            raise Malformed("unknown_side", "Balance needs one of this battle's sides.")
        if not LOWEST <= chance <= HIGHEST:
            raise Malformed("invalid", f"Ask for a chance from {LOWEST:.0%} to {HIGHEST:.0%}.")
        if battle.is_decided:
            raise Illegal("decided", "The battle is decided, so there is nothing to balance.")
        check_has_enemies(battle)
        self.battle, self.side, self.chance, self.seed = battle, side, chance, seed
        self.most_runs = MOST_RUNS
        """Lower it to save time. The first confirmation is made whatever it is."""
        self.trials: list[Trial] = []
        self.chosen: Trial | None = None
        """The long forecast that came nearest, once the search has ended."""

    @property
    def runs(self) -> int:
        return sum(trial.total.runs for trial in self.trials)

    def trials_to_run(self) -> Iterator[Trial]:
        """Each trial must be played before the next is asked for."""
        yield (unchanged := self._add(NO_CHANGE, range(LONG_RUNS)))
        if self._miss(unchanged) > TOLERANCE:
            helps = self._win(unchanged) < self.chance
            candidates = []
            for series in series_of_changes(self.battle, self.side, helps=helps):
                candidates += yield from self._bisect(series, helps)
            yield from self._confirm(candidates, helps)
        self.chosen = min([unchanged, *(t for t in self.trials if t.confirms)], key=self._miss)

    def _bisect(self, series: list[Change], helps: bool) -> Generator[Trial, None, list[Candidate]]:
        """Closes in on where the series passes the chance, and returns the step nearest to it."""
        low, high, tried = 0, len(series), []
        while low < high:
            step = (low + high) // 2
            yield (trial := self._add(series[step], range(SHORT_RUNS)))
            tried.append(Candidate(series, step, self._miss(trial)))
            low, high = (step + 1, high) if self._falls_short(trial, helps) else (low, step)
        nearest = min((c for c in tried if c.step in (low - 1, low)), key=lambda c: c.miss)
        return [nearest] if nearest.miss <= HOPELESS or low < len(series) else []

    def _confirm(self, candidates: list[Candidate], helps: bool) -> Iterator[Trial]:
        while candidates:
            best = min(candidates, key=lambda candidate: candidate.rank)
            candidates.remove(best)
            fresh = range(self.runs, self.runs + LONG_RUNS)
            yield (trial := self._add(best.change, fresh, confirms=True))
            if self._miss(trial) <= TOLERANCE or self.runs + LONG_RUNS > self.most_runs:
                return
            step = self._next_step(best, trial, helps)
            confirmed = [trial.change for trial in self.trials if trial.confirms]
            if 0 <= step < len(best.series) and best.series[step] not in confirmed:
                candidates.append(Candidate(best.series, step, self._miss(trial)))

    def _next_step(self, missed: Candidate, trial: Trial, helps: bool) -> int:
        """Interpolates towards the nearest step that is clearly on the other side of the chance."""
        is_short = self._falls_short(trial, helps)
        way, series = (1 if is_short else -1), missed.series
        latest = {series.index(t.change): t for t in self.trials if t.change in series}
        latest[-1] = self.trials[0]
        beyond = [
            (distance, self._miss(other))
            for step, other in latest.items()
            if (distance := (step - missed.step) * way) > 0
            and self._falls_short(other, helps) != is_short
            and (other.total.runs == LONG_RUNS or self._miss(other) > PROMISING)
        ]
        distance, other_miss = min(beyond, default=(len(series) - missed.step, self._miss(trial)))
        share = self._miss(trial) / (self._miss(trial) + other_miss)
        return missed.step + way * max(round(distance * share), 1)

    def _add(self, change: Change, run_numbers: range, *, confirms: bool = False) -> Trial:
        self.trials.append(Trial(change, run_numbers, confirms))
        return self.trials[-1]

    def _win(self, trial: Trial) -> float:
        return trial.total.wins[self.side] / trial.total.runs

    def _miss(self, trial: Trial) -> float:
        return round(abs(self._win(trial) - self.chance), 9)

    def _falls_short(self, trial: Trial, helps: bool) -> bool:
        return self._win(trial) < self.chance if helps else self._win(trial) > self.chance

    def summary(self) -> dict[str, Any]:
        """The evidence so far, and the result once there is one, as JSON values."""
        chosen = self.chosen
        return {
            "side": self.side,
            "chance": self.chance,
            "seed": self.seed,
            "runs": self.runs,
            "reached": chosen is not None and self._miss(chosen) <= TOLERANCE,
            "verdict": self._verdict(chosen) if chosen else "",
            "command": chosen.change.command if chosen else None,
            "trials": [
                {"change": trial.change.words, "runs": trial.total.runs}
                | estimate(trial.total.wins[self.side], trial.total.runs, "win")
                | {"confirms": trial.confirms, "chosen": trial is chosen}
                for trial in self.trials
                if trial.total.runs
            ],
        }

    def _verdict(self, chosen: Trial) -> str:
        name, is_changed = self.battle.sides_by_id[self.side].name, chosen.change is not NO_CHANGE
        # Halves round up, as they do in the dialog's table.
        percent = f"{int(self._win(chosen) * 100 + 0.5)}%"
        gives = f"{chosen.change.words}. That gives {name} about {percent}."
        stands = f"As it stands, the battle gives {name} about {percent}."
        if self._miss(chosen) <= TOLERANCE:
            return gives if is_changed else f"No change is needed. {stands}"
        failed = f"No small change was found that gives {self.chance:.0%}."
        return f"{failed} This came nearest. {gives}" if is_changed else f"{failed} {stands}"


def balance(battle: AnyBattle, side: str, chance: float, seed: int = 0) -> dict[str, Any]:
    """A small change that gives the side that chance of winning, and the evidence for it."""
    search = Search(battle, side, chance, seed)
    for trial in search.trials_to_run():
        trial.total = tally(trial.change.applied_to(battle), seed, trial.run_numbers)
    return search.summary()
