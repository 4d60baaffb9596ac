"""Plays a battle out many times, with the commander on every side."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import Any, Protocol

import msgspec

from rules.common.configure import Configure
from rules.common.goal_wording import goal_title
from rules.common.goals import GOALS, LAST_ROUND, counts_as_met
from rules.common.rounds import EndRound, Start
from rules.core.battle import AnyBattle
from rules.core.dice import Dice, RandomDice
from rules.core.scene import Command
from rules.core.sides import Actor
from rules.core.unit import Unit
from rules.engine import apply
from rules.errors import Illegal, Malformed
from rules.tactics.commander import Commander
from rules.tactics.search_settings import SearchSettings

MAX_ROUNDS = 40
BREADTH = 4
Z = 1.96
"""The z-score of a 95% confidence interval."""
ASSUMES = (
    "The commander plays every side under its standing orders. It searches half as widely as in "
    "live play, and varies its choices from run to run. Damage is spread as suggested, and the "
    "commander decides which powers to switch on."
)
ASSUMES_NO_DEADLINE = f"A battle that lasts {MAX_ROUNDS} more rounds is undecided."
ASSUMES_OF_GOALS = "The last team standing is taken to meet the goals that are still open to it."
ASSUMES_OF_CALLED = "Reserves that wait to be called never come."


class Player(Protocol):
    def next_order(self, battle: AnyBattle) -> Command | None: ...


def play_out(battle: AnyBattle, players: Mapping[str, Player], dice: Dice) -> tuple[AnyBattle, int]:
    """The battle at its end, and the number of the last round that was played."""
    # Each run needs its own dice for the attacks that have been declared.
    battle = battle.with_troops(*map(battle.rules.without_unseen_dice, battle.troops.values()))
    if not battle.rules.has_commander:
        raise Illegal("no_commander", "These rules have no commander, so there is no forecast.")
    automatic = tuple(msgspec.structs.replace(side, automatic=True) for side in battle.sides)
    battle, _ = apply(battle, Configure(sides=automatic), dice)
    if battle.in_setup:
        battle, _ = apply(battle, Start(), dice)
    last = battle.turn.won_in or battle.turn.round
    for _ in range(LAST_ROUND.of(battle) or MAX_ROUNDS):
        if battle.is_decided:
            break
        last, battle = battle.turn.round, _play_round(battle, players, dice)
    return battle, last


def _play_round(battle: AnyBattle, players: Mapping[str, Player], dice: Dice) -> AnyBattle:
    """Where the rules let sides act in any order, they take turns at going first."""
    sides, before = list(players), None
    first = (battle.turn.round - 1) % len(sides)
    while before is not battle:
        before = battle
        for side in sides[first:] + sides[:first]:
            while order := players[side].next_order(battle):
                battle, _ = apply(battle, order, dice, Actor(side))
    return battle if battle.is_decided else apply(battle, EndRound(), dice)[0]


@dataclass
class Tally:
    """The results of some runs. Tallies can be added together."""

    wins: Counter[str] = field(default_factory=Counter)
    survivals: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    """How many runs were won or drawn in each round."""
    undecided: int = 0
    drawn: int = 0
    goals_met: Counter[str] = field(default_factory=Counter)

    @property
    def runs(self) -> int:
        return self.lengths.total() + self.undecided

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.wins + other.wins,
            self.survivals + other.survivals,
            self.lengths + other.lengths,
            self.undecided + other.undecided,
            self.drawn + other.drawn,
            self.goals_met + other.goals_met,
        )


def tally(battle: AnyBattle, seed: int, runs: Iterable[int]) -> Tally:
    """Each run has its own seed, so the total is the same however the runs are divided."""
    total = Tally()
    for run in runs:
        chance = Random(f"{seed}/{run}")
        # Vary the commanders' choices too, or a close battle could look certain.
        commanders = {
            side.id: Commander(side.id, SearchSettings(BREADTH, chance)) for side in battle.sides
        }
        end, last_round = play_out(battle, commanders, RandomDice(chance))
        total.wins.update(end.winners)
        total.survivals.update(t.id for t in end.troops.values() if _survived(end, t))
        total.goals_met.update(g.id for g in GOALS.of(end).values() if counts_as_met(end, g))
        total.drawn += end.drawn
        if end.is_decided:
            total.lengths[last_round] += 1
        else:
            total.undecided += 1
    return total


def _survived(end: AnyBattle, troop: Unit) -> bool:
    return troop.escaped or (not troop.destroyed and end.rules.stands(troop))


def check_has_enemies(battle: AnyBattle) -> None:
    fighting = (t for t in battle.troops.values() if not t.is_lost)
    if len({battle.teams[t.side] for t in fighting if not t.waits_to_be_called}) < 2:
        raise Illegal("no_enemies", "A forecast needs troops on the field that are enemies.")


def summary(battle: AnyBattle, total: Tally, seed: int) -> dict[str, Any]:
    runs, lengths = total.runs, sorted(total.lengths.elements())
    return {
        "runs": runs,
        "seed": seed,
        "sides": [
            {"id": side.id, "name": side.name, **estimate(total.wins[side.id], runs, "win")}
            for side in battle.sides
        ],
        "undecided": total.undecided / runs,
        "rounds": {
            name: lengths[len(lengths) * tenths // 10] if lengths else None
            for name, tenths in (("low", 1), ("median", 5), ("high", 9))
        },
        "troops": [
            {"id": t.id, "name": t.name, "side": t.side, "survives": total.survivals[t.id] / runs}
            for t in battle.troops.values()
            if not t.destroyed
        ],
        "assumes": _assumptions(battle),
        "drawn": total.drawn / runs,
        "goals": [
            {"id": goal.id, "name": goal_title(battle, goal), "side": goal.side}
            | estimate(total.goals_met[goal.id], runs, "met")
            for goal in GOALS.of(battle).values()
        ],
    }


def _assumptions(battle: AnyBattle) -> str:
    applies = {
        ASSUMES: True,
        ASSUMES_NO_DEADLINE: LAST_ROUND.of(battle) is None,
        ASSUMES_OF_GOALS: bool(GOALS.of(battle)),
        ASSUMES_OF_CALLED: any(t.waits_to_be_called for t in battle.troops.values()),
    }
    return " ".join(sentence for sentence in applies if applies[sentence])


def forecast(battle: AnyBattle, runs: int = 200, seed: int = 0) -> dict[str, Any]:
    """The chance of each side and goal, the likely length and who survives, as JSON values."""
    if runs < 1:
        raise Malformed("invalid", "A forecast takes at least one run.")
    return summary(battle, tally(battle, seed, range(runs)), seed)


def estimate(times: int, runs: int, name: str) -> dict[str, float]:
    """The margin reaches the far end of Wilson's interval, so it is never 0."""
    share, pull = times / runs, Z * Z / runs
    middle = (share + pull / 2) / (1 + pull)
    half = sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)
    return {name: share, "margin": half + abs(middle - share)}
