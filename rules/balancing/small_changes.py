"""The changes that Balance may propose: to the deadline, an arrival, or one side's strength."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from rules.common.goals import GOALS, LAST_ROUND, progress
from rules.companies.unit import Company
from rules.core.battle import AnyBattle
from rules.core.dice import DryRunDice
from rules.engine import apply, parse_command
from rules.errors import Refusal
from rules.parsing import to_plain
from rules.troops.troop import Troop

ROUND_STEPS = (1, 2, 3)
PERCENT_STEPS = (*range(1, 10), *range(10, 51, 2))
PERCENT_PER_ROUND = 5
"""Moving something by a round is as large a change as this much strength."""
MOST_ARRIVALS = 2
MOST_NAMED = 3

Edits = dict[str, dict[str, Any]]
"""The `changes` of `edit_troop`, by troop id."""


class Change(NamedTuple):
    words: str
    size: int
    command: dict[str, Any] | None

    def applied_to(self, battle: AnyBattle) -> AnyBattle:
        if self.command is None:
            return battle
        return apply(battle, parse_command(battle, self.command), DryRunDice())[0]


NO_CHANGE = Change("As it stands", 0, None)


def series_of_changes(battle: AnyBattle, side: str, *, helps: bool) -> list[list[Change]]:
    """Changes that may help the side, or hinder it. Each series is of one kind, smallest first."""
    # Whom the deadline favours depends on the goals and the ground, so both ways are tried.
    every = [_deadlines(battle, -1), _deadlines(battle, 1)]
    for (owner, round_), troops in _largest_arrivals(battle):
        is_sooner = (owner in battle.teams[side]) == helps
        every.append(_arrivals(battle, troops, round_, -1 if is_sooner else 1))
    every.append(_enemy_strengths(battle, side, -1 if helps else 1))
    return [series for changes in every if (series := _usable(battle, changes))]


def _usable(battle: AnyBattle, changes: Iterable[Change]) -> list[Change]:
    """Leaves out repeats, what the rules refuse, and what rules out a goal or an arrival."""
    usable: list[Change] = []
    for change in changes:
        if usable and (change.command == usable[-1].command or change.words == usable[-1].words):
            continue
        try:
            changed = change.applied_to(battle)
        except Refusal:
            continue
        if _ruled_out(changed) <= _ruled_out(battle):
            usable.append(change)
    return usable


def _ruled_out(battle: AnyBattle) -> set[tuple[str, str]]:
    lost = {("goal", g.id) for g in GOALS.of(battle).values() if progress(battle, g).is_lost}
    last = LAST_ROUND.of(battle)
    return lost | {
        ("troop", t.id) for t in _scheduled_reserves(battle) if last and t.arrives > last
    }


def _scheduled_reserves(battle: AnyBattle) -> list[Any]:
    return [troop for troop in battle.troops.values() if troop.waits_for_a_round]


def _deadlines(battle: AnyBattle, sign: int) -> Iterator[Change]:
    if (last := LAST_ROUND.of(battle)) is None:
        return
    for step in ROUND_STEPS:
        if (new := last + sign * step) >= battle.turn.round:
            words = f"End after {battle.rules.round_word} {new}, not {last}"
            yield Change(words, step * PERCENT_PER_ROUND, {"type": "configure", "last_round": new})


def _largest_arrivals(battle: AnyBattle) -> list[tuple[tuple[str, int], list[Any]]]:
    """A side's troops that arrive together stay together."""
    groups = defaultdict(list)
    for troop in _scheduled_reserves(battle):
        groups[troop.side, troop.arrives].append(troop)
    return sorted(groups.items(), key=lambda group: -len(group[1]))[:MOST_ARRIVALS]


def _arrivals(battle: AnyBattle, troops: list[Any], round_: int, sign: int) -> Iterator[Change]:
    who = ", ".join(troop.name for troop in troops[:MOST_NAMED])
    if len(troops) > MOST_NAMED:
        who += f" and {len(troops) - MOST_NAMED} more"
    for step in ROUND_STEPS:
        if (new := round_ + sign * step) > battle.turn.round:
            words = f"Bring on {who} in {battle.rules.round_word} {new}, not {round_}"
            edits = {troop.id: {"arrives": new} for troop in troops}
            yield Change(words, step * PERCENT_PER_ROUND, _as_command(edits))


def _enemy_strengths(battle: AnyBattle, side: str, sign: int) -> Iterator[Change]:
    """Changes the largest enemy side, so that the players' own troops stay as they know them."""
    living = [troop for troop in battle.troops.values() if not troop.destroyed]
    enemies = Counter(troop.side for troop in living if troop.side not in battle.teams[side])
    if not enemies or battle.rules.troop_type not in SCALERS:
        return
    [(enemy, _)] = enemies.most_common(1)
    troops = [troop for troop in living if troop.side == enemy]
    for percent in PERCENT_STEPS:
        edits, what = SCALERS[battle.rules.troop_type](troops, sign * percent)
        if edits:
            verb = "Strengthen" if sign > 0 else "Weaken"
            words = f"{verb} {battle.sides_by_id[enemy].name}: {what}"
            yield Change(words, percent, _as_command(edits))


def _as_command(edits: Edits) -> dict[str, Any]:
    commands = [{"type": "edit_troop", "troop": id_, "changes": edits[id_]} for id_ in edits]
    return {"type": "batch", "commands": commands}


def _shares(amounts: Iterable[int], percent: int) -> list[int]:
    """That percentage of each amount. Remainders carry over, so that small steps still differ."""
    totals = (round(total * percent / 100) for total in accumulate(amounts, initial=0))
    return [after - before for before, after in pairwise(totals)]


def _scale_discipline(troops: Sequence[Troop], percent: int) -> tuple[Edits, str]:
    """Only Discipline changes, because Talent and Morale also set a troop's speed."""
    shares = _shares((troop.life for troop in troops), percent)
    steps = {t.id: max(share, -t.discipline) for t, share in zip(troops, shares, strict=True)}
    changed = [troop for troop in troops if steps[troop.id]]
    edits = {troop.id: {"discipline": troop.discipline + steps[troop.id]} for troop in changed}
    whose = changed[0].name if len(changed) == 1 else f"{len(changed)} troops in all"
    return edits, f"Discipline {sum(steps.values()):+} for {whose}".replace("-", "−", percent < 0)


def _scale_profiles(units: Sequence[Company], percent: int) -> tuple[Edits, str]:
    """Changes health and damage, and not numbers, which a Captain's War limits."""
    sheets = {
        unit.id: to_plain({"squads": unit.squads} if unit.squads else {"profile": unit.profile})
        for unit in units
    }
    profiles = [
        (id_, profile)
        for id_, sheet in sheets.items()
        for profile in sheet.get("squads") or [sheet["profile"]]
    ]
    edits = {}
    for stat in ("health", "damage"):
        shares = _shares((profile[stat] for _, profile in profiles), percent)
        for (id_, profile), share in zip(profiles, shares, strict=True):
            if share and profile[stat] + share > 0:
                profile[stat] += share
                edits[id_] = sheets[id_]
    return edits, f"about {abs(percent)}% {'more' if percent > 0 else 'less'} health and damage"


SCALERS: dict[type, Callable[[Sequence[Any], int], tuple[Edits, str]]] = {
    Troop: _scale_discipline,
    Company: _scale_profiles,
}
"""How to change troops' strength by a percentage, and the change in words, by type of troop."""
