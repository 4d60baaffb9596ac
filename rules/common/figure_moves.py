"""Moving a figure: anywhere or, if it has a speed, as far as that allows. No troop blocks it."""

from msgspec.structs import replace

from rules.common.figures import (
    FigureMoved,
    commanded_figure,
    leave_troop,
    put_figure,
    update_record,
)
from rules.common.fog import has_sighted_an_enemy
from rules.common.marching import Starts, halted_by_sighting, least_spent
from rules.common.placing import check_deployment
from rules.common.rounds import play_on
from rules.core.battle import AnyBattle
from rules.core.figure import Figure
from rules.core.figure_records import record_of
from rules.core.knowledge import knowledge
from rules.core.scene import AnyScene, Command
from rules.errors import Forbidden, Illegal
from rules.grid.formation import off_map_refusal
from rules.grid.movement import reach
from rules.grid.squares import Formation, Square
from rules.grid.work import Work
from rules.parsing import Name


class MoveFigure(Command, frozen=True, kw_only=True, tag="move_figure"):
    """An attached figure leaves its troop if the square is not one of that troop's."""

    figure: Name
    square: Square
    override: bool = False
    """The GM puts the figure anywhere, whatever its speed."""

    def perform(self, scene: AnyScene) -> None:
        figure = commanded_figure(scene, self.figure)
        if self.override:
            scene.require_gm("place a figure freely")
        if figure.troop and self.square in scene.battle.troops[figure.troop].formation:
            put_figure(scene, replace(figure, square=self.square))
            scene.tell(FigureMoved.of(figure))
            return
        has_walked = not self.override and spend_movement(scene, figure, self.square)
        before = scene.battle
        if figure.troop:
            leave_troop(scene, figure, self.square)
        else:
            put_figure(scene, replace(figure, square=self.square))
            scene.tell(FigureMoved.of(figure))
        if self.square != figure.square:
            update_record(scene, figure, exposed_to=())
        if not has_walked:
            update_record(scene, figure, origin=None)
        elif figure.side and before.has_fog:
            moved = scene.battle.figures[figure.id]
            if has_sighted_an_enemy(scene.battle, knowledge(before, figure.side), moved):
                update_record(scene, figure, halted=True)


def spend_movement(scene: AnyScene, figure: Figure, square: Square) -> bool:
    """Refuses a square that the figure cannot get to. Returns whether its speed was counted."""
    if figure.speed is None:
        return False
    if scene.battle.in_setup:
        if not scene.actor.is_gm:
            _check_set_up(scene.battle, figure, square)
        return False
    play_on(scene)
    spent = spent_after(scene.battle, figure, square, scene.work)
    record = record_of(scene.battle, figure)
    origin = record.origin if record.spent else figure.square
    update_record(scene, figure, spent=spent, origin=origin if spent else None)
    return True


def spent_after(battle: AnyBattle, figure: Figure, square: Square, work: Work) -> int:
    """What the figure will have spent this round once it stands there. Refuses if too much."""
    if record_of(battle, figure).halted:
        raise halted_by_sighting(battle, figure.name)
    _check_can_stand(battle, figure, square)
    starts, end = _starts(battle, figure), frozenset([square])
    return least_spent(battle.empty_ground, starts, end, figure.speed or 0, figure.name, work)


def within_reach(battle: AnyBattle, figure: Figure) -> Formation:
    """The squares that a figure with a speed can still get to this round."""
    if record_of(battle, figure).halted:
        return frozenset()
    ground, speed = battle.empty_ground, figure.speed or 0
    areas = (reach(ground, start, speed - spent) for start, spent in _starts(battle, figure))
    return frozenset().union(*areas)


def _starts(battle: AnyBattle, figure: Figure) -> Starts:
    record = record_of(battle, figure)
    starts = [(frozenset([figure.square]), record.spent)]
    if record.origin and record.origin in battle.field:
        starts.append((frozenset([record.origin]), 0))
    return starts


def _check_set_up(battle: AnyBattle, figure: Figure, square: Square) -> None:
    if not battle.options.players_place:
        raise Forbidden("gm_only", "The GM is setting up; characters move once the battle starts.")
    _check_can_stand(battle, figure, square)
    check_deployment(battle, figure, frozenset([square]))


def _check_can_stand(battle: AnyBattle, figure: Figure, square: Square) -> None:
    if square not in battle.field:
        raise off_map_refusal(figure.name)
    if square in battle.field.impassable:
        message = f"{figure.name} cannot stand on {battle.field.kinds[square]}."
        raise Illegal("impassable", message, brief="Nobody can stand there")
