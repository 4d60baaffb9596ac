"""Sides saying that they are done for the round."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from rules.battle import AnyBattle
from rules.errors import Forbidden, Illegal
from rules.events import Event
from rules.scene import AnyScene


class TurnEnded(Event, frozen=True, kw_only=True, tag="turn_ended"):
    wording = "{name} finished their turn"
    side: str
    name: str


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
    scene.change(turn=replace(battle.turn, done=(*battle.turn.done, side.id)))
    scene.tell(TurnEnded(side=side.id, name=side.name))


def names_of(battle: AnyBattle, sides: Iterable[str]) -> str:
    return " and ".join(battle.sides_by_id[side].name for side in sides)
