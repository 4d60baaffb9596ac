"""Caches that are bounded by memory, for entries whose sizes differ a hundredfold."""

from collections.abc import Callable, Hashable
from functools import wraps
from operator import itemgetter
from threading import Lock
from typing import Any, Generic, ParamSpec, TypeVar

from cachetools import LRUCache

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
P = ParamSpec("P")

OVERHEAD = 400
"""The bytes that the cache itself needs for each entry."""


class SizedCache(Generic[K, V]):
    """Drops the least recently used. Threads may share it."""

    def __init__(self, mebibytes: float) -> None:
        self._budget = int(mebibytes * 2**20)
        self._entries: LRUCache[K, tuple[V, int]] = LRUCache(self._budget, itemgetter(1))
        self._lock = Lock()

    def get(self, key: K) -> V | None:
        with self._lock:
            try:
                return self._entries[key][0]
            except KeyError:
                return None

    def put(self, key: K, value: V, size: int) -> None:
        """`size` is in bytes. An entry larger than the budget evicts the rest, and is kept."""
        with self._lock:
            self._entries[key] = value, min(size + OVERHEAD, self._budget)

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()


def cached_in(
    cache: SizedCache[Hashable, Any], size_of: Callable[..., int]
) -> Callable[[Callable[P, V]], Callable[P, V]]:
    """`size_of(result, *arguments)` estimates the bytes of both, since both are kept."""

    def decorate(work: Callable[P, V]) -> Callable[P, V]:
        @wraps(work)
        def cached(*args: P.args, **kwargs: P.kwargs) -> V:
            result: V | None = cache.get(key := (*args, *kwargs.items()))
            if result is None:
                cache.put(key, result := work(*args, **kwargs), size_of(result, *args, **kwargs))
            return result

        return cached

    return decorate
