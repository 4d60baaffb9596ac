"""A figure's card: its deeds, their targets and where it can go."""

from typing import Any, NamedTuple

from battlemap.access.audience import View
from battlemap.render.outline import outline
from battlemap.render.troops import body_path
from rules.common.deeds import DoDeed, check_can_do, targets_of
from rules.common.durations import for_rounds
from rules.common.figure_moves import within_reach
from rules.common.figures import sides_to_join
from rules.core.battle import AnyBattle
from rules.core.deed import Deed
from rules.core.figure import Figure
from rules.core.figure_records import record_of
from rules.errors import objection

MAX_LISTED = 12


class DeedRow(NamedTuple):
    deed: Deed
    summary: str
    uses_left: int | None
    """None if there is no limit, or if the audience may not know."""
    is_open: bool


def figure_context(view: View, figure: Figure, chosen_name: str) -> dict[str, Any]:
    """`chosen_name` is the deed whose button is pressed, if any is."""
    battle, actor = view.battle, view.audience.actor
    is_played = actor is not None and actor.plays(figure)
    record, sides = record_of(battle, figure), sides_to_join(battle, figure) if is_played else ()
    may_act = is_played and not battle.in_setup
    rows = [
        DeedRow(
            deed,
            _summary(battle, deed),
            None if record.is_secret else record.uses_left(deed),
            may_act and not objection(check_can_do, battle, figure, deed),
        )
        for deed in figure.deeds
    ]
    chosen = next((row.deed for row in rows if row.is_open and row.deed.name == chosen_name), None)
    targets = [
        (
            troop,
            body_path(troop.formation),
            DoDeed(figure=figure.id, deed=chosen_name, target=troop.id),
        )
        for troop in (targets_of(battle, figure, chosen) if chosen else ())
    ]
    shows_reach = figure.speed is not None and not (battle.in_setup or record.is_secret or chosen)
    return {
        "battle": battle,
        "figure": figure,
        "side": battle.sides_by_id.get(figure.side or ""),
        "figure_troop": battle.troops.get(figure.troop or ""),
        "joinable": [troop for troop in battle.on_field if troop.side in sides],
        "is_played": is_played,
        "record": record,
        "deeds": rows,
        "chosen": chosen,
        "targets": targets,
        "listed_targets": targets[:MAX_LISTED],
        "reach": outline(within_reach(battle, figure), radius=16) if shows_reach else "",
    }


def characters_played(view: View) -> list[Figure]:
    actor, figures = view.audience.actor, sorted(view.battle.figures.items())
    return [f for _, f in figures if f.is_character and actor and actor.plays(f)][:MAX_LISTED]


def _summary(battle: AnyBattle, deed: Deed) -> str:
    lasts = for_rounds(deed.rounds, battle.rules.round_word)
    effects = {"harm": "Harms {}", "heal": "Heals {}", "boost": f"Bonus of {{}}{lasts}"}
    reach = "" if deed.reach is None else f" · reach {deed.reach}"
    return effects[deed.kind].format(deed.formula.text) + reach
