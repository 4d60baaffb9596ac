"""Sides saying that they are done for the round."""

from collections.abc import Callable, Container, Iterable

from msgspec.structs import replace

from rules.battle import AnyBattle
from rules.errors import Forbidden, Illegal
from rules.events import Event, TroopEvent
from rules.scene import AnyScene
from rules.sides import Actor
from rules.unit import Unit


class TurnEnded(Event, frozen=True, kw_only=True, tag="turn_ended"):
    wording = "{name} finished their turn"
    side: str
    name: str


class StoodReady(TroopEvent, frozen=True, tag="ready"):
    wording = "{name} finished acting"


def still_to_act(battle: AnyBattle) -> list[str]:
    """The sides that are not done, in order. The opening passes on by one side each round."""
    sides = list(battle.sides_by_id)
    first = (battle.turn.round - 1) % len(sides)
    wiped_out = {t.side for t in battle.troops.values()} - {t.side for t in battle.on_field}
    order = sides[first:] + sides[:first]
    return [side for side in order if side not in battle.turn.done and side not in wiped_out]


def end_side_turn(
    scene: AnyScene, who: str | None, check_turn: Callable[[AnyBattle, str], None] | None = None
) -> None:
    battle = scene.battle
    who = who or scene.actor.side or battle.turn.active or next(iter(still_to_act(battle)), None)
    if who is None:
        raise Illegal("already_done", "Every side is done; end the round.")
    side = scene.side(who)
    if not scene.actor.commands(side.id):
        raise Forbidden("not_yours", f"You cannot end the turn of {side.name}.")
    if side.id in battle.turn.done:
        raise Illegal("already_done", f"{side.name} already finished this round.")
    if check_turn and not scene.actor.is_gm:
        check_turn(battle, side.id)
    if scene.actor.troops is not None:
        _stand_ready(scene)
        if _unready(scene.battle, Actor(side.id)):
            return
    scene.change(turn=replace(scene.battle.turn, done=(*battle.turn.done, side.id)))
    scene.tell(TurnEnded(side=side.id, name=side.name))


def may_say_done(battle: AnyBattle, actor: Actor, to_act: Container[str]) -> bool:
    if actor.side is None or actor.side not in to_act:
        return False
    return actor.troops is None or bool(_unready(battle, actor))


def _stand_ready(scene: AnyScene) -> None:
    """A player who leads part of a side speaks only for that part."""
    if not (troops := _unready(scene.battle, scene.actor)):
        raise Illegal("already_done", "Your troops are done, and wait for the rest of the side.")
    turn = scene.battle.turn
    scene.change(turn=replace(turn, ready=(*turn.ready, *(troop.id for troop in troops))))
    for troop in troops:
        scene.tell(StoodReady.of(troop))


def _unready(battle: AnyBattle, actor: Actor) -> list[Unit]:
    return [t for t in battle.on_field if actor.leads(t) and t.id not in battle.turn.ready]


def names_of(battle: AnyBattle, sides: Iterable[str]) -> str:
    return " and ".join(battle.sides_by_id[side].name for side in sides)
