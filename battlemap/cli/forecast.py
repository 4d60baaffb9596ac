import json
import os
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import django

from battlemap.game.forecasts import MAX_RUNS, tallies
from battlemap.samples import samples
from battlemap.util.limits import LARGE_FILE, check_size
from rules import Refusal
from rules.core.battle import AnyBattle
from rules.forecasting import Tally, summary


@click.command()
@click.argument("file")
@click.option("--runs", type=click.IntRange(1, MAX_RUNS), default=200, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def forecast(file: str, runs: int, seed: int, as_json: bool) -> None:
    """Play a battle out many times, and say who wins.

    FILE is a battle file, an exported battle, or a sample's name such as "ford".
    """
    try:
        battle = _read(file)
        total = _run(battle, runs, seed)
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from None
    found = summary(battle, total, seed)
    click.echo(json.dumps(found, indent=2) if as_json else "\n".join(_in_words(battle, found)))


def _read(name: str) -> AnyBattle:
    path = Path(name)
    if name in samples() and not path.exists():
        return samples()[name].battle
    # Reading an export needs Django's models, but opens no database.
    with TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="battlemap.settings", BATTLEMAP_DATA_DIR=folder)
        django.setup()
    from battlemap.files.archive import read_any_battle

    try:
        with path.open("rb") as file:
            check_size(path.stat().st_size, LARGE_FILE, "An exported battle")
            return read_any_battle(file, lambda field: click.echo(field.text, err=True))
    except OSError as error:
        samples_are = f"The samples are: {', '.join(samples())}."
        raise click.ClickException(f"Cannot read {name}: {error.strerror}. {samples_are}") from None


def _run(battle: AnyBattle, runs: int, seed: int) -> Tally:
    total = Tally()
    bar = click.progressbar(length=runs, file=sys.stderr, hidden=not sys.stderr.isatty())
    with closing(tallies(battle, runs, seed)) as totals, bar:
        for latest in totals:
            bar.update(latest.runs - total.runs)
            total = latest
    return total


def _in_words(battle: AnyBattle, found: dict[str, Any]) -> Iterator[str]:
    rows = (*found["sides"], *found["goals"], *found["troops"], {"name": "Undecided"})
    width = max(len(row["name"]) for row in rows)
    yield f"{battle.name}: {found['runs']} runs, seed {found['seed']}\n\nChance to win"
    for side in found["sides"]:
        yield f"  {side['name']:{width}} {side['win']:5.0%} +/- {side['margin'] * 100:.0f}"
    for outcome in ("drawn", "undecided"):
        if found[outcome]:
            yield f"  {outcome.capitalize():{width}} {found[outcome]:5.0%}"
    if (rounds := found["rounds"])["median"] is not None:
        likely = "{median}, and four times in five between {low} and {high}".format_map(rounds)
        opening = "If decided, likely" if found["undecided"] else "Likely"
        yield f"\n{opening} to end in {battle.rules.round_word} {likely}."
    if found["goals"]:
        yield "\nChance to meet each goal"
    for goal in found["goals"]:
        chance = f"{goal['met']:5.0%} +/- {goal['margin'] * 100:<2.0f}"
        yield f"  {goal['name']:{width}} {chance}  {battle.sides_by_id[goal['side']].name}"
    yield "\nChance to be standing at the end"
    for troop in found["troops"]:
        side = battle.sides_by_id[troop["side"]]
        yield f"  {troop['name']:{width}} {troop['survives']:5.0%}  {side.name}"
    yield "\n" + click.wrap_text(f"{found['assumes']} Each margin holds 95 times in 100.")
