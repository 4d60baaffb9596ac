"""A battle under Any game, with the usual cast."""

from tests.rules.boards import CAST, battle_file
from tests.rules.table import Table

FREE_CAST = {
    mark: {"name": sheet["name"], "side": sheet["side"], "health": 20}
    | ({"range": 5} if sheet["attack"] == "ranged" else {})
    for mark, sheet in CAST.items()
}


def free_file(picture, **changes):
    return battle_file(picture, FREE_CAST, rules="free", **changes)


class FreeTable(Table):
    cast = FREE_CAST

    def __init__(self, picture, **changes):
        super().__init__(picture, rules="free", **changes)
