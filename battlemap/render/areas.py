"""What a page is told of a burst, cone or line."""

from typing import Any

from battlemap.access.audience import Audience
from battlemap.render.outline import outline
from rules.common.area_commands import troops_covered
from rules.core.battle import AnyBattle
from rules.grid.area_of_effect import AreaOfEffect
from rules.grid.field import Field
from rules.grid.squares import Box
from rules.wording import counted


class AreaDrawing:
    """One area on one field. Its shape is worked out once, however often the troops move."""

    def __init__(self, area: AreaOfEffect, field: Field) -> None:
        self.field, self._area = field, area
        self._squares = area.squares_on(field)
        box = Box.around([area.start, *self._squares])
        self._shape = {
            "area": area,
            "path": outline(self._squares, inset=4, radius=14),
            "corners": [(box.left, box.top), (box.right, box.bottom)],
        }

    def as_seen_by(self, audience: Audience, battle: AnyBattle) -> dict[str, Any]:
        area, covered = self._area, troops_covered(battle, self._squares)
        size = battle.rules.distance_in_words(battle.options, area.size)
        words = f"{area.shape.title()}, {'radius ' * (area.shape == 'burst')}{size}"
        troops = [
            {
                "id": troop.id,
                "name": troop.name,
                "count": f"{len(under)} of {counted(len(troop.squares), 'square')}",
                "colour": battle.sides_by_id[troop.side].colour,
            }
            for troop, under in sorted(covered, key=lambda each: (each[0].name, each[0].id))
            if audience.knows(battle, troop.id)
        ]
        return {**self._shape, "words": words, "troops": troops}
