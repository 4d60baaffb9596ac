"""The commander under the Troops options."""

from itertools import product

import pytest

from rules.forecasting import forecast
from tests.rules.table import Table

FIELD = """
    P P . . . . . . . . . . . . R R
    P P . . . . . . . . . . . . R R
    . . . . . . . . . . . . . . . .
    G G . . . . . . . . . . . . W W
"""


@pytest.mark.parametrize(
    ("pins", "opener"), list(product(("contact", "off"), ("alternate", "first", "roll")))
)
@pytest.mark.thinned(one_in=3)
def test_it_fights_a_battle_to_its_end(pins, opener):
    options = {"pins": pins, "opener": opener, "break_at": 50, "bonus": "once"}
    assert forecast(Table(FIELD, options=options).battle, runs=2)["undecided"] == 0


def test_a_shot_is_worth_more_when_it_may_break_its_target():
    def worth(break_at):
        battle = Table("S S . . A A", options={"break_at": break_at}).battle
        return battle.rules.doctrine.shot_worth(battle, *battle.troops.values())

    assert worth(50) > 1.5 * worth(0)
