"""Who has won, why, and in which round."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from rules.common.goals import GOALS, is_met, scores
from rules.common.judging import ends_after, is_last_round, public_title, sides_given_title
from rules.common.side_turns import names_of
from rules.core.battle import AnyBattle, Verdict
from rules.core.events import Drawn, Event, Won
from rules.core.scene import AnyScene, Command
from rules.core.sides import COLOURS
from rules.parsing import Name


class WinnerDeclared(Event, frozen=True, tag="winner_declared"):
    wording = "The GM decided the battle"
    in_report = in_gif = False


class DeclareWinner(Command, frozen=True, kw_only=True, tag="declare_winner"):
    gm_only = "declare the winner"
    sides: Annotated[tuple[Name, ...], Meta(max_length=len(COLOURS))]
    """With none, it is a draw."""

    def perform(self, scene: AnyScene) -> None:
        named = [scene.side(side) for side in self.sides]
        scene.require_started()
        winners = tuple(side.id for side in scene.battle.sides if side in named)
        scene.change_turn(verdict=Verdict(winners, "gm", "by the GM's ruling"))
        scene.tell(WinnerDeclared())


def review_victory(scene: AnyScene, before: AnyBattle) -> None:
    """Updates the turn after a command. `before` is the battle as it was before the command."""
    battle, turn = scene.battle, scene.battle.turn
    if battle.in_setup:
        return
    unopposed = (before.in_setup or turn.unopposed) and not _has_enemies(battle)
    rallying = _yet_to_rally(before, battle)
    if (unopposed, rallying) != (turn.unopposed, turn.rallying):
        scene.change_turn(unopposed=unopposed, rallying=rallying)
    if turn.verdict and turn.verdict.by == "last_round" and _is_extended(battle, before):
        scene.change_turn(verdict=None)
    _record_round_won(scene, before)


def review_round(scene: AnyScene, before: AnyBattle) -> None:
    """Decides the battle, if the round that was under way in `before` has settled it."""
    review_victory(scene, before)
    if before.is_decided:
        return
    battle = scene.battle
    if decisive := [g for g in GOALS.of(battle).values() if g.decisive and is_met(battle, g)]:
        winners, why = _on_points(battle, (goal.side for goal in decisive))
        if all(goal.side in winners for goal in decisive):
            is_public = sides_given_title(battle, decisive[0]) is None
            why = public_title(battle, decisive[0]) if is_public else "by a decisive goal"
        scene.change_turn(verdict=Verdict(winners, "goal", why))
    elif is_last_round(before) and not battle.winners:
        winners, why = _on_points(battle, battle.sides_by_id)
        scene.change_turn(verdict=Verdict(winners, "last_round", why))
    _record_round_won(scene, before)


def is_newly_decided(battle: AnyBattle, before: AnyBattle) -> bool:
    return battle.is_decided and _result(battle) != _result(before)


def tell_result(scene: AnyScene) -> None:
    battle = scene.battle
    names = names_of(battle, battle.winners)
    won = Won(sides=battle.winners, names=names, why=battle.why)
    scene.tell(Drawn(why=battle.why) if battle.drawn else won)


def _result(battle: AnyBattle) -> tuple[tuple[str, ...], bool]:
    return battle.winners, battle.drawn


def _record_round_won(scene: AnyScene, before: AnyBattle) -> None:
    if _result(battle := scene.battle) != _result(before):
        won_in = max(before.turn.round, 1) if battle.is_decided else None
        scene.change_turn(won_in=won_in)


def _is_extended(battle: AnyBattle, before: AnyBattle) -> bool:
    """Whether the GM has put the last round off, after it had decided the battle."""
    return before.turn.verdict is not None and ends_after(battle, before.turn.won_in)


def _on_points(battle: AnyBattle, sides: Iterable[str]) -> tuple[tuple[str, ...], str]:
    """Which of these sides' teams has the most points, if one has, and the score in words."""
    by_side = scores(battle)
    teams = {battle.teams[side] for side in sides}
    totals = {team: sum(by_side[side] for side in team) for team in teams}
    best = sorted(totals.values(), reverse=True)[:2]
    if best[1:] == best[:1]:
        return (), "level on points"
    return max(teams, key=totals.__getitem__), f"on points, {' to '.join(map(str, best))}"


def _has_enemies(battle: AnyBattle) -> bool:
    counted = (t for t in battle.troops.values() if not t.waits_to_be_called)
    return len({battle.teams[troop.side] for troop in counted}) > 1


def _yet_to_rally(before: AnyBattle, battle: AnyBattle) -> tuple[tuple[str, int], ...]:
    """Each routing troop's id and its last round to rally, which is the one after it routed."""
    rules, last_chances = battle.rules, dict(battle.turn.rallying)
    routing = [troop for troop in battle.on_field if rules.may_rally(troop)]
    for troop in routing:
        old = before.troops.get(troop.id)
        if before.in_setup or old is None or rules.stands(old):
            last_chances.setdefault(troop.id, before.turn.round + 1)
    return tuple(
        (troop.id, last_chances[troop.id])
        for troop in routing
        if last_chances.get(troop.id, 0) >= battle.turn.round
    )
