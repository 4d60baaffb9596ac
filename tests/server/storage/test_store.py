from battlemap.storage import store
from battlemap.storage.battle_size import size_of
from battlemap.util.sized_cache import SizedCache
from rules import read_battle
from tests.benchmarks.armies import GREAT, SMALL, under_fog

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
