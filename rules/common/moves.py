"""Moves. Turning or reshaping a troop is a move too: it gets new squares."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.common.ambush import Ambushed, ambushers
from rules.common.fog import halt_on_sighting
from rules.common.marching import check_free_to_move, check_not_halted, speed_limit, spent_after
from rules.common.placing import check_deployment, check_room, check_size, overlap_refusal
from rules.common.reserves import BlockedByArrival
from rules.common.rounds import play_on
from rules.core.battle import AnyBattle
from rules.core.events import TroopEvent
from rules.core.knowledge import knowledge, sharing_the_view_of
from rules.core.scene import AnyScene, Command
from rules.core.unit import March, Unit
from rules.errors import Forbidden, Illegal
from rules.grid.formation import parse_formation
from rules.grid.squares import Formation, Square
from rules.parsing import Name


class Moved(TroopEvent, frozen=True, kw_only=True, tag="moved"):
    player_may_undo = True
    in_report = False
    effect = "move"
    cost: int
    """All that it has spent this round."""
    speed: int | None
    """None for a troop that may move any distance."""
    details = ("cost", "speed")
    wording_without_details = "{name} moved"

    @property
    def text(self) -> str:
        limit = "" if self.speed is None else f" of {self.speed}"
        return f"{self.name} moved ({self.cost}{limit})"


class Placed(TroopEvent, frozen=True, kw_only=True, tag="placed"):
    player_may_undo = True
    in_report = False
    effect = "move"
    by_gm: bool

    @property
    def text(self) -> str:
        return f"{self.name} placed by the GM" if self.by_gm else f"{self.name} deployed"


class TakenBack(TroopEvent, frozen=True, tag="taken_back"):
    wording = "{name} went back to the round's starting place"
    in_report = False
    effect = "move"


class Move(Command, frozen=True, kw_only=True, tag="move"):
    troop: Name
    squares: tuple[Square, ...]
    override: bool = False
    """The GM places the troop anywhere that it can stand, at any size."""

    def perform(self, scene: AnyScene) -> None:
        move_together(scene, [self])


class TakeBack(Command, frozen=True, kw_only=True, tag="take_back"):
    """Returns one troop to where it began the round, without rewinding anything else."""

    troop: Name

    def perform(self, scene: AnyScene) -> None:
        troop = scene.commanded(self.troop)
        if not troop.has_moved:
            raise Illegal("not_moved", f"{troop.name} did not move this round.")
        check_not_halted(scene.battle, troop)
        if troop.march.committed:
            scene.require_gm("take a move back once an enemy has acted")
        if scene.actor.is_gm:
            check_room(scene.battle, troop, frozenset(troop.march.origin))
            scene.put(replace(troop, squares=troop.march.origin, march=March()))
            scene.tell(TakenBack.of(troop))
        else:
            Move(troop=troop.id, squares=troop.march.origin).perform(scene)


class _Order(NamedTuple):
    troop: Unit
    squares: tuple[Square, ...]
    formation: Formation


def move_together(scene: AnyScene, moves: Sequence[Move]) -> None:
    """Moves different troops at once: all or none, and none in another's way.

    A move is checked and priced on what the mover's side knows. Ambushes are looked for only
    afterwards, so that no refusal or cost gives a hidden enemy away.
    """
    if not (moves := [move for move in moves if not _places_reserve(scene, move)]):
        return
    orders = [_read_order(scene, move) for move in moves]
    leaving = [order.troop.id for order in orders if order.formation != order.troop.formation]
    others = scene.battle.without(*leaving)
    by_gm = moves[0].override or (scene.battle.in_setup and scene.actor.is_gm)
    team = knowledge(scene.battle, orders[0].troop.side)
    known = others if by_gm else team.battle.without(*leaving)

    claimed: dict[Square, Unit] = {}
    for troop, _, formation in orders:
        check_room(known, troop, formation)
        if shared := formation & claimed.keys():
            raise overlap_refusal(troop, claimed[min(shared)])
        claimed |= dict.fromkeys(formation, troop)
    is_free, work_before = by_gm or scene.battle.in_setup, scene.work.done
    costs = [0 if is_free else _price(scene, known, order) for order in orders]

    if not is_free and scene.battle.turn.between_rounds:
        play_on(scene)
        scene.work.done = work_before
        # Reserves may have entered in the way. A refusal would name them and yet keep them off.
        try:
            move_together(scene, moves)
        except Illegal:
            for order in orders:
                scene.tell(BlockedByArrival.of(order.troop))
        return
    for troop, _, formation in () if by_gm else orders:
        if blockers := ambushers(others, troop, formation, team):
            scene.tell(Ambushed.of(troop))
            scene.reveal(blockers, to=[troop.side])
            scene.halt(troop.id)
            return

    for order, cost in zip(orders, costs, strict=True):
        if is_free:
            was = order.troop.march
            march = March(halted=was.halted, halted_by_sighting=was.halted_by_sighting)
            scene.put(replace(order.troop, squares=order.squares, march=march))
            scene.tell(Placed.of(order.troop, by_gm=by_gm))
        else:
            _march(scene, order, cost)
    hidden = {troop.id for troop in scene.battle.on_field if troop.hidden}
    for troop_id in () if is_free else leaving:
        _arrive(scene, troop_id, hidden)
    if not is_free:
        halt_on_sighting(scene, team, leaving)


def _price(scene: AnyScene, known: AnyBattle, order: _Order) -> int:
    scene.work.check()
    return spent_after(known, order.troop, order.formation, scene.work)


def _places_reserve(scene: AnyScene, move: Move) -> bool:
    """The GM's move of a waiting troop sets where it will come on. Returns whether this was one."""
    troop = scene.troop(move.troop)
    if not (troop.waiting and scene.actor.is_gm):
        return False
    check_room(scene.battle, troop, _read_formation(scene, troop, move))
    scene.put(replace(troop, squares=move.squares))
    scene.tell(Placed.of(troop, by_gm=True))
    return True


