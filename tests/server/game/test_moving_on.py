"""In any game, with shared sides and the commander, somebody can move on and the page says who."""

from random import Random

import pytest

from battlemap.access.audience import Audience
from battlemap.game import drafts
from battlemap.game.play import play
from battlemap.models import Role
from battlemap.render.turn import is_awaited, turn_status_of
from battlemap.storage import store
from rules import RandomDice, Refusal, apply, read_battle
from rules.core.dice import DryRunDice
from rules.parsing import to_plain
from rules.tactics.commander import can_play
from tests.rules import random_games as troops
from tests.rules.companies import random_games as companies

GM = Audience(Role.GM)
SEEDS = range(8)
TRIES = 90


def seats(battle):
    """Two players share each side, and have every other troop."""
    for side in battle.sides:
        theirs = [troop.id for troop in battle.troops.values() if troop.side == side.id]
        halves = [frozenset(half) for half in (theirs[::2], theirs[1::2]) if half]
        yield from (Audience(Role.SIDE, side.id, half) for half in halves or [None])


def next_command(rng, battle, commands):
    side, command = next(commands)
    seat, luck = rng.choice(list(seats(battle))), rng.random()
    if luck < 0.25:
        return seat, {"type": rng.choice(["end_turn"] * 4 + ["resume_turn"])}
    if luck < 0.29:
        return GM, {"type": "delegate", "side": seat.side}
    if luck < 0.35 and battle.turn.ready:
        lost = rng.choice(battle.on_field or list(battle.troops.values())).id
        return GM, {"type": "damage", "troop": lost, "amount": 999, "reason": "A spell"}
    return Audience(Role.SIDE, side) if side else GM, command


def check_somebody_can_move_on(snapshot):
    battle, turn_status = snapshot.battle, turn_status_of(GM.view(snapshot))
    assert turn_status.status
    assert turn_status.offers
    apply(battle, turn_status.offers[0].command, DryRunDice())
    if battle.is_decided:
        return
    assert not any(can_play(battle, side) for side in battle.turn.delegated)
    awaited = set()
    for seat in seats(battle):
        theirs = turn_status_of(view := seat.view(snapshot))
        for offer in theirs.offers:
            apply(battle, offer.command, DryRunDice(), seat.actor)
        if is_awaited(view, theirs):
            assert theirs.offers or any(seat.leads(battle.troops[t]) for t in theirs.prompts)
            awaited.add(seat.side)
    assert awaited >= set(turn_status.waiting_for)
    assert turn_status.waiting_for or "GM" in turn_status.status


@pytest.mark.parametrize("games", [troops, companies], ids=["troops", "companies"])
def test_somebody_can_always_move_the_game_on_and_is_told_so(db, monkeypatch, games, thinned):
    told, seeds = set(), thinned(SEEDS, one_in=4)
    for seed in seeds:
        monkeypatch.setattr(drafts, "DICE", RandomDice(rng := Random(seed)))
        battle_id = store.create(read_battle(games.random_battle_file(rng)))
        play(battle_id, GM, {"type": "start"})
        commands = games.random_commands(rng, lambda id_=battle_id: store.current(id_).battle)
        for _ in range(TRIES):
            audience, command = next_command(rng, store.current(battle_id).battle, commands)
            try:
                outcome = play(battle_id, audience, to_plain(command))
            except Refusal:
                continue
            told |= {event["type"] for event in outcome.events}
            check_somebody_can_move_on(store.current(battle_id))
    assert told >= {"turn_ended", "round_began"}
    if seeds == SEEDS:
        assert told >= {"ready", "resumed", "delegated", "destroyed"}
