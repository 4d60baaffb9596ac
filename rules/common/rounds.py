"""Starting the battle, and ending turns and rounds."""

from msgspec.structs import replace

from rules.battle import Turn
from rules.command import Command
from rules.errors import Illegal
from rules.events import Event
from rules.parsing import Name
from rules.scene import AnyScene
from rules.unit import March


class RoundBegan(Event, frozen=True, kw_only=True, tag="round_began"):
    wording = "{called} {round} began"
    round: int
    called: str


class RoundEnded(Event, frozen=True, kw_only=True, tag="round_ended"):
    wording = "{called} {round} ended"
    round: int
    called: str


class Start(Command, frozen=True, tag="start"):
    gm_only = "start the battle"

    def perform(self, scene: AnyScene) -> None:
        if not scene.battle.in_setup:
            raise Illegal("already_started", "The battle has already started.")
        _begin_next_round(scene)


class EndTurn(Command, frozen=True, kw_only=True, tag="end_turn"):
    who: Name | None = None
    """The side or troop that is done, if not the one whose turn it is."""

    def perform(self, scene: AnyScene) -> None:
        scene.require_started()
        scene.battle.rules.end_turn(scene, self.who)


class EndRound(Command, frozen=True, tag="end_round"):
    gm_only = "end the round"

    def perform(self, scene: AnyScene) -> None:
        scene.require_started()
        rules = scene.battle.rules
        scene.tell(RoundEnded(round=scene.battle.turn.round, called=rules.round_name))
        rules.finish_round(scene)
        _begin_next_round(scene)


def _begin_next_round(scene: AnyScene) -> None:
    battle, fresh = scene.battle, March()
    scene.put(*(replace(troop, march=fresh) for troop in battle.on_field if troop.march != fresh))
    scene.change(turn=Turn(round=battle.turn.round + 1))
    scene.tell(RoundBegan(round=battle.turn.round + 1, called=battle.rules.round_name))
    battle.rules.begin_round(scene)
