"""What the socket sends: fragments for htmx to swap in, with their events as data beside them."""

from typing import Any

from battlemap.access.audience import View
from battlemap.models import LogEntry
from battlemap.render import log
from battlemap.render.arrangement import Arrangement
from battlemap.render.card_dependencies import outdated_cards
from battlemap.render.fog_words import sighting_news
from battlemap.render.region import RenderCache
from battlemap.render.screen import Screen, compared_regions, whole_log, whole_screen
from battlemap.render.swaps import fill, piece_swaps, progress_swaps, region_swaps
from battlemap.render.troop_changes import troop_changes
from battlemap.storage.free_rolls import is_free_roll
from battlemap.storage.log_events import LoggedEvent, Rewound, from_log
from battlemap.storage.store import Snapshot
from battlemap.util.json_text import json_text
from rules.core.battle import AnyBattle

REDRAWS_EVERYTHING = {"sides", "options"}


class Stream:
    """The messages for one kind of screen. It keeps the last view, to send only changes."""

    def __init__(self, screen: Screen, snapshot: Snapshot) -> None:
        self._screen = screen
        self._view = screen.audience.view(snapshot)
        self._regions = compared_regions(screen, self._view)
        self._arrangement = Arrangement(self._view.battle)
        self._latest_roll: log.LatestRoll | None = None
        self._whole_views: dict[bool, str] = {}

    def whole_view(self, is_drawn: bool) -> str:
        """`is_drawn`: the page already shows this version, so it gets no markup."""
        if is_drawn not in self._whole_views:
            view = self._view
            html = "" if is_drawn else _everything(self._screen, view)
            self._whole_views[is_drawn] = _encode(
                "view", view, troops=list(view.battle.troops), html=html, of=view.battle_id.hex
            )
        return self._whole_views[is_drawn]

    def change(self, entry: LogEntry, after: Snapshot, render_cache: RenderCache) -> str:
        """The changes that the screen can see. The log is separate, so that dice can land first."""
        old, old_regions, once = self._view, self._regions, render_cache.once
        new = render_cache.view(self._screen.audience, after)
        self._view, self._regions = new, compared_regions(self._screen, new, render_cache)
        self._whole_views = {}
        arranged = self._arrangement
        self._arrangement = render_cache.arrange(new.battle, arranged)
        changed = once(_changed_troops, old.battle, new.battle, entry)
        events = once(View.events, new, entry)
        named = [i for i in changed if i in new.battle.troops or i not in after.battle.troops]
        told: dict[str, Any] = {
            "events": [e.as_json() for e in events],
            "troops": named,
            **once(outdated_cards, old.battle, new.battle),
            "spoken": log.spoken(events),
        }
        if entry.joins:
            told["by_commander"] = True
        told |= sighting_news(new, events, told["spoken"])
        lifts_fog = old.battle.turn.fog_lifted != new.battle.turn.fog_lifted
        if lifts_fog or any(change["part"] in REDRAWS_EVERYTHING for change in entry.changes):
            self._latest_roll = None
            return _encode("change", new, **told, html=_everything(self._screen, new))
        redrawn, rearranged = once(troop_changes, old, new, arranged, self._arrangement, changed)
        told |= rearranged
        swaps = [
            swap
            for troop_id, pieces in redrawn.items()
            for swap in piece_swaps(troop_id, *pieces, render_cache)
        ]
        for name, region in self._regions.items():
            if name == "progress":
                swaps += progress_swaps(old_regions[name], region, render_cache)
            elif region != old_regions[name]:
                fields = old.battle.field, new.battle.field
                swaps += region_swaps(name, old_regions[name], region, *fields, render_cache)
        restarts = old.start != new.start and not new.audience.is_gm
        is_undoing = bool(entry.step and events)
        is_rewind = once(from_log, (entry.step or entry).events)[0].kind is Rewound
        if restarts or is_rewind or (is_undoing and self._screen.is_table):
            self._latest_roll, log_html = None, fill("log", whole_log(self._screen, new))
        else:
            is_in_log = new.audience.is_gm or new.start is not None or is_free_roll(entry)
            is_new_line = events and not entry.step and is_in_log
            log_html = self._new_line(entry, events, render_cache) if is_new_line else ""
        return _encode("change", new, **told, log=log_html, html="".join(swaps))

    def _new_line(
        self, step: LogEntry, events: list[LoggedEvent], render_cache: RenderCache
    ) -> str:
        view, line = self._view, log.Line(step.version, events, is_undone=False)
        html = render_cache.render(log.region_of(view, [line]))
        if not self._screen.is_table:
            return fill("log", html, "afterbegin")
        self._latest_roll = (self._latest_roll or log.LatestRoll.of(view)).after(line, html)
        return fill("log", self._latest_roll.html)


def _changed_troops(old: AnyBattle, new: AnyBattle, entry: LogEntry) -> list[str]:
    """Under fog, a troop also comes and goes when those who look for it move."""
    was, now = old.troops, new.troops
    logged = (change["id"] for change in entry.changes if change["part"] == "troops")
    changed = (i for i in {*logged, *(was.keys() ^ now.keys())} if was.get(i) != now.get(i))
    # The log's order would show which troops also changed in secret.
    return sorted(changed, key=lambda id_: ((now.get(id_) or was[id_]).serial, id_))


def _everything(screen: Screen, view: View) -> str:
    return "".join(fill(name, contents) for name, contents in whole_screen(screen, view).items())


def _encode(kind: str, view: View, **contents: Any) -> str:
    return json_text({"type": kind, "version": view.version, **contents})
