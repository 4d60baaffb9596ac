"""Markers for characters and objectives."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from rules.common.art import drop_ownerless_art, own_picture
from rules.common.naming import new_figure_id
from rules.core.battle import AnyBattle
from rules.core.deed import Deeds
from rules.core.events import Event
from rules.core.figure_records import FIGURE_RECORDS, FigureRecord, record_of
from rules.core.formula import parse_formula
from rules.core.knowledge import Knowledge, knowledge
from rules.core.parts import KeyedPart, Reference
from rules.core.scene import AnyScene, Command
from rules.core.sides import Actor
from rules.core.unit import Bonus, Figure, Speed
from rules.errors import Forbidden, Illegal, Malformed
from rules.grid.formation import off_map_refusal
from rules.grid.squares import Square
from rules.parsing import Name, OptionalText

MAX_FIGURES = 500
Figures = Mapping[str, Figure]


class FiguresPart(KeyedPart[Figure]):
    name, noun = "figures", "figure"
    shape = Annotated[list[Figure], Meta(max_length=MAX_FIGURES)]
    region = "above_troops"

    def seen(self, value: Figures, knowledge: Knowledge[Any, Any]) -> Figures:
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


class FigureAdded(FigureEvent, frozen=True, tag="figure_added"):
    wording = "{name} added by the GM"


class FigureMoved(FigureEvent, frozen=True, tag="figure_moved"):
    wording = "{name} moved"
    player_may_undo = True
    in_report = False


class FigureLeft(FigureEvent, frozen=True, kw_only=True, tag="figure_left"):
    wording = "{name} left {troop_name}"
    player_may_undo = True
    troop_name: str


class FigureEdited(FigureEvent, frozen=True, kw_only=True, tag="figure_edited"):
    wording = "{name} edited by the GM: {summary}"
    summary: str


class FigureRemoved(FigureEvent, frozen=True, tag="figure_removed"):
    wording = "{name} removed by the GM"


class AddFigure(Command, frozen=True, kw_only=True, tag="add_figure"):
    gm_only = "add figures"
    name: Name
    square: Square
    side: OptionalText | None = None
    bonus: Bonus = 0
    hidden: bool = False
    speed: Speed | None = None
    deeds: Deeds = ()

    def perform(self, scene: AnyScene) -> None:
        figures = scene.battle.figures
        if len(figures) >= MAX_FIGURES:
            raise Illegal("too_many", f"A battle holds at most {MAX_FIGURES} figures.")
        may_be_unseen = self.hidden or scene.battle.has_fog
        figure = Figure(
            id=new_figure_id(self.name, figures, self.square if may_be_unseen else None),
            name=self.name,
            square=self.square,
            side=self.side or None,
            bonus=self.bonus,
            hidden=self.hidden,
            speed=self.speed,
            deeds=self.deeds,
        )
        put(scene, figure)
        scene.tell(FigureAdded.of(figure))


class FigureChanges(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name | UnsetType = UNSET
    side: OptionalText | UnsetType | None = UNSET
    bonus: Bonus | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    speed: Speed | UnsetType | None = UNSET
    deeds: Deeds | UnsetType = UNSET


class EditFigure(Command, frozen=True, kw_only=True, tag="edit_figure"):
    gm_only = "edit figures"
    figure: Name
    changes: FigureChanges

    def perform(self, scene: AnyScene) -> None:
        before = _find(scene, self.figure)
        given = {name: value for name, value in asdict(self.changes).items() if value is not UNSET}
        figure = replace(before, **given)
        put(scene, figure := replace(figure, side=figure.side or None))
        if not figure.deeds and figure.speed is None:
            _drop_record(scene, figure)
        summary = ", ".join(_changes_in_words(scene, before, figure)) or "no change"
        scene.tell(FigureEdited.of(figure, summary=summary))


def _changes_in_words(scene: AnyScene, before: Figure, after: Figure) -> Iterator[str]:
    if after.name != before.name:
        yield "name changed"
    if after.side != before.side:
        yield f"moved by {scene.side(after.side).name if after.side else 'the GM only'}"
    if after.hidden != before.hidden:
        yield "hidden" if after.hidden else "revealed"
    if after.bonus != before.bonus:
        yield f"bonus {after.bonus:+}"
    if after.speed != before.speed:
        yield "no speed" if after.speed is None else f"speed {after.speed}"
    if after.deeds != before.deeds:
        yield "deeds changed"


class RemoveFigure(Command, frozen=True, kw_only=True, tag="remove_figure"):
    gm_only = "remove figures"
    figure: Name

    def perform(self, scene: AnyScene) -> None:
        figure = _find(scene, self.figure)
        scene.tell(FigureRemoved.of(figure))
        scene.set(FIGURES, {k: v for k, v in scene.battle.figures.items() if k != figure.id})
        _drop_record(scene, figure)
        drop_ownerless_art(scene, "figure")


def sides_to_join(battle: AnyBattle, figure: Figure) -> tuple[str, ...]:
    """The sides whose troops the figure can be attached to."""
    return battle.teams[figure.side] if figure.side else tuple(battle.sides_by_id)


def commanded_figure(scene: AnyScene, figure_id: str) -> Figure:
    figure = _find(scene, figure_id)
    if not scene.actor.plays(figure):
        raise Forbidden("not_yours", f"You do not command {figure.name}.")
    return figure


def leave(
    scene: AnyScene, figure: Figure, square: Square, told_as: type[FigureLeft] = FigureLeft
) -> None:
    """Takes an attached figure from its troop, to stand on that square."""
    put(scene, replace(figure, troop=None, square=square))
    scene.tell(told_as.of(figure, troop_name=scene.battle.troops[str(figure.troop)].name))


def _find(scene: AnyScene, figure_id: str) -> Figure:
    """A figure that the actor knows of. An unseen one answers as if it did not exist."""
    figure, actor = scene.battle.figures.get(figure_id), scene.actor
    if not figure or not (actor.is_gm or knowledge(scene.battle, actor.side).sees_figure(figure)):
        raise Malformed("unknown_figure", f"There is no figure “{figure_id}”.")
    return figure


def put(scene: AnyScene, figure: Figure) -> None:
    scene.set(FIGURES, {**scene.battle.figures, figure.id: figure})


def update_record(scene: AnyScene, figure: Figure, **changes: Any) -> None:
    old = record_of(scene.battle, figure)
    if (new := replace(old, **changes)) == FigureRecord(figure.id):
        _drop_record(scene, figure)
    elif new != old:
        scene.set(FIGURE_RECORDS, {**FIGURE_RECORDS.of(scene.battle), figure.id: new})


def refresh_figures(scene: AnyScene) -> None:
    """Gives every figure back its deed and its movement, for a new round."""
    for figure in scene.battle.figures.values() if FIGURE_RECORDS.of(scene.battle) else ():
        update_record(scene, figure, acted=False, spent=0, origin=None, halted=False)


def _drop_record(scene: AnyScene, figure: Figure) -> None:
    if figure.id in (records := FIGURE_RECORDS.of(scene.battle)):
        scene.set(FIGURE_RECORDS, {id_: r for id_, r in records.items() if id_ != figure.id})


def _check_deeds(figure: Figure) -> None:
    names = [deed.name.casefold() for deed in figure.deeds]
    for deed in figure.deeds:
        parse_formula(deed.amount, f"{figure.name}, {deed.name}: the amount")
        if names.count(deed.name.casefold()) > 1:
            raise Malformed("invalid", f"{figure.name}: two deeds are called “{deed.name}”.")
