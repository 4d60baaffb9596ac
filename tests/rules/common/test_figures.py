"""Markers for characters and objectives."""

from rules import Forbidden, Malformed, write_battle
from tests.rules.table import Table, refused, texts

FIELD = "P P . . . . R R"
FIGURES = [
    {"id": "ayla", "name": "Ayla", "square": [2, 0], "side": "red", "troop": None},
    {"id": "banner", "name": "Banner", "square": [3, 0], "side": None, "troop": None},
]


def test_the_gm_adds_and_removes_figures():
    table = Table(FIELD)
    table.do("add_figure", name="Ayla", square=[2, 0], side="red")
    assert texts(table.do("add_figure", name="Banner", square=[3, 0])) == ["Banner added by the GM"]
    plain = {"bonus": 0, "hidden": False, "speed": None, "deeds": []}
    assert write_battle(table.battle)["figures"] == [figure | plain for figure in FIGURES]
    assert texts(table.do("remove_figure", figure="ayla")) == ["Ayla removed by the GM"]
    assert list(table.battle.figures) == ["banner"]


def test_two_figures_may_share_a_name():
    table = Table(FIELD, figures=FIGURES)
    table.do("add_figure", name="Ayla", square=[2, 0])
    assert set(table.battle.figures) == {"ayla", "ayla-2", "banner"}


def test_a_side_moves_its_figure_out_of_turn_and_onto_any_square():
    table = Table(FIELD, figures=FIGURES)
    for square in (0, 0), (4, 4):
        table.do("move_figure", "red", figure="ayla", square=list(square))
        assert table.battle.figures["ayla"].square == square


def test_a_player_moves_no_other_figure():
    table = Table(FIELD, figures=FIGURES)
    for figure in ("ayla", "banner"):
        with refused("not_yours", kind=Forbidden):
            table.do("move_figure", "blue", figure=figure, square=[0, 0])


def test_troops_march_over_figures():
    assert Table(FIELD, figures=FIGURES).shift("pikes", right=3)[0].cost == 3


def test_a_figure_exists_stays_on_the_map_and_belongs_to_a_real_side():
    table = Table(FIELD, figures=FIGURES)
    with refused("unknown_figure", "There is no figure “bram”.", Malformed):
        table.do("move_figure", figure="bram", square=[0, 0])
    with refused("off_map"):
        table.do("move_figure", figure="ayla", square=[8, 0])
    with refused("unknown_side", kind=Malformed):
        table.do("add_figure", name="Bram", square=[0, 0], side="grey")


def test_a_battle_holds_five_hundred_figures():
    figures = [{"id": str(n), "name": "Sheep", "square": [0, 0]} for n in range(500)]
    with refused("too_many", "at most 500 figures"):
        Table(FIELD, figures=figures).do("add_figure", name="Sheep", square=[0, 0])
