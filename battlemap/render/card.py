"""What the panel and the map show about the selected troop."""

from collections.abc import Sequence
from typing import Any

from battlemap.access.audience import View
from battlemap.render.card_dependencies import boxes_around, boxes_that_affect
from battlemap.render.gates import batter_offers
from battlemap.render.odds import odds_against
from battlemap.render.outline import outline
from battlemap.render.reserves import arrival_choices, arrival_of
from battlemap.render.troops import body_path, clear_corner, dom_id
from rules import Illegal
from rules.common.batch import Batch
from rules.common.marching import check_free_to_move, speed_limit, within_reach
from rules.common.placing import deployment_area
from rules.common.presets import facing_of
from rules.common.roster import EditTroop
from rules.common.standing_orders import StandingOrder
from rules.common.troop_json import write_troop
from rules.core.battle import AnyBattle
from rules.core.unit import EMBLEMS, ORDERS, Order, Unit
from rules.errors import objection
from rules.grid.shapes import PRESETS

MAX_ODDS = 8
"""Enemies whose odds are on the card. The rest show theirs on hover."""


def card_context(view: View, troop: Unit) -> dict[str, Any]:
    battle, audience, rules = view.battle, view.audience, view.battle.rules
    is_commanded = audience.leads(troop) and bool(troop.held_squares)
    can_edit = audience.is_gm and not troop.destroyed
    orders = standing_orders(battle, [troop])
    context = {
        "battle": battle,
        "troop": write_troop(battle, troop),
        "unit": troop,
        "key": dom_id(troop.id),
        "side": battle.sides_by_id[troop.side],
        "sides": battle.sides,
        "audience": audience,
        "is_commanded": is_commanded,
        "can_edit": can_edit,
        "shows_hide_in_summary": can_edit and (battle.in_setup or troop.hidden or not orders),
        "stock": rules.stock,
        "facing": 0 if troop.destroyed else 90 * facing_of(battle, troop),
        "emblems": EMBLEMS,
        "arrivals": arrival_choices(battle, troop) if battle.in_setup or troop.waiting else (),
        "toggle_hidden": EditTroop(troop=troop.id, changes={"hidden": not troop.hidden}),
        "presets": list(PRESETS),
        "orders": orders,
    }
    if troop.waiting:
        return context | {
            "arrival": arrival_of(battle, troop),
            "origin": body_path(troop.formation),
            "affected_by": boxes_around([troop]),
        }
    if troop.destroyed:
        return context
    if battle.in_setup:
        context["affected_by"] = boxes_that_affect(battle, troop, ())
        if is_commanded and battle.options.players_place and not audience.is_gm:
            context["reach"] = outline(deployment_area(battle, troop.side), radius=16)
        return context

    hindrance = _hindrance(view, troop)
    may_act = is_commanded and (audience.is_gm or not objection(rules.check_turn, battle, troop))
    fronts = [rules.facing(battle, troop, enemy) for enemy in battle.enemies_touching(troop)]
    targets = rules.targets(battle, troop) if may_act else []
    matchups = [(matchup, battle.troops[matchup.target]) for matchup in fronts + targets]
    advised = fronts + [target for target in targets if not target.note]
    next_fight = next((matchup for matchup in advised if matchup.command), None)
    offers = batter_offers(battle, troop) if may_act else []
    open_offers = [offer for offer in offers if not offer.objection]
    has_reach = not hindrance and speed_limit(battle, troop) is not None
    march, stride = troop.march, None if hindrance else rules.stride(battle, troop)
    return context | {
        "affected_by": boxes_that_affect(battle, troop, (enemy for _, enemy in matchups)),
        "hindrance": hindrance,
        "may_act": may_act,
        "reach": outline(within_reach(battle, troop), radius=16) if has_reach else "",
        "stride": outline(within_reach(battle, troop, stride), radius=16) if stride else "",
        "origin": body_path(frozenset(march.origin)) if is_commanded and march.origin else "",
        "can_take_back": may_act
        and troop.has_moved
        and not march.halted
        and (audience.is_gm or not (march.committed or hindrance)),
        "matchups": matchups,
        "batter_offers": offers,
        "next_fight": next_fight,
        "next_batter": open_offers[0] if open_offers and not advised else None,
        "odds": {foe.id: odds_against(view, troop, foe) for _, foe in matchups[:MAX_ODDS]},
        "own_roll_odds": rules.own_roll_odds(battle, troop) if view.shows_odds else {},
        "targets": [
            (matchup, enemy, body_path(enemy.formation), clear_corner(enemy, [troop]))
            for matchup, enemy in matchups[len(fronts) :]
        ],
    }


def standing_orders(battle: AnyBattle, troops: Sequence[Unit]) -> list[tuple[Order, Batch, bool]]:
    """Each order, the command that gives it to all of them, and whether they all have it."""
    return [
        (
            order,
            Batch(commands=tuple(StandingOrder(troop=troop.id, order=order) for troop in troops)),
            all((troop.order or "advance") == order for troop in troops),
        )
        for order in (ORDERS if troops and battle.rules.has_commander else ())
    ]


def _hindrance(view: View, troop: Unit) -> str:
    try:
        check_free_to_move(view.battle, troop)
    except Illegal as refusal:
        return refusal.brief
    return ""
