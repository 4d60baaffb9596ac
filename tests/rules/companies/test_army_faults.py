"""A Company's rows are all checked, not only up to the first mistake."""

from rules.army.reading import read_army
from tests.rules.companies.random_games import random_game


def test_every_bad_squad_is_named_along_with_missing_cells():
    battle = next(random_game(0)).before
    table = [
        ["Name", "Kind", "People", "Stock", "War", "Presence", "Drill"],
        ["Watch", "company", "10", "Elite", "", "2", "1"],
        ["", "", "5", "Elite", "", "", "2"],
        ["", "", "1", "Elite", "", "", ""],
    ]
    assert read_army(battle, table, "blue").problems == [
        "Row 2 has nothing under War.",
        "Row 2: People is 10, but a Squad has 2 to 7.",
        "Row 3: Drill is not as in row 2, the unit's first.",
        "Row 4: People is 1, but a Squad has 2 to 7.",
    ]
