"""How far the odds are from the real rules: `python -m tests.benchmarks.odds`."""

from math import sqrt

from tests.rules.companies.table import squads
from tests.rules.odds.oracles import claimed, enumerated, gap, judge_blow, played
from tests.rules.odds.trials import EVEN, ONCE, SMALL, attack, melee, valor, volley

PLAYS = 20_000
FEWEST_EXPECTED = 10
"""Standard errors mean little for an outcome that is expected less often."""


def _blocks(row, rows):
    return "\n".join([" ".join(row)] * rows)


def _hundred_dice(**watch):
    ours, theirs = squads(2, attack=100, damage=1), squads(4, health=9, defense=45, soak=1)
    return attack(judge_blow, watch={"squads": ours, **watch}, reavers={"squads": theirs})


LARGE = {
    "Melee, 9 v 9 dice": lambda: melee(_blocks("PR", 9)),
    "Melee, 81 v 81 dice": lambda: melee(_blocks("PR", 81), pikes=EVEN),
    "Melee, 81 v 81 dice, bonus once": lambda: melee(_blocks("PR", 81), options=ONCE),
    "Volley, 81 v 81 dice": lambda: volley(_blocks("S" * 9 + "." + "R" * 9, 9), slingers=EVEN),
    "Attack, 100 dice": _hundred_dice,
    "Attack by extras, 100 dice": lambda: _hundred_dice(extras=True),
    "Valor, 12 dice": lambda: valor(9, squads=squads(4, health=3, valor=12)),
}


def main(plays=PLAYS):
    print("| Case | Checked against | Largest gap | In standard errors | Chances compared |")
    print("|---|---|---|---|---|")
    small = [(claimed(trial := make()), enumerated(trial)) for make in SMALL.values()]
    worst, count = max(gap(*pair) for pair in small), sum(len(odds) for odds, _ in small)
    print(f"| {len(small)} small pools | Every roll | {worst:.1e} | | {count} |")
    for name, make in LARGE.items():
        odds, found = claimed(trial := make()), played(trial, plays)
        if trial.judge is judge_blow:
            odds = {key: p for key, p in odds.items() if key not in ("hold", "break", "rout")}
        errors = [
            abs(found.get(key, 0) - p) / sqrt(p * (1 - p) / plays)
            for key, p in odds.items()
            if min(p, 1 - p) * plays >= FEWEST_EXPECTED
        ]
        figures = f"{gap(odds, found):.4f} | {max(errors, default=0):.1f} | {len(errors)}"
        print(f"| {name} | {plays:,} seeded plays | {figures} |")


if __name__ == "__main__":
    main()
