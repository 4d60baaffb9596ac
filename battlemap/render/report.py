"""The after-action report, as Markdown for a campaign journal."""

import re
from collections.abc import Iterator

from battlemap.access.audience import View
from battlemap.game.log_reader import Step
from battlemap.render.house_rules import sentence_of
from battlemap.render.result import Result, ends_as_a_scenario, headline_of, losses_of, result_of
from rules.common.goals import BRIEFING
from rules.common.house_rules import HOUSE_RULES
from rules.common.rounds import RoundBegan
from rules.common.sightings import last_seen
from rules.core.battle import AnyBattle
from rules.core.figure import Figure
from rules.core.unit import Unit
from rules.wording import joined_with_and


def write_report(view: View, opening: AnyBattle, steps: list[Step]) -> str:
    """`opening` is the battle as it began, and `steps` all that has happened since."""
    battle = view.battle
    briefing = [f"> {_plain(text)}"] if (text := BRIEFING.of(battle).strip()) else []
    parts = [f"# {_plain(battle.name)}", _outcome(view), *briefing]
    parts += [*_armies(battle, opening), *_characters(battle), *_house_rules(battle)]
    parts += _rounds(steps, is_decided=view.is_decided)
    if ends_as_a_scenario(view):
        parts += _result(result_of(view))
    return "\n\n".join(parts) + "\n"


def _outcome(view: View) -> str:
    battle = view.battle
    if view.is_decided:
        won_in = battle.turn.won_in
        when = f" in {battle.rules.round_word} {won_in}" if won_in else ""
        return f"**{_plain(headline_of(view))}**{when}, under the {battle.rules.title} rules."
    moment = battle.rules.moment_mid_sentence(battle)
    return f"Undecided in {moment}, under the {battle.rules.title} rules."


def _result(result: Result) -> Iterator[str]:
    yield "## The result"
    yield f"**{_plain(result.headline)}.** {_plain(result.why)}."
    for side, goals, losses, fallen in result.sides:
        yield f"### {_plain(side.name)}"
        lines = [f"{'Met' if g.is_met else 'Failed'}: {g.title} ({g.worth})" for g in goals]
        lines.append(f"{losses} ({fallen})" if fallen else losses)
        yield "\n".join(f"- {_plain(line)}" for line in lines if line)


def _armies(battle: AnyBattle, opening: AnyBattle) -> Iterator[str]:
    yield "## Casualties"
    for side in battle.sides:
        troops = (troop for troop in battle.troops.values() if troop.side == side.id)
        ends = [(troop.id, troop.name, _state(battle, troop)) for troop in troops]
        ends += [
            (seen.troop, seen.name, f"last seen in {battle.rules.round_word} {seen.round}")
            for seen in last_seen(battle).values()
            if seen.side == side.id
        ]
        if ends:
            yield f"### {_plain(side.name)}: {losses_of(battle, side) or 'all in reserve'}"
            rows = (
                f"| {_plain(name)} | {_state(opening, opening.troops.get(id_))} | {end} |"
                for id_, name, end in ends
            )
            yield "\n".join(["| Troop | At the start | At the end |", "|---|---|---|", *rows])


def _characters(battle: AnyBattle) -> Iterator[str]:
    if characters := [figure for figure in battle.figures.values() if figure.is_character]:
        yield "## Characters"
        yield "\n".join(f"- {_plain(_character(battle, figure))}" for figure in characters)


def _character(battle: AnyBattle, figure: Figure) -> str:
    side, troop = battle.sides_by_id.get(figure.side or ""), battle.troops.get(figure.troop or "")
    facts = [
        f"{figure.name} ({side.name})" if side else figure.name,
        f"with {troop.name}" if troop else "",
        f"bonus {figure.bonus:+}" if figure.bonus else "",
        f"deeds: {joined_with_and([deed.name for deed in figure.deeds])}" if figure.deeds else "",
    ]
    return ", ".join(filter(None, facts))


def _house_rules(battle: AnyBattle) -> Iterator[str]:
    if rules := HOUSE_RULES.of(battle):
        yield "## House rules"
        lines = (f"{rule.name}: {sentence_of(battle, rule)}" for rule in rules)
        yield "\n".join(f"- {_plain(line)}" for line in lines)


def _state(battle: AnyBattle, troop: Unit | None) -> str:
    if troop is None:
        return "not yet seen"
    if troop.waiting:
        return "in reserve"
    if troop.escaped:
        return "escaped"
    if troop.destroyed:
        return f"**{battle.rules.fate(troop)}**"
    summary = battle.rules.summarize(battle, troop)
    return ", ".join(filter(None, [summary.spoken, summary.condition]))


def _rounds(steps: list[Step], *, is_decided: bool) -> Iterator[str]:
    rounds: list[tuple[str, list[str]]] = []
    for event in (event for step in steps for event in step.events):
        if event.kind is RoundBegan:
            rounds.append((event.text.removesuffix(" began"), []))
        elif rounds and event.kind.in_report:
            is_late = event.kind.follows_fights and len(rounds) > 1 and not rounds[-1][1]
            told = f"{event.text}. {event.account}".strip()
            rounds[-2 if is_late else -1][1].append(f"- {_plain(told)}")
    # The round in hand has only just begun. Once the battle is decided, no quiet round is news.
    while rounds and not rounds[-1][1]:
        rounds.pop()
        if not is_decided:
            break
    for title, lines in rounds:
        yield f"## {_plain(title)}"
        yield "\n".join(lines) or "The armies manoeuvred."


def _plain(text: str) -> str:
    """Escapes Markdown, so that a name is shown as it was typed."""
    escaped = re.sub(r"[\\`*_\[\]<>|#~&$@]|:(?=//)", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", escaped)
