"""Runs forecasts in processes of their own, so that live play keeps its speed."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.pool import Pool
from time import monotonic

from battlemap.util.child_process import limit_resources
from rules import Malformed
from rules.balancing.search import MOST_RUNS, Search
from rules.balancing.small_changes import NO_CHANGE, Change
from rules.core.battle import AnyBattle
from rules.forecasting import Tally, check_has_enemies, tally

MAX_RUNS = 10_000
MAX_PROCESSES = 8
REPORT_SECONDS = 0.25
SEARCH_SECONDS = 55


def tallies(battle: AnyBattle, runs: int, seed: int) -> Generator[Tally, None, None]:
    """Yields the running total a few times a second. Closing the generator stops the work."""
    if not 1 <= runs <= MAX_RUNS:
        raise Malformed("invalid", f"A forecast takes 1 to {MAX_RUNS:,} runs.")
    check_has_enemies(battle)
    with _workers(battle, seed, min(runs, MAX_PROCESSES)) as pool:
        yield from _totals(pool, NO_CHANGE, range(runs))


def run_search(search: Search) -> Generator[None, None, None]:
    """Yields a few times a second as the search advances. Closing the generator stops the work."""
    began = monotonic()
    with _workers(search.battle, search.seed, MAX_PROCESSES) as pool:
        for trial in search.trials_to_run():
            for total in _totals(pool, trial.change, trial.run_numbers):
                trial.total = total
                yield
            runs_in_time = int(search.runs / (monotonic() - began) * SEARCH_SECONDS)
            search.most_runs = min(runs_in_time, MOST_RUNS)


@contextmanager
def _workers(battle: AnyBattle, seed: int, most: int) -> Iterator[Pool]:
    processes = min(os.cpu_count() or 1, most)
    with multiprocessing.get_context("spawn").Pool(processes, _init_worker, [battle, seed]) as pool:
        yield pool


def _totals(pool: Pool, change: Change, runs: range) -> Iterator[Tally]:
    results, total = pool.imap_unordered(partial(_play, change), runs), Tally()
    while total.runs < len(runs):
        until = monotonic() + REPORT_SECONDS
        with suppress(multiprocessing.TimeoutError):
            while total.runs < len(runs) and (left := until - monotonic()) > 0:
                total += results.next(left)
        yield total


_battle: AnyBattle
_seed: int


def _init_worker(battle: AnyBattle, seed: int) -> None:
    """Sends the battle to each worker once, rather than with every run."""
    global _battle, _seed
    _battle, _seed = battle, seed
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    limit_resources()
    # Nearly all that a run makes is freed without the collector, so it need seldom look.
    gc.freeze()
    gc.set_threshold(20_000)


def _play(change: Change, run: int) -> Tally:
    return tally(change.applied_to(_battle), _seed, [run])
