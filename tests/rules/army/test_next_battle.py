"""The ground of the battle that follows another."""

import pytest

from rules import read_battle
from rules.army.next_battle import next_battle
from rules.common.map_edits import Generate
from rules.grid.generation.ground import generated
from rules.grid.generation.kinds import KINDS
from rules.grid.walking import walkable_from


def following(kind, count, width=32, height=22):
    sheet = {"talent": 4, "discipline": 12, "morale": 4, "attack": "melee"}
    troops = [
        sheet
        | {"id": f"t{n}", "name": f"Troop {n}", "side": "blue" if n % 2 else "red"}
        | {"squares": [[x, n] for x in range(width // 4)]}
        for n in range(count)
    ]
    file = {"format": 1, "name": "Field", "rules": "troops", "width": width, "height": height}
    file["sides"] = [{"id": "blue", "name": "Harrow"}, {"id": "red", "name": "Horde"}]
    file["figures"] = [{"id": "spy", "name": "Spy", "square": [width // 2, 0]}]
    battle = read_battle(file | {"troops": troops})
    return next_battle(battle, "Next", restored=True, sizes={}, ground=Generate(kind=kind, seed=3))


@pytest.mark.parametrize("kind", KINDS)
def test_generated_ground_does_not_show_where_anybody_stands(kind):
    battle = following(kind, 10)
    assert battle.field == generated(battle.field, kind, 3)
    reached = walkable_from(battle.field, [battle.figures["spy"].square])
    assert len(battle.occupants) == 80
    assert reached.issuperset(battle.occupants)


def test_the_ground_gives_way_to_armies_that_would_not_fit_on_it(monkeypatch):
    monkeypatch.setitem(KINDS, "pass", flood_all_but_the_road)
    assert len(following("pass", 10).occupants) == 80


def flood_all_but_the_road(draft):
    KINDS["plain"](draft)
    for x in range(draft.width):
        for y in range(draft.height):
            if y != draft.road_rows[x]:
                draft.terrain[x, y] = "water"
