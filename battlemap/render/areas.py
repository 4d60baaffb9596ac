"""What a page is told of a burst, cone or line."""

from typing import Any

from battlemap.access.audience import Audience
from battlemap.render.outline import middle_of, outline
from rules.common.area_commands import troops_covered
from rules.core.battle import AnyBattle
from rules.grid.area_of_effect import AreaOfEffect
from rules.grid.squares import Box


class AreaDrawing:
    """One area at one moment of a battle, worked out once for every audience."""

    def __init__(self, area: AreaOfEffect, battle: AnyBattle) -> None:
        self.battle = battle
        squares = area.squares_on(battle.field)
        size = battle.rules.distance_in_words(battle.options, area.size)
        box = Box.around([area.start, *squares])
        self._for_all = {
            "area": area,
            "words": f"Burst, radius {size}"
            if area.shape == "burst"
            else f"{area.shape.title()}, {size}",
            "path": outline(squares, inset=4, radius=14),
            "corners": [(box.left, box.top), (box.right, box.bottom)],
        }
        covered = sorted(troops_covered(battle, squares), key=lambda c: (c[0].name, c[0].id))
        self._troops = {
            troop.id: {
                "id": troop.id,
                "name": troop.name,
                "count": f"{len(under)} of {len(troop.squares)}",
                "colour": battle.sides_by_id[troop.side].colour,
                "at": middle_of(*under),
            }
            for troop, under in covered
        }

    def as_seen_by(self, audience: Audience) -> dict[str, Any]:
        seen = [row for id_, row in self._troops.items() if audience.knows(self.battle, id_)]
        return {**self._for_all, "troops": seen}
