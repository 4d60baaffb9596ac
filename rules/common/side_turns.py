"""Ends and resumes the turns of sides."""

from collections.abc import Callable, Container, Iterable

from rules.core.battle import AnyBattle, Battle, Opts, U
from rules.core.events import Event, TroopEvent
from rules.core.scene import AnyScene
from rules.core.sides import Actor, Side
from rules.core.unit import Unit
from rules.errors import Forbidden, Illegal, Malformed, objection
from rules.wording import joined_with_and, shortened

MAX_NAMED = 3


class TurnEnded(Event, frozen=True, kw_only=True, tag="turn_ended"):
    wording = "{name} finished the turn"
    player_may_undo = True
    in_report = in_gif = False
    side: str
    name: str


class StoodReady(TroopEvent, frozen=True, tag="ready"):
    wording = "{name} finished acting"
    player_may_undo = True
    in_report = in_gif = False


class TurnResumed(TurnEnded, frozen=True, tag="turn_resumed"):
    wording = "{name} resumed the turn"


class Resumed(StoodReady, frozen=True, tag="resumed"):
    wording = "{name} resumed acting"


def still_to_act(battle: AnyBattle) -> list[str]:
    """The sides that are not done, in order. The sides take turns to open a round."""
    sides = list(battle.sides_by_id)
    first = (battle.turn.round - 1) % len(sides)
    order = sides[first:] + sides[:first]
    return [side for side in order if side not in battle.turn.done and side not in battle.wiped_out]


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
        _mark_troops_done(scene)
        if troops_to_act(scene.battle, Actor(side.id)):
            return
    _finish(scene, side)


def finish_ready_sides(scene: AnyScene) -> None:
    """Ends the turn of each side whose remaining troops are all done."""
    battle = scene.battle
    if not battle.turn.ready:
        return
    # Forget removed troops, because a new troop may reuse the id.
    ready = tuple(troop for troop in battle.turn.ready if troop in battle.troops)
    scene.change_turn(ready=ready)
    begun = {battle.troops[troop].side for troop in ready}
    for side in still_to_act(battle):
        if side in begun and not troops_to_act(battle, Actor(side)):
            _finish(scene, battle.sides_by_id[side])


def resume_side_turn(scene: AnyScene, who: str | None) -> None:
    battle, turn = scene.battle, scene.battle.turn
    if (who := who or scene.actor.side) is None:
        raise Malformed("invalid", "Say whose turn to resume: give a side's id as “who”.")
    side = scene.side(who)
    if not scene.actor.commands(side.id):
        raise Forbidden("not_yours", f"You cannot resume the turn of {side.name}.")
    actor = scene.actor._replace(side=side.id)
    _check_can_resume(battle, side.id, actor)
    resumed = _finished(battle, actor)
    ready = dict.fromkeys([*turn.ready, *(t.id for t in _finished(battle, Actor(side.id)))])
    for troop in resumed:
        del ready[troop.id]
    scene.change_turn(ready=tuple(ready))
    if actor.troops is not None:
        for troop in resumed:
            scene.tell(Resumed.of(troop))
    if side.id in turn.done:
        # Take the side back from the commander, which would end the turn again at once.
        delegated = tuple(other for other in turn.delegated if other != side.id)
        done = tuple(other for other in turn.done if other != side.id)
        scene.change_turn(done=done, delegated=delegated)
    if side.id in turn.done or actor.troops is None:
        scene.tell(TurnResumed(side=side.id, name=side.name))


def check_not_done(battle: AnyBattle, troop: Unit) -> None:
    if _is_done(battle, troop):
        message = f"Done was said for {troop.name}. Resume the turn to give more orders."
        raise Illegal("already_done", message, brief="Done: resume the turn first")


def may_resume(battle: AnyBattle, actor: Actor) -> bool:
    return actor.side is not None and not objection(_check_can_resume, battle, actor.side, actor)


def awaited_troops(battle: AnyBattle, sides: Iterable[str]) -> str:
    """Names the troops still to act in sides that are partly done; empty if there are none."""
    partly_done = (Actor(side) for side in sides if _finished(battle, Actor(side)))
    names = [troop.name for side in partly_done for troop in troops_to_act(battle, side)]
    return f"waiting for {', '.join(shortened(names, MAX_NAMED))}" if names else ""


def may_say_done(battle: AnyBattle, actor: Actor, to_act: Container[str]) -> bool:
    if actor.side is None or actor.side not in to_act:
        return False
    return actor.troops is None or bool(troops_to_act(battle, actor))


def _check_can_resume(battle: AnyBattle, side: str, actor: Actor) -> None:
    battle.rules.check_can_resume(battle, side)
    if not _finished(battle, actor):
        raise Illegal("not_done", "There is no Done to take back.")


def _finish(scene: AnyScene, side: Side) -> None:
    scene.change_turn(done=(*scene.battle.turn.done, side.id))
    scene.tell(TurnEnded(side=side.id, name=side.name))


def _is_done(battle: AnyBattle, troop: Unit) -> bool:
    return troop.side in battle.turn.done or troop.id in battle.turn.ready


def _finished(battle: AnyBattle, actor: Actor) -> list[Unit]:
    troops = battle.on_field if battle.turn.done or battle.turn.ready else ()
    return [t for t in troops if actor.leads(t) and _is_done(battle, t)]


def _mark_troops_done(scene: AnyScene) -> None:
    """Marks only the actor's troops as done, because the actor leads just part of the side."""
    if scene.actor.figures and not scene.actor.troops:
        message = "Nobody waits for a character, so there is no Done to say. Act at any time."
        raise Illegal("already_done", message)
    if not (troops := troops_to_act(scene.battle, scene.actor)):
        raise Illegal("already_done", "Your troops are done, and wait for the rest of the side.")
    turn = scene.battle.turn
    scene.change_turn(ready=(*turn.ready, *(troop.id for troop in troops)))
    for troop in troops:
        scene.tell(StoodReady.of(troop))


def troops_to_act(battle: Battle[U, Opts], actor: Actor) -> list[U]:
    return [t for t in battle.on_field if actor.leads(t) and t.id not in battle.turn.ready]


def names_of(battle: AnyBattle, sides: Iterable[str]) -> str:
    return joined_with_and([battle.sides_by_id[side].name for side in sides])
