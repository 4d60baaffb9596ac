"""Whose turn it is, what an audience may do about it, and which sides the commander may play."""

from typing import Any

from battlemap.access.audience import View
from battlemap.render.troops import dom_id
from rules.common.rounds import PLAY_ON, Start
from rules.core.ruleset import Offer, TurnStatus
from rules.tactics.commander import is_held_up


def is_awaited(view: View, turn_status: TurnStatus) -> bool:
    """Whether the game waits for this audience. It may be waiting for a side-mate instead."""
    audience, battle = view.audience, view.battle
    if audience.side not in turn_status.waiting_for or view.is_decided:
        return False
    has_prompt = any(audience.leads(battle.troops[troop]) for troop in turn_status.prompts)
    has_offer = not all(offer.is_optional for offer in turn_status.offers)
    return audience.troops is None or battle.in_setup or has_prompt or has_offer


def turn_status_of(view: View) -> TurnStatus:
    battle, audience = view.battle, view.audience
    turn_status = battle.rules.turn_status(battle, audience.actor)
    if battle.turn.between_rounds and audience.is_gm and not turn_status.prompts:
        return turn_status._replace(offers=(PLAY_ON,))
    if not battle.in_setup:
        return turn_status
    return _setup_status(view)._replace(prompts=turn_status.prompts, caution=turn_status.caution)


def _setup_status(view: View) -> TurnStatus:
    battle, audience = view.battle, view.audience
    if audience.is_gm:
        return TurnStatus("Add and place the troops", offers=(Offer("Start battle", Start()),))
    if audience.side and battle.options.players_place:
        return TurnStatus("Place your troops", waiting_for=(audience.side,))
    return TurnStatus("The GM is setting up")


def commander_context(view: View) -> dict[str, Any]:
    battle, audience = view.battle, view.audience
    is_idle = battle.in_setup or view.is_decided or audience.troops is not None
    in_play = () if is_idle else battle.sides
    doctrine = battle.rules.doctrine
    theirs = [
        s for s in in_play if audience.commands(s.id) and doctrine.has_more_to_do(battle, s.id)
    ]
    up = [side for side in theirs if doctrine.to_act(battle, side.id) is not None]
    held_up = [side for side in up if is_held_up(battle, side.id)]
    handed = [side for side in theirs if side.id in battle.turn.delegated and side not in up]
    choices = [side for side in theirs if side not in (*held_up, *handed)]
    unfinished = [side for side in choices if side.id in battle.turn.delegated]
    return {
        "is_gm": audience.is_gm,
        "sides": choices,
        # The page keeps the user's choice across redraws while the form's id is unchanged.
        "key": dom_id(repr(choices)),
        "likeliest": next((side for side in (*unfinished, *choices) if side in up), None),
        "unfinished": unfinished,
        "held_up": held_up,
        "delegated": handed,
        "may_forecast": audience.is_gm
        and battle.rules.has_commander
        and bool(battle.troops)
        and not view.is_decided,
    }
