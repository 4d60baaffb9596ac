"""How well and how fast the commander plays. The method is in docs/performance.md."""

import time
from collections import Counter
from multiprocessing import Pool
from random import Random
from statistics import median

import rules
from rules.forecasting import play_out
from tests.benchmarks.mirrors import MAPS, SHEETS, SIDES, SIGHTS, in_fog, mirror_battle, weather_of
from tests.benchmarks.walker import Walker

BATTLES = 200
FOG_SEEDS = range(1000, 1000 + BATTLES)
OPPONENTS = {"The walker": Walker, "Itself": rules.Commander}


def duel(rule_set, number):
    """Each seed is played twice, with the sides swapped. An illegal command raises."""
    seed, (ours, theirs) = number // 2, SIDES[:: -1 if number % 2 else 1]
    players = {ours: rules.Commander(ours), theirs: Walker(theirs)}
    players = {side: players[side] for side in SIDES}
    end, _ = play_out(mirror_battle(rule_set, seed), players, rules.RandomDice(Random(seed)))
    return MAPS[seed % len(MAPS)], {(ours,): "won", (theirs,): "lost"}.get(end.winners, "undecided")


def duel_in_fog(opponent, seed):
    """Half of the seeds are for each rule set. The commander's side is drawn by lot."""
    rule_set = list(SHEETS)[len(SHEETS) * FOG_SEEDS.index(seed) // BATTLES]
    ours = Random(f"side {seed}").choice(SIDES)
    players = {s: rules.Commander(s) if s == ours else OPPONENTS[opponent](s) for s in SIDES}
    end, rounds = play_out(in_fog(rule_set, seed), players, rules.RandomDice(Random(seed)))
    result = "undecided" if not end.winners else "won" if ours in end.winners else "lost"
    return weather_of(seed), result, rounds


def print_fog_table():
    print("\n| Under fog, against | Won | Lost | Undecided | Median rounds, by weather |")
    print("|---|---|---|---|---|")
    for opponent in OPPONENTS:
        with Pool() as pool:
            results = pool.starmap(duel_in_fog, [(opponent, seed) for seed in FOG_SEEDS])
        total = Counter(result for _, result, _ in results)
        counts = " | ".join(str(total[result]) for result in ("won", "lost", "undecided"))
        rounds = {sky: median(n for weather, _, n in results if weather == sky) for sky in SIGHTS}
        print(f"| {opponent} | {counts} | {', '.join(f'{s} {n:g}' for s, n in rounds.items())} |")


class Timed:
    """Adds up the time that a commander spends deciding, round by round."""

    def __init__(self, side):
        self.commander = rules.Commander(side)
        self.seconds = Counter()

    def next_order(self, battle):
        began = time.perf_counter()
        order = self.commander.next_order(battle)
        self.seconds[battle.turn.round] += time.perf_counter() - began
        return order


def slowest_round(rule_set):
    seconds = []
    for seed in range(len(MAPS)):
        players = {side: Timed(side) for side in SIDES}
        play_out(mirror_battle(rule_set, seed, 20), players, rules.RandomDice(Random(seed)))
        seconds += [max(player.seconds.values()) for player in players.values()]
    return max(seconds)


def main():
    print("| Rules | Won | Lost | Undecided | Won, by map | Slowest round of 20 troops |")
    print("|---|---|---|---|---|---|")
    for rule_set in SHEETS:
        with Pool() as pool:
            results = pool.starmap(duel, [(rule_set, number) for number in range(BATTLES)])
        total = Counter(result for _, result in results)
        counts = " | ".join(str(total[result]) for result in ("won", "lost", "undecided"))
        by_map = ", ".join(f"{kind} {results.count((kind, 'won'))}" for kind in MAPS)
        print(f"| {rule_set.title()} | {counts} | {by_map} | {slowest_round(rule_set):.2f} s |")
    print_fog_table()


if __name__ == "__main__":
    main()
