"""The GM adds, edits and removes figures."""

from collections.abc import Iterator

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from rules.common.art import drop_ownerless_art
from rules.common.figures import (
    FIGURES,
    MAX_FIGURES,
    FigureEvent,
    drop_record,
    known_figure,
    put_figure,
)
from rules.common.naming import new_figure_id
from rules.core.deed import Deeds
from rules.core.figure import Bonus, Figure, Speed
from rules.core.scene import AnyScene, Command
from rules.errors import Illegal
from rules.grid.squares import Square
from rules.parsing import Name, OptionalText


class FigureAdded(FigureEvent, frozen=True, tag="figure_added"):
    wording = "{name} added by the GM"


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
        figure_id = new_figure_id(self.name, figures, self.square if may_be_unseen else None)
        given = {name: getattr(self, name) for name in ("bonus", "hidden", "speed", "deeds")}
        figure = Figure(figure_id, self.name, self.square, self.side or None, **given)
        put_figure(scene, figure)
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
        before = known_figure(scene, self.figure)
        given = {name: value for name, value in asdict(self.changes).items() if value is not UNSET}
        figure = replace(before, **given)
        put_figure(scene, figure := replace(figure, side=figure.side or None))
        if not figure.deeds and figure.speed is None:
            drop_record(scene, figure)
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
        figure = known_figure(scene, self.figure)
        scene.tell(FigureRemoved.of(figure))
        scene.set(FIGURES, {k: v for k, v in scene.battle.figures.items() if k != figure.id})
        drop_record(scene, figure)
        drop_ownerless_art(scene, "figure")
