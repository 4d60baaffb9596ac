"""A figure that is attached to a troop stands on it, and goes where it goes."""

from contextlib import suppress
from math import dist

from msgspec.structs import replace

from rules.common.figure_moves import spend_movement, spent_after
from rules.common.figures import (
    FIGURES,
    FigureEvent,
    FigureLeft,
    commanded_figure,
    leave_troop,
    put_figure,
    sides_to_join,
    update_record,
)
from rules.core.battle import AnyBattle
from rules.core.figure import Figure
from rules.core.scene import AnyScene, Command
from rules.core.unit import Unit
from rules.errors import Illegal
from rules.grid.squares import Square, centre, nearest_square
from rules.grid.work import Work
from rules.parsing import Name, OptionalText


class FigureJoined(FigureEvent, frozen=True, kw_only=True, tag="figure_joined"):
    wording = "{name} joined {troop_name}"
    player_may_undo = True
    troop_name: str


class FigureStranded(FigureLeft, frozen=True, tag="figure_stranded"):
    wording = "{name} stayed on the field without {troop_name}"
    player_may_undo = False


class Attach(Command, frozen=True, kw_only=True, tag="attach"):
    figure: Name
    troop: OptionalText | None
    """None, or empty, to leave its troop."""
    square: Square | None = None
    """Where on the troop it stands. The default is the nearest square with no other figure."""

    def perform(self, scene: AnyScene) -> None:
        figure = commanded_figure(scene, self.figure)
        if self.troop:
            _join(scene, figure, scene.living(self.troop), self.square)
        elif figure.troop:
            leave_troop(scene, figure, figure.square)
        else:
            raise Illegal("not_attached", f"There is no troop for {figure.name} to leave.")


def carry_figures(scene: AnyScene, before: AnyBattle) -> None:
    """Moves attached figures with their troops, and leaves behind those of lost troops."""
    battle = scene.battle
    if battle.troops is before.troops:
        return
    for figure in FIGURES.of(battle).values():
        if (troop := battle.troops.get(figure.troop or "")) is None:
            continue
        if troop.destroyed:
            leave_troop(scene, figure, figure.square, FigureStranded)
        elif (square := _carried(figure, before.troops.get(troop.id), troop)) != figure.square:
            put_figure(scene, replace(figure, square=square))


def _join(scene: AnyScene, figure: Figure, troop: Unit, square: Square | None) -> None:
    battle = scene.battle
    if troop.side not in sides_to_join(battle, figure):
        message = f"{figure.name} cannot join {troop.name}, a troop of another team."
        raise Illegal("not_an_ally", message, brief="That troop is an enemy")
    if square is None:
        # Only the troop's leaders count, as they are seen by all who see it.
        taken = {other.square for other in battle.leaders.get(troop.id, ()) if other != figure}
        square = nearest_square(troop.formation - taken or troop.formation, figure.square)
    elif square not in troop.formation:
        message = f"That is not one of the squares of {troop.name}."
        raise Illegal("not_on_troop", message)
    if figure.troop != troop.id:
        if not scene.actor.is_gm:
            _walk_to(scene, figure, troop)
        update_record(scene, figure, origin=None, exposed_to=())
    if figure.troop not in (None, troop.id):
        leave_troop(scene, figure, figure.square)
    put_figure(scene, replace(figure, troop=troop.id, square=square))
    scene.tell(FigureJoined.of(scene.battle.figures[figure.id], troop_name=troop.name))


def _walk_to(scene: AnyScene, figure: Figure, troop: Unit) -> None:
    """Spends the way to the troop's cheapest square. The refusal is that of its nearest."""
    squares = sorted(troop.squares, key=lambda square: (dist(square, figure.square), square))
    battle, work = scene.battle, Work()
    if figure.speed is not None and not battle.in_setup:
        costs = {}
        for square in squares:
            with suppress(Illegal):
                costs[square] = spent_after(battle, figure, square, work)
        squares = sorted(costs, key=costs.__getitem__) or squares
    spend_movement(scene, figure, squares[0])
    scene.work.done += work.done


def _carried(figure: Figure, old: Unit | None, troop: Unit) -> Square:
    """The troop's square that best keeps the figure's place in the formation."""
    x, y = figure.square
    if old is None or old.formation == troop.formation:
        return figure.square if (x, y) in troop.formation else nearest_square(troop.squares, (x, y))
    (old_x, old_y), (new_x, new_y) = centre(old.squares), centre(troop.squares)
    return nearest_square(troop.squares, (x + new_x - old_x, y + new_y - old_y))
