from battlemap.util.sized_cache import SizedCache, cached_in

A_THIRD = 2**20 // 3 - 1000


def kept(cache, keys):
    return "".join(key for key in keys if cache.get(key))


def test_the_least_recently_used_make_room_for_a_large_entry():
    cache = SizedCache(mebibytes=1)
    for key in "abc":
        cache.put(key, key, A_THIRD)
    cache.get("a")
    cache.put("d", "d", 2 * A_THIRD)
    assert kept(cache, "abcd") == "ad"


def test_an_entry_past_the_whole_budget_is_kept_alone():
    cache = SizedCache(mebibytes=1)
    cache.put("a", "a", 1)
    cache.put("b", "b", 2**30)
    assert kept(cache, "ab") == "b"


def test_a_function_is_called_again_only_for_what_was_dropped():
    calls = []

    @cached_in(SizedCache(mebibytes=1), lambda result, thirds: thirds * A_THIRD)
    def work(thirds):
        calls.append(thirds)
        return ()

    for thirds in (1, 2, 1, 2, 3, 1):
        work(thirds)
    assert calls == [1, 2, 3, 1]
