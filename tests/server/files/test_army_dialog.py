"""What the GM chooses in the Armies dialog."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.server.files.fixtures import separated, xlsx
from tests.server.files.test_rosters import TROOPS, fresh

pytestmark = pytest.mark.django_db


def with_column(heading, cell):
    return [[*TROOPS[0], heading], [*TROOPS[1], cell]]


@pytest.mark.parametrize(("sheet", "leader"), [("Army", "Odo"), ("Horde", None)])
def test_what_is_said_of_a_column_holds_for_its_own_sheet_alone(sheet, leader):
    game, book = fresh(), xlsx(with_column("Boss", "Odo"), Horde=with_column("Note", "Bribed"))

    def submit(**form):
        return game.submit("armies/", file=SimpleUploadedFile("list.xlsx", book), **form)

    shown = re.search(r'name="headings_id" value="(\w+)"', submit(sheet="Army").text)[1]
    submit(sheet=sheet, headings_id=shown, add="", **{"column-6": "leader"})
    assert (game.troop("river-pikes")["leader"] or None) == leader


def test_a_whole_list_can_arrive_hidden():
    game = fresh()
    game.submit("armies/", cells=separated(TROOPS).decode(), hidden="on", add="")
    assert [troop["hidden"] for troop in game.state()["troops"]] == [True, True]


def test_distances_in_feet_are_added_once_a_square_has_a_length():
    game, cells = fresh("free"), "Name,Size,HP,Speed,Range\nBows,4,30,30 ft,150/600 ft"
    asked = game.submit("armies/", cells=cells, add="", **{"square-in-inches": "1"}).text
    assert 'name="square-in-feet"' in asked
    assert "is not in squares" not in asked
    refused = game.submit("armies/", cells=cells, add="", **{"square-in-feet": "0"}).text
    assert "above 0" in refused
    assert 'name="column-3"' in refused
    assert game.state()["troops"] == []
    shown = game.submit("armies/", cells=cells, **{"square-in-feet": "10"}).text
    assert all(words in shown for words in ("speed 3", "range 15", "but 150 feet"))
    game.submit("armies/", cells=cells, add="", **{"square-in-feet": "10"})
    assert (game.troop("bows")["speed"], game.troop("bows")["range"]) == (3, 15)


def test_undo_names_the_troops_of_a_list_that_also_renamed_a_side():
    game = fresh("free")
    game.submit("armies/", cells="Name,Side,Size,HP\nBows,Gondor,4,30", add="")
    assert "Undo: Gondor given 1 troop by the GM" in game.get().text
