"""Figures, which mark characters and objectives, and the changes that commands make to them."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from msgspec import Meta
from msgspec.structs import replace

from rules.common.art import own_picture
from rules.core.battle import AnyBattle
from rules.core.events import Event
from rules.core.figure import Figure
from rules.core.figure_records import FIGURE_RECORDS, FigureRecord, record_of
from rules.core.formula import parse_formula
from rules.core.knowledge import AnyKnowledge, knowledge
from rules.core.parts import KeyedPart, Reference
from rules.core.scene import AnyScene
from rules.core.sides import Actor
from rules.errors import Forbidden, Malformed
from rules.grid.formation import off_map_refusal
from rules.grid.squares import Square

MAX_FIGURES = 500
Figures = Mapping[str, Figure]


class FiguresPart(KeyedPart[Figure]):
    name, noun = "figures", "figure"
    shape = Annotated[list[Figure], Meta(max_length=MAX_FIGURES)]
    region = "above_troops"

    def seen(self, value: Figures, knowledge: AnyKnowledge) -> Figures:
        return {id_: figure for id_, figure in value.items() if knowledge.sees_figure(figure)}

    def check(self, value: Figures, battle: AnyBattle) -> None:
        for figure in value.values():
            if figure.square not in battle.field:
                raise off_map_refusal(figure.name)
            _check_deeds(figure)

    def references(self, value: Figures) -> Iterator[Reference]:
        for figure in value.values():
            if figure.side:
                yield Reference(figure.name, "side", figure.side)
            if figure.troop:
                yield Reference(figure.name, "troop", figure.troop)

    def state(self, battle: AnyBattle) -> dict[str, Any]:
        # Sorted, because a figure whose removal is undone comes back last.
        return {self.name: self.to_json(dict(sorted(self.of(battle).items())))}

    def context(self, battle: AnyBattle, actor: Actor | None) -> dict[str, Any]:
        sides = battle.sides_by_id
        rows = [
            (
                figure,
                sides.get(figure.side or ""),
                actor and actor.plays(figure),
                actor and figure.id in actor.figures and actor.plays(figure),
                battle.troops[figure.troop].name if figure.troop else "",
                " ".join(str(sides[side].colour) for side in sides_to_join(battle, figure)),
            )
            for figure in self.of(battle).values()
        ]
        portraits = {id_: own_picture(battle, "figure", id_) for id_ in self.of(battle)}
        return {self.name: rows, "portraits": portraits}


FIGURES = FiguresPart()


class FigureEvent(Event, frozen=True, kw_only=True):
    figure: str
    name: str
    troop: str | None = None
    """The troop that the figure is with."""

    @classmethod
    def of(cls, figure: Figure, **fields: Any) -> Self:
        return cls(figure=figure.id, name=figure.name, troop=figure.troop, **fields)

    @property
    def troops(self) -> tuple[str, ...]:
        return (self.troop,) if self.troop else ()

    @property
    def figures(self) -> tuple[str, ...]:
        return (self.figure,)


class FigureMoved(FigureEvent, frozen=True, tag="figure_moved"):
    wording = "{name} moved"
    player_may_undo = True
    in_report = False


class FigureLeft(FigureEvent, frozen=True, kw_only=True, tag="figure_left"):
    wording = "{name} left {troop_name}"
    player_may_undo = True
    troop_name: str


def sides_to_join(battle: AnyBattle, figure: Figure) -> tuple[str, ...]:
    """The sides whose troops the figure can be attached to."""
    return battle.teams[figure.side] if figure.side else tuple(battle.sides_by_id)


def commanded_figure(scene: AnyScene, figure_id: str) -> Figure:
    figure = known_figure(scene, figure_id)
    if not scene.actor.plays(figure):
        raise Forbidden("not_yours", f"You do not command {figure.name}.")
    return figure


def leave_troop(
    scene: AnyScene, figure: Figure, square: Square, told_as: type[FigureLeft] = FigureLeft
) -> None:
    """Takes an attached figure from its troop, to stand on that square."""
    put_figure(scene, replace(figure, troop=None, square=square))
    scene.tell(told_as.of(figure, troop_name=scene.battle.troops[str(figure.troop)].name))


def known_figure(scene: AnyScene, figure_id: str) -> Figure:
    """A figure that the actor knows of. An unseen one answers as if it did not exist."""
    figure, actor = scene.battle.figures.get(figure_id), scene.actor
    if not figure or not (actor.is_gm or knowledge(scene.battle, actor.side).sees_figure(figure)):
        raise Malformed("unknown_figure", f"There is no figure “{figure_id}”.")
    return figure


def put_figure(scene: AnyScene, figure: Figure) -> None:
    scene.set(FIGURES, {**scene.battle.figures, figure.id: figure})


def update_record(scene: AnyScene, figure: Figure, **changes: Any) -> None:
    old = record_of(scene.battle, figure)
    if (new := replace(old, **changes)) == FigureRecord(figure.id):
        drop_record(scene, figure)
    elif new != old:
        scene.set(FIGURE_RECORDS, {**FIGURE_RECORDS.of(scene.battle), figure.id: new})


def refresh_figures(scene: AnyScene) -> None:
    """Gives every figure back its deed and its movement, for a new round."""
    for figure in scene.battle.figures.values() if FIGURE_RECORDS.of(scene.battle) else ():
        update_record(scene, figure, acted=False, spent=0, origin=None, halted=False)


def drop_record(scene: AnyScene, figure: Figure) -> None:
    if figure.id in (records := FIGURE_RECORDS.of(scene.battle)):
        scene.set(FIGURE_RECORDS, {id_: r for id_, r in records.items() if id_ != figure.id})


def _check_deeds(figure: Figure) -> None:
    names = [deed.name.casefold() for deed in figure.deeds]
    for deed in figure.deeds:
        parse_formula(deed.amount, f"{figure.name}, {deed.name}: the amount")
        if names.count(deed.name.casefold()) > 1:
            raise Malformed("invalid", f"{figure.name}: two deeds are called “{deed.name}”.")
