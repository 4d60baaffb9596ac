"""What each character has used up: its deeds in this battle, and its movement in this round."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from rules.core.deed import Deed
from rules.core.figure import Figure
from rules.core.parts import KeyedPart
from rules.grid.squares import Square
from rules.parsing import Name

if TYPE_CHECKING:
    from rules.core.battle import AnyBattle
    from rules.core.knowledge import AnyKnowledge


class FigureRecord(Struct, frozen=True, omit_defaults=True):
    id: Name
    """The figure's."""
    used: dict[Name, int] = {}
    """How often it has done each deed, by the deed's name."""
    acted: bool = False
    """It has done a deed this round."""
    spent: int = 0
    origin: Square | None = None
    """Where it began the round, for as long as a move may be measured afresh from there."""
    halted: bool = False
    exposed_to: tuple[str, ...] = ()
    """Under fog, the sides that see it wherever they are, until it next moves."""
    is_secret: bool = False
    """In a team's known battle, the figure is another team's, and the rest is left blank."""

    def uses_left(self, deed: Deed) -> int | None:
        return None if deed.uses is None else max(deed.uses - self.used.get(deed.name, 0), 0)


Records = Mapping[str, FigureRecord]


class FigureRecordsPart(KeyedPart[FigureRecord]):
    name, noun = "figure_records", "figure record"
    shape = list[FigureRecord]
    set_by = "play"

    def seen(self, value: Records, knowledge: AnyKnowledge) -> Records:
        """Other teams' records would tell of deeds and moves that were made out of sight."""
        known, team = {}, knowledge.team
        for id_, figure in knowledge.whole.figures.items():
            if figure.side in team and id_ in value:
                known[id_] = value[id_]
            elif figure.side not in team and (figure.deeds or figure.speed is not None):
                exposed_to = record_of(knowledge.whole, figure).exposed_to
                if knowledge.sees_figure(figure):
                    ours = tuple(side for side in exposed_to if side in team)
                    known[id_] = FigureRecord(id_, exposed_to=ours, is_secret=True)
        return known

    def state(self, battle: AnyBattle) -> dict[str, Any]:
        characters = [
            {
                "figure": id_,
                "uses_left": {deed.name: record.uses_left(deed) for deed in figure.deeds},
                "acted": record.acted,
                "spent": record.spent,
                "halted": record.halted,
            }
            for id_, figure in sorted(battle.figures.items())
            if figure.deeds or figure.speed is not None
            if not (record := record_of(battle, figure)).is_secret
        ]
        return {"characters": characters}


FIGURE_RECORDS = FigureRecordsPart()


def record_of(battle: AnyBattle, figure: Figure) -> FigureRecord:
    return FIGURE_RECORDS.of(battle).get(figure.id) or FigureRecord(figure.id)
