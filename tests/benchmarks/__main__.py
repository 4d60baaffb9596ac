"""`python3 -m tests.benchmarks [NAME…]`: prints the tables in docs/performance.md."""

import sys
from importlib import import_module

from battlemap.bootstrap import enter_environment
from tests.chromium import ensure_chromium

NAMES = (
    "pushes",
    "page",
    "drop",
    "preview",
    "neighbours",
    "busy",
    "crowd",
    "recovery",
    "history",
    "idle",
    "battles",
    "soak",
    "odds",
    "commander",
    "delegate",
    "house_rules",
    "scenarios",
    "forecast",
)

if __name__ == "__main__":
    enter_environment("tests.benchmarks", extra="test")
    ensure_chromium()
    chosen, sys.argv[1:] = sys.argv[1:] or NAMES, []
    if unknown := [name for name in chosen if name not in NAMES]:
        sys.exit(f"There is no benchmark “{unknown[0]}”. There are: {', '.join(NAMES)}.")
    for name in chosen:
        print(f"\n## {name}\n", flush=True)
        import_module(f"tests.benchmarks.{name}").main()
