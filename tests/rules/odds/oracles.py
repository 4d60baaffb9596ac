"""Chances found the slow way, by playing a command through the real rules.

A trial is a battle, a command, and a judge that names what came of one playing of it.
"""

from collections import Counter, deque
from collections.abc import Callable
from itertools import product
from random import Random
from typing import Any, NamedTuple

from rules import Battle, RandomDice, apply, odds_of, parse_command
from rules.core.dice import DryRunDice
from rules.dry_run import dry_run

FACES = dict.fromkeys(range(1, 11), 0.1)
KINDS_OF_FACE = {1: 0.1, 5: 0.5, 7: 0.3, 10: 0.1}
"""Under Companies, 2 to 6 are alike, and so are 7 to 9."""


class Trial(NamedTuple):
    battle: Battle
    command: dict[str, Any]
    judge: Callable
    """From the trial, the battle afterwards and the events, to the chance of each outcome."""


def claimed(trial):
    """What the odds say, flattened to the judges' names."""
    odds = odds_of(trial.battle, parse_command(trial.battle, trial.command))
    if "valor" in odds:
        return {(id_, name): p for id_, fates in odds["valor"].items() for name, p in fates.items()}
    spreads = [name for name in ("damage", "damage_taken") if name in odds]
    flat = {(name, int(amount)): p for name in spreads for amount, p in odds[name].items()}
    return flat | {name: p for name, p in odds.items() if isinstance(p, float | int)}


def enumerated(trial, faces=FACES):
    """Types in every way that the dice can fall."""
    battle, chances = trial.battle, Counter()
    rolls = dry_run(battle, parse_command(battle, trial.command)).rolls
    for fall in product(faces, repeat=sum(count for _, count in rolls)):
        left, weight = list(fall), 1.0
        for face in fall:
            weight *= faces[face]
        dice = {troop: [left.pop() for _ in range(count)] for troop, count in rolls}
        command = parse_command(battle, trial.command | {"dice": dice})
        for name, share in trial.judge(trial, *apply(battle, command, DryRunDice())).items():
            chances[name] += weight * share
    return chances


def played(trial, times, seed=0):
    command, dice = parse_command(trial.battle, trial.command), RandomDice(Random(seed))
    counts = Counter()
    for _ in range(times):
        counts.update(trial.judge(trial, *apply(trial.battle, command, dice)))
    return {name: count / times for name, count in counts.items()}


def gap(ours, theirs):
    assert ours
    return max(abs(ours.get(name, 0) - theirs.get(name, 0)) for name in {*ours, *theirs})


def judge_exchange(trial, after, events):
    troop, target = trial.command["troop"], trial.command["target"]
    totals = {roll.troop: roll.total for roll in events[0].rolls}
    lead = totals[troop] - totals[target]
    found = {"win" if lead > 0 else "lose" if lead else "tie": 1}
    for name, spread, id_ in (("destroy", "damage", target), ("destroyed", "damage_taken", troop)):
        found[name] = int(after.troops[id_].destroyed)
        if amount := events[0].blows.get(id_):
            found[spread, amount] = 1
    return found


def judge_blow(trial, after, events):
    [target] = trial.command["targets"]
    if after.options.fast:
        after, events = apply(after, parse_command(after, {"type": "end_round"}), DryRunDice())
    amount = sum(event.blows.get(target, 0) for event in events)
    found = {"hit": 1, ("damage", amount): 1} if amount else {"miss": 1}
    return found | {"destroy": int(after.troops[target].destroyed)}


def judge_attack(trial, after, events):
    """It goes on to the Turn's end, and tries every Valor roll there."""
    [target], found = trial.command["targets"], judge_blow(trial, after, events)
    if found["destroy"]:
        return found
    nerves = {name: p for (id_, name), p in _fates_in(after).items() if id_ == target}
    return found | (nerves or {"hold": 1})


_known_fates = deque(maxlen=16)


def _fates_in(battle):
    """Many rolls of an attack leave the very same battle."""
    for known, fates in _known_fates:
        if known == battle:
            return fates
    fates = enumerated(Trial(battle, {"type": "end_round"}, judge_valor), KINDS_OF_FACE)
    _known_fates.appendleft((battle, fates))
    return fates


def judge_valor(trial, after, events):
    """For units that were organized, and have order to lose."""
    nerves = {"organized": "hold", "disorganized": "break", "routing": "rout"}
    checked = [event.troop for event in events if event.text.endswith("checked Valor")]
    return {(id_, nerves[after.troops[id_].status]): 1 for id_ in checked}


def judge_rally(trial, after, events):
    return {"rally" if after.troops[trial.command["troop"]].status == "organized" else "fail": 1}
