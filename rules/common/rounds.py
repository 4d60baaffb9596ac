"""Starting the battle, and ending turns and rounds."""

from collections.abc import Container

from msgspec.structs import replace

from rules.common.boosts import count_down_boosts
from rules.common.figures import refresh_figures
from rules.common.judging import judge_goals
from rules.common.reserves import enter_due
from rules.common.searched_ground import record_searched_ground
from rules.common.side_turns import may_resume, may_say_done, resume_side_turn
from rules.common.victory import is_newly_decided, review_round
from rules.core.battle import AnyBattle
from rules.core.events import Event
from rules.core.ruleset import Offer
from rules.core.scene import AnyScene, Command
from rules.core.sides import Actor
from rules.core.unit import March
from rules.errors import Illegal
from rules.parsing import Name


class RoundBegan(Event, frozen=True, kw_only=True, tag="round_began"):
    wording = "{called} {round} began"
    effect = "overview"
    round: int
    called: str


class RoundEnded(Event, frozen=True, kw_only=True, tag="round_ended"):
    wording = "{called} {round} ended"
    in_report = in_gif = False
    cue = "play_goes_on"
    round: int
    called: str


class Start(Command, frozen=True, tag="start"):
    """Begins the first round, or the next round if the result paused the battle."""

    gm_only = "start the battle"

    def perform(self, scene: AnyScene) -> None:
        if scene.battle.turn.between_rounds:
            play_on(scene)
            return
        if not scene.battle.in_setup:
            raise Illegal("already_started", "The battle has already started.")
        _prepare_next_round(scene)
        _announce_round(scene)


class EndTurn(Command, frozen=True, kw_only=True, tag="end_turn"):
    who: Name | None = None
    """The side or troop that is done. The default is the one whose turn it is."""

    def perform(self, scene: AnyScene) -> None:
        scene.require_started()
        play_on(scene)
        scene.battle.rules.end_turn(scene, self.who)


class ResumeTurn(Command, frozen=True, kw_only=True, tag="resume_turn"):
    """Reopens a turn after a player has pressed Done."""

    who: Name | None = None
    """The side to resume. The default is the actor's own."""

    def perform(self, scene: AnyScene) -> None:
        scene.require_started()
        resume_side_turn(scene, self.who)


class EndRound(Command, frozen=True, tag="end_round"):
    gm_only = "end the round"

    def perform(self, scene: AnyScene) -> None:
        scene.require_started()
        play_on(scene)
        before, rules = scene.battle, scene.battle.rules
        scene.tell(RoundEnded(round=before.turn.round, called=rules.round_name))
        rules.finish_round(scene)
        count_down_boosts(scene)
        judge_goals(scene)
        _prepare_next_round(scene)
        review_round(scene, before)
        if not is_newly_decided(scene.battle, before):
            _announce_round(scene)
        else:
            # Settle before restoring the round number, which decides who opens the round.
            rules.settle(scene)
            scene.change_turn(round=before.turn.round, between_rounds=True)


def play_on(scene: AnyScene) -> None:
    """Begins the next round if the result paused the battle."""
    if (turn := scene.battle.turn).between_rounds:
        scene.change_turn(round=turn.round + 1, between_rounds=False)
        _announce_round(scene)


def _prepare_next_round(scene: AnyScene) -> None:
    battle, turn, fresh = scene.battle, scene.battle.turn, March()
    scene.put(*(replace(troop, march=fresh) for troop in battle.on_field if troop.march != fresh))
    scene.change_turn(round=turn.round + 1, active=None, done=(), ready=(), delegated=())
    refresh_figures(scene)
    record_searched_ground(scene)
    battle.rules.begin_round(scene)


def _announce_round(scene: AnyScene) -> None:
    scene.tell(RoundBegan(round=scene.battle.turn.round, called=scene.battle.rules.round_name))
    enter_due(scene)


PLAY_ON = Offer("Play on", Start(), is_optional=True)


def done_or_resume(battle: AnyBattle, actor: Actor, to_act: Container[str]) -> tuple[Offer, ...]:
    """A player's Done and Resume buttons, for rules in which whole sides take turns."""
    done = (Offer("Done", EndTurn()),) if may_say_done(battle, actor, to_act) else ()
    resume = Offer("Resume turn", ResumeTurn(), is_optional=True)
    return (*done, resume) if may_resume(battle, actor) else done
