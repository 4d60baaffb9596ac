"""Army lists that were written for other games."""

import pytest

from rules import read_battle
from rules.army.reading import read_army
from tests.rules.free.table import free_file

EMPTY = read_battle(free_file("\n".join([". " * 20] * 12)))


def reading(meanings=None, **cells):
    row = {"Unit": "Ogres", "Unit Size": "4", "HP": "59"} | cells
    return read_army(EMPTY, [list(row), list(row.values())], "blue", meanings)


def test_health_may_have_its_dice_after_it_but_no_other_number():
    (ogres,) = reading(HP="59 (7d10 + 21)").recruits
    assert (ogres["size"], ogres["health"]) == (4, 59)
    assert "“30 (59)” is not a whole number" in reading(HP="30 (59)").problems[0]


@pytest.mark.parametrize(
    ("heading", "cell"), [("Speed", "30 ft"), ("Range", "150/600"), ("Speed (ft)", "30")]
)
def test_another_games_distance_is_refused_with_a_remedy_that_works(heading, cell):
    _, advice = reading(**{heading: cell}).problems
    assert advice.endswith(f"To keep column D ({heading}) as it is, choose “A stat” for it.")
    (ogres,) = reading({3: "other"}, **{heading: cell}).recruits
    assert ogres["stats"] == [{"name": heading, "value": cell}]


def test_another_games_size_is_refused_with_a_remedy_that_works():
    cells = {"Unit Size": "Regiment (20)"}
    assert reading(**cells).problems[-1].endswith("and add a column headed “Squares”.")
    (ogres,) = reading(**cells, Squares="6").recruits
    assert (ogres["size"], ogres["stats"][0]["value"]) == (6, "Regiment (20)")
