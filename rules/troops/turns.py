"""Whose turn it is: one side at a time, or anyone at any time."""

from rules.common.side_turns import check_not_done, end_side_turn, still_to_act
from rules.core.events import Event
from rules.errors import Illegal
from rules.troops.troop import Troop, TroopBattle, TroopScene


class OpenerRolled(Event, frozen=True, kw_only=True, tag="opener_rolled"):
    in_report = in_gif = False
    round: int
    side: str
    name: str
    faces: tuple[tuple[str, int], ...]
    """Each side's name and its die."""

    @property
    def text(self) -> str:
        faces = ", ".join(f"{name} {face}" for name, face in self.faces)
        return f"{self.name} won the roll to open round {self.round}: {faces}"


def check_turn(battle: TroopBattle, side: str) -> None:
    if battle.options.turn_order == "free" or battle.turn.active == side:
        return
    if battle.turn.active is None:
        raise Illegal("not_your_turn", "Every side is done; the GM ends the round.")
    acting = battle.sides_by_id[battle.turn.active]
    raise Illegal("not_your_turn", f"It is not your turn: {acting.name} to act.")


def check_takes_orders(battle: TroopBattle, troop: Troop) -> None:
    check_turn(battle, troop.side)
    if battle.options.turn_order == "sides":
        check_not_done(battle, troop)


def end_turn(scene: TroopScene, who: str | None) -> None:
    end_side_turn(scene, who, check_turn)


def pass_turn_on(scene: TroopScene) -> None:
    """Passes the turn to the next side once the active side is done."""
    battle = scene.battle
    takes_turns = battle.options.turn_order == "sides" and not battle.in_setup
    waiting = still_to_act(battle) if takes_turns else []
    if battle.turn.active in waiting:
        return
    if (active := _next_side(scene, waiting) if waiting else None) != battle.turn.active:
        scene.change_turn(active=active)


def next_opener(battle: TroopBattle) -> str | None:
    """The side that is to open the next round; None if a roll will decide."""
    if battle.options.opener == "roll":
        return None
    place = 0 if battle.options.opener == "first" else battle.turn.round % len(battle.sides)
    return battle.sides[place].id


def _next_side(scene: TroopScene, waiting: list[str]) -> str:
    """`waiting` is in the order that applies when the sides take turns to open."""
    battle, turn = scene.battle, scene.battle.turn
    listed = list(battle.sides_by_id)
    if battle.options.opener == "alternate" or len(waiting) == 1:
        return waiting[0]
    if battle.options.opener == "roll" and turn.active is None and not turn.done:
        return _roll_to_open(scene, waiting)
    last = listed.index(turn.active) if turn.active in listed else 0
    return next(side for side in listed[last:] + listed[:last] if side in waiting)


def _roll_to_open(scene: TroopScene, waiting: list[str]) -> str:
    """The highest die opens. A tie goes to whichever comes first in `waiting`."""
    sides = scene.battle.sides_by_id
    faces = dict(zip(waiting, scene.dice.roll(None, len(waiting)), strict=True))
    winner = max(waiting, key=faces.__getitem__)
    named = tuple((sides[side].name, face) for side, face in faces.items())
    round_ = scene.battle.turn.round
    scene.tell(OpenerRolled(round=round_, side=winner, name=sides[winner].name, faces=named))
    return winner