def _read_order(scene: AnyScene, move: Move) -> _Order:
    battle, troop = scene.battle, scene.commanded(move.troop)
    if move.override:
        scene.require_gm("place a troop freely")
    elif not battle.in_setup:
        if not scene.actor.is_gm:
            battle.rules.check_turn(battle, troop)
        check_free_to_move(battle, troop)
    elif not scene.actor.is_gm:
        if not battle.options.players_place:
            raise Forbidden("gm_only", "The GM is setting up; troops move once the battle starts.")
        check_not_halted(battle, troop)

    formation = _read_formation(scene, troop, move)
    if battle.in_setup and not scene.actor.is_gm:
        check_deployment(battle, troop, formation)
    return _Order(troop, move.squares, formation)


def _read_formation(scene: AnyScene, troop: Unit, move: Move) -> Formation:
    formation = parse_formation(move.squares, troop.name)
    if move.override:
        check_size(scene.battle, troop.name, len(formation))
    elif len(formation) != len(troop.squares):
        raise Illegal(
            "wrong_size",
            f"{troop.name} must cover {len(troop.squares)} squares, not {len(formation)}.",
            brief=f"Needs {len(troop.squares)} squares, has {len(formation)}",
        )
    return formation


def _march(scene: AnyScene, order: _Order, spent: int) -> None:
    troop = order.troop
    if order.formation != troop.formation:
        origin = troop.march.origin or troop.squares
        march = replace(troop.march, origin=origin, spent=spent) if spent else March()
        scene.put(replace(troop, squares=order.squares, march=march))
    battle = scene.battle
    # Under fog, the cost could tell enemies where it came from, or what it crossed.
    team = sharing_the_view_of(battle, troop.side) if battle.has_fog else None
    scene.tell(Moved.of(troop, cost=spent, speed=speed_limit(battle, troop), details_for=team))


def _arrive(scene: AnyScene, troop_id: str, were_hidden: set[str]) -> None:
    troop = scene.battle.troops[troop_id]
    enemies = scene.battle.enemies_touching(troop)
    if troop.has_moved:
        scene.put(troop.with_march(charged=tuple(e.id for e in enemies)))
    # Another troop of the same group may have revealed them an instant before.
    if enemies and any(met.id in were_hidden for met in (troop, *enemies)):
        scene.reveal([troop, *enemies])
        scene.halt(troop_id)
    scene.commit_enemies_of(troop)
