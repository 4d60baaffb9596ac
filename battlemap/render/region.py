"""A template with its context. Regions can be compared, so equal ones are rendered once."""

from collections import deque
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from battlemap.render.arrangement import Arrangement
from rules.core.battle import AnyBattle

CACHE_SIZE = 24


class Region(NamedTuple):
    template: str
    context: dict[str, Any]

    def render(self) -> SafeString:
        return render_to_string(self.template, self.context)


class RenderCache:
    """Lasts for one change, in which most screens get the same fragments."""

    def __init__(self) -> None:
        self._cache: deque[tuple[Region, SafeString]] = deque(maxlen=CACHE_SIZE)
        self._arrangements: list[Arrangement] = []

    def arrange(self, battle: AnyBattle, earlier: Arrangement) -> Arrangement:
        for arrangement in self._arrangements:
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
