import pytest
from django.db import connection

from battlemap.models import LogEntry
from battlemap.storage import store
from battlemap.storage.battle_size import size_of
from battlemap.util.json_text import json_text
from battlemap.util.sized_cache import SizedCache
from rules import read_battle
from tests.benchmarks.armies import GREAT, SMALL, step, under_fog
from tests.server.cast import Game

BUDGET = store.CACHE_MEBIBYTES * 2**20


def test_the_cache_has_room_for_200_ordinary_battles_but_not_32_great_ones():
    assert 200 * size_of(read_battle(under_fog(SMALL))) < BUDGET < 32 * size_of(read_battle(GREAT))


def test_battles_are_dropped_by_their_size(db, monkeypatch):
    battle = read_battle(SMALL)
    monkeypatch.setattr(store, "_cache", SizedCache(2.5 * size_of(battle) / 2**20))
    first, second, third = (store.current(store.create(battle)) for _ in range(3))
    assert store.current(third.battle_id) is third
    assert store.current(second.battle_id) is second
    assert store.current(first.battle_id) is not first


@pytest.mark.parametrize("can_return", [True, False])
def test_an_entry_is_read_back_as_it_was_saved(db, monkeypatch, can_return):
    game = Game(SMALL)
    if not can_return:
        if connection.vendor != "sqlite":
            pytest.skip("Only an old SQLite cannot return a new row's id")
        monkeypatch.setattr(type(connection.features), "can_return_columns_from_insert", False)
    game.do(step(1) | {"id": "first"})
    game.do({"type": "undo"})
    saved = store.current(game.id).history.last_undo
    read = LogEntry.objects.get(battle_id=game.id, version=saved.version)
    for kept, found in (saved, read), (saved.step, read.step):
        for field in LogEntry._meta.concrete_fields:
            assert json_text(field.value_to_string(kept)) == json_text(field.value_to_string(found))
