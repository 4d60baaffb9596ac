"""The bursts, cones and lines that lie on a battle's map. They are never stored.

Each author's page renews its area every few seconds. That is how another process learns of it,
and how it comes back after a restart.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from time import monotonic
from weakref import WeakKeyDictionary

from battlemap.access.audience import Audience
from battlemap.live.signals import ClearArea, LayArea, shares_view
from battlemap.live.viewer import Viewer
from battlemap.render.areas import AreaDrawing
from battlemap.util.json_text import json_text
from rules.core.battle import AnyBattle
from rules.grid.area_of_effect import AreaOfEffect

LINGER_SECONDS = 120
"""How long an area outlasts its author's page. A tab in the background renews once a minute."""
MAX_AUTHORS = 10
"""For each side, and for the GM. One more displaces whoever was heard from longest ago."""
NO_AREAS = json_text({"type": "areas", "areas": []})

Author = tuple[str | None, str]
"""A side, or None for the GM, and the id that a page gave itself."""


@dataclass
class Laid:
    area: AreaOfEffect | None
    """None once cleared. The record stays, so that a late renewal does not bring it back."""
    sender: dict[str, str]
    heard_at: float
    drawing: AreaDrawing | None = None


class LaidAreas:
    def __init__(self) -> None:
        self._laid: dict[Author, Laid] = {}
        self._battle: AnyBattle | None = None
        self._messages: dict[Audience, str] = {}
        self._sent: WeakKeyDictionary[Viewer, str] = WeakKeyDictionary()
        """Only for the pages that show some area."""

    def greet(self, page: Viewer, *, has_areas: bool) -> None:
        """A page that kept areas from its last socket is told even if there are none."""
        if has_areas:
            self._sent[page] = ""
        else:
            self._sent.pop(page, None)

    def take(self, signal: LayArea | ClearArea, sender: dict[str, str], side: str | None) -> None:
        if isinstance(signal, ClearArea):
            if laid := self._laid.get((side or signal.side, signal.author)):
                laid.area = None
                self._messages.clear()
        elif signal.is_renewal and (laid := self._laid.get((side, signal.author))):
            laid.heard_at = monotonic()
        else:
            self._laid[side, signal.author] = Laid(signal.area, sender, monotonic())
            allies = [author for author in self._laid if author[0] == side]
            if len(allies) > MAX_AUTHORS:
                del self._laid[min(allies, key=lambda author: self._laid[author].heard_at)]
            self._messages.clear()

    def show(self, pages: Iterable[Viewer], battle: AnyBattle) -> None:
        """Sends all the areas to each page for which they have changed."""
        since = monotonic() - LINGER_SECONDS
        kept = {a: laid for a, laid in self._laid.items() if not laid.area or laid.heard_at > since}
        if battle is not self._battle or len(kept) < len(self._laid):
            self._laid, self._battle, self._messages = kept, battle, {}
        # Every push waits for this, and there may be a thousand pages.
        for page in pages if self._laid or self._sent else ():
            if (audience := page.screen.audience) not in self._messages:
                self._messages[audience] = self._message_for(audience, battle)
            message = self._messages[audience]
            if message != self._sent.get(page, NO_AREAS) and page.offer(message):
                self._sent[page] = message
                if message == NO_AREAS:
                    del self._sent[page]

    def _message_for(self, audience: Audience, battle: AnyBattle) -> str:
        areas = []
        for (side, author), laid in self._laid.items():
            # A player's area often starts at one of their troops.
            if laid.area and (side is None or shares_view(audience, battle, side)):
                if not laid.drawing or laid.drawing.field is not battle.field:
                    laid.drawing = AreaDrawing(laid.area, battle.field)
                whose = {"side": side, "author": author, "sender": laid.sender}
                areas.append(laid.drawing.as_seen_by(audience, battle) | whose)
        return json_text({"type": "areas", "areas": areas})
