"""Distances in another game's unit, converted by the length of a square."""

import pytest

from rules import Malformed
from rules.army.cells import Merged
from rules.army.scale import find_distances
from rules.free.army_layout import FreeArmyLayout

COLUMNS = FreeArmyLayout.columns


def listed(heading, *cells):
    return [["Name", "Size", "HP", heading], *(["Orcs", "4", "30", cell] for cell in cells)]


def converted(table, square):
    rows, remarks = find_distances(table, COLUMNS, {}).in_squares(table, square)
    return [row[3] for row in rows], remarks


@pytest.mark.parametrize(
    ("heading", "cell", "square", "squares"),
    [
        ("Speed", "30 ft.", "5", "6"),
        ("Speed", "25'", "10", "2"),
        ("Speed", "5ft", "10", "1"),
        ("Speed", "0 ft", "10", "0"),
        ("Speed (ft)", "30", "5", "6"),
        ("Speed", '8"', "0.5", "16"),
        ("Speed", "7,5 m", "1,5", "5"),
        ("Range", "1,200 ft", "10", "120"),
        ("Speed (ft)", "6 squares", "5", "6 squares"),
        ("Speed (ft)", "6 yards", "5", "6 yards"),
        ("Speed (ft)", "12d6", "5", "12d6"),
        ("Speed (ft)", "#REF!", "5", "#REF!"),
    ],
)
def test_a_distance_is_rounded_down_and_anything_else_left(heading, cell, square, squares):
    assert converted(listed(heading, cell), square) == ([heading[:5], squares], [])


def test_the_rest_of_a_cell_is_named_as_left_out():
    assert converted(listed("Range", "150/600 ft"), "10") == (
        ["Range", "15"],
        ["Row 2, column D (Range): all of “150/600 ft” but 150 feet."],
    )


def test_repeated_headings_and_merged_cells_stay_so():
    cells, _ = converted(listed("Speed (ft)", "30", Merged("30"), "Speed (ft)"), "5")
    assert (cells, type(cells[2])) == (["Speed", "6", "6", "Speed"], Merged)


def test_squares_sizes_and_stats_need_no_scale():
    assert not find_distances(listed("Speed", "6", "4 squares"), COLUMNS, {})
    assert not find_distances([["Name", "Size", "HP"], ["Orcs", "20 ft", "30"]], COLUMNS, {})
    assert not find_distances(listed("Speed", "30 ft"), COLUMNS, {3: "other"})


@pytest.mark.parametrize("square", ["", "0", "-5", "five", "1e999", "9" * 12])
def test_a_square_must_have_a_length(square):
    with pytest.raises(Malformed, match="above 0"):
        converted(listed("Speed", "30 ft"), square)
