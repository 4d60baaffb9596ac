"""Plays a battle out many times, with the commander on every side."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import Any, Protocol

import msgspec

from rules.battle import AnyBattle
from rules.command import Command
from rules.common.configure import Configure
from rules.common.rounds import EndRound, Start
from rules.dice import Dice, RandomDice
from rules.engine import apply
from rules.errors import Malformed
from rules.sides import Actor
from rules.tactics.commander import HASTY, Commander

MOST_ROUNDS = 40
Z = 1.96
"""For margins that hold 95 times in 100."""
ASSUMES = (
    "The commander plays every side, under its standing orders and with a quicker search than "
    "in live play. Damage is spread as suggested, and nothing is switched on or off. A battle "
    f"that lasts {MOST_ROUNDS} more rounds is undecided."
)


class Player(Protocol):
    def next_order(self, battle: AnyBattle) -> Command | None: ...


def play_out(battle: AnyBattle, players: Mapping[str, Player], dice: Dice) -> tuple[AnyBattle, int]:
    """The battle at its end, and the number of the last round that was played."""
    automatic = tuple(msgspec.structs.replace(side, automatic=True) for side in battle.sides)
    battle, _ = apply(battle, Configure(sides=automatic), dice)
    if battle.in_setup:
        battle, _ = apply(battle, Start(), dice)
    last = battle.turn.round
    for _ in range(MOST_ROUNDS):
        if battle.winners:
            break
        last, battle = battle.turn.round, _play_round(battle, players, dice)
    return battle, last


def _play_round(battle: AnyBattle, players: Mapping[str, Player], dice: Dice) -> AnyBattle:
    before = None
    while before is not battle:
        before = battle
        for side, player in players.items():
            while order := player.next_order(battle):
                battle, _ = apply(battle, order, dice, Actor(side))
    return battle if battle.winners else apply(battle, EndRound(), dice)[0]


@dataclass
class Tally:
    """What came of some runs. Tallies of different runs add up."""

    wins: Counter[str] = field(default_factory=Counter)
    survivals: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    undecided: int = 0

    @property
    def runs(self) -> int:
        return self.lengths.total()

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.wins + other.wins,
            self.survivals + other.survivals,
            self.lengths + other.lengths,
            self.undecided + other.undecided,
        )


def tally(battle: AnyBattle, seed: int, runs: Iterable[int]) -> Tally:
    """Each run has dice of its own, so the sum is the same however the runs are shared out."""
    total = Tally()
    for run in runs:
        commanders = {side.id: Commander(side.id, HASTY) for side in battle.sides}
        end, last_round = play_out(battle, commanders, RandomDice(Random(f"{seed}/{run}")))
        total.wins.update(end.winners)
        total.survivals.update(troop.id for troop in end.on_field)
        total.lengths[last_round] += 1
        total.undecided += not end.winners
    return total


def summary(battle: AnyBattle, total: Tally, seed: int) -> dict[str, Any]:
    runs, lengths = total.runs, sorted(total.lengths.elements())
    return {
        "runs": runs,
        "seed": seed,
        "sides": [
            {"id": side.id, "name": side.name, **_estimate(total.wins[side.id], runs)}
            for side in battle.sides
        ],
        "undecided": total.undecided / runs,
        "rounds": {
            "low": lengths[runs // 10],
            "median": lengths[runs // 2],
            "high": lengths[runs * 9 // 10],
        },
        "troops": [
            {"id": t.id, "name": t.name, "side": t.side, "survives": total.survivals[t.id] / runs}
            for t in battle.on_field
        ],
        "assumes": ASSUMES,
    }


def forecast(battle: AnyBattle, runs: int = 200, seed: int = 0) -> dict[str, Any]:
    """Each side's chance of winning, the likely length and who survives, as JSON values."""
    if runs < 1:
        raise Malformed("invalid", "A forecast takes at least one run.")
    return summary(battle, tally(battle, seed, range(runs)), seed)


def _estimate(wins: int, runs: int) -> dict[str, float]:
    """The margin reaches the far end of Wilson's interval, so it is never 0."""
    share, pull = wins / runs, Z * Z / runs
    middle = (share + pull / 2) / (1 + pull)
    half = sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)
    return {"win": share, "margin": half + abs(middle - share)}
