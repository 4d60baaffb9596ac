"""Whose turn it is: one side at a time, or anyone at any time."""

from msgspec.structs import replace

from rules.errors import Forbidden, Illegal
from rules.events import Event
from rules.troops.troop import TroopBattle, TroopScene


class TurnEnded(Event, frozen=True, kw_only=True, tag="turn_ended"):
    wording = "{name} finished their turn"
    side: str
    name: str


def still_to_act(battle: TroopBattle) -> list[str]:
    """The sides that are not done, in order. The opening passes on by one side each round."""
    sides = list(battle.sides_by_id)
    first = (battle.turn.round - 1) % len(sides)
    wiped_out = {t.side for t in battle.troops.values()} - {t.side for t in battle.on_field}
    order = sides[first:] + sides[:first]
    return [side for side in order if side not in battle.turn.done and side not in wiped_out]


def check_turn(battle: TroopBattle, side: str) -> None:
    if battle.options.turn_order == "free" or battle.turn.active == side:
        return
    if battle.turn.active is None:
        raise Illegal("not_your_turn", "Every side is done; the GM ends the round.")
    acting = battle.sides_by_id[battle.turn.active]
    raise Illegal("not_your_turn", f"It is not your turn: {acting.name} to act.")


def end_turn(scene: TroopScene, who: str | None) -> None:
    battle = scene.battle
    who = who or scene.actor.side or battle.turn.active or next(iter(still_to_act(battle)), None)
    if who is None:
        raise Illegal("already_done", "Every side is done; end the round.")
    side = scene.side(who)
    if not scene.actor.commands(side.id):
        raise Forbidden("not_yours", f"You cannot end the turn of {side.name}.")
    if side.id in battle.turn.done:
        raise Illegal("already_done", f"{side.name} already finished this round.")
    if not scene.actor.is_gm:
        check_turn(battle, side.id)
    scene.change(turn=replace(battle.turn, done=(*battle.turn.done, side.id)))
    scene.tell(TurnEnded(side=side.id, name=side.name))


def pass_turn_on(scene: TroopScene) -> None:
    """Leaves the turn with the acting side for as long as that side can act."""
    battle = scene.battle
    takes_turns = battle.options.turn_order == "sides" and not battle.in_setup
    waiting = still_to_act(battle) if takes_turns else []
    active = battle.turn.active if battle.turn.active in waiting else next(iter(waiting), None)
    if active != battle.turn.active:
        scene.change(turn=replace(battle.turn, active=active))
