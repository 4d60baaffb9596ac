"""A template with its context. Regions can be compared, so equal ones are rendered once."""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from battlemap.access.audience import Audience, View
from battlemap.render.arrangement import Arrangement
from battlemap.storage.store import Snapshot
from rules.core.battle import AnyBattle

CACHE_SIZE = 24

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Region(NamedTuple):
    template: str
    context: dict[str, Any]

    def render(self) -> SafeString:
        return render_to_string(self.template, self.context)


class Swap(NamedTuple):
    """The elements to remove from a group, by id or else all, and the markup to add to it."""

    group: str
    gone: list[str] | None
    added: SafeString


class RenderCache:
    """Lasts for one change, in which most screens get the same fragments."""

    def __init__(self) -> None:
        self._cache: deque[tuple[Region, SafeString]] = deque(maxlen=CACHE_SIZE)
        self._arrangements: list[Arrangement] = []
        self._views: dict[Audience, View] = {}
        self._results: dict[object, tuple[Any, object]] = {}

    def once(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """One result for every call with the very same objects. It must not be altered."""
        if (key := (work, *map(id, arguments))) not in self._results:
            # The arguments are kept, so that no other object can take their ids.
            self._results[key] = work(*arguments), arguments
        result: T = self._results[key][0]
        return result

    def view(self, audience: Audience, after: Snapshot) -> View:
        if audience not in self._views:
            self._views[audience] = audience.view(after)
        return self._views[audience]

    def arrange(self, battle: AnyBattle, earlier: Arrangement) -> Arrangement:
        for arrangement in (*self._arrangements, earlier):
            if arrangement.suits(battle):
                return arrangement
        self._arrangements.append(Arrangement(battle, earlier))
        return self._arrangements[-1]

    def render(self, region: Region) -> SafeString:
        for cached, html in self._cache:
            if cached == region:
                return html
        self._cache.append((region, html := region.render()))
        return html
