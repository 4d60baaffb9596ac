"""What the socket sends: fragments for htmx to swap in, with their events as data beside them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from django.utils.safestring import SafeString

from battlemap.access.audience import View
from battlemap.models import LogEntry
from battlemap.render import log
from battlemap.render.arrangement import Arrangement
from battlemap.render.card_dependencies import outdated_cards
from battlemap.render.fog_words import sighting_news
from battlemap.render.ground import door_swap, ground_swaps, has_same_frame
from battlemap.render.region import Region, RenderCache, Swap
from battlemap.render.scenario import changed_rows
from battlemap.render.screen import MAP_REGIONS, Screen, compared_regions, whole_log, whole_screen
from battlemap.render.sightings import sightings_swap
from battlemap.render.troop_changes import troop_changes
from battlemap.render.troops import Piece, dom_id
from battlemap.storage.free_rolls import is_free_roll
from battlemap.storage.log_events import LoggedEvent, Rewound, from_log
from battlemap.storage.store import Snapshot
from battlemap.util.json_text import json_text
from rules.core.battle import AnyBattle
from rules.grid.field import Field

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
            for swap in _piece_swaps(troop_id, *pieces, render_cache)
        ]
        for name, region in self._regions.items():
            if name == "progress":
                swaps += _progress_swaps(old_regions[name], region, render_cache)
            elif region != old_regions[name]:
                fields = old.battle.field, new.battle.field
                swaps += _region_swaps(name, old_regions[name], region, *fields, render_cache)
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


def fill(region: str, contents: SafeString, how: str = "innerHTML") -> str:
    # Outside an <svg> parent, shapes would be parsed as HTML and be invisible.
    tag = "svg" if region in MAP_REGIONS else "div"
    return f'<{tag} hx-swap-oob="{how}:#{region}">{contents}</{tag}>'


def _changed_troops(old: AnyBattle, new: AnyBattle, entry: LogEntry) -> list[str]:
    """Under fog, a troop also comes and goes when those who look for it move."""
    was, now = old.troops, new.troops
    logged = (change["id"] for change in entry.changes if change["part"] == "troops")
    changed = (i for i in {*logged, *(was.keys() ^ now.keys())} if was.get(i) != now.get(i))
    # The log's order would show which troops also changed in secret.
    return sorted(changed, key=lambda id_: ((now.get(id_) or was[id_]).serial, id_))


def _everything(screen: Screen, view: View) -> str:
    return "".join(fill(name, contents) for name, contents in whole_screen(screen, view).items())


def _region_swaps(
    name: str, was: Region, region: Region, old: Field, new: Field, render_cache: RenderCache
) -> Iterable[str]:
    """The ground, its doors and the sightings may be large, so only changed pieces are sent."""
    if name == "ground" and has_same_frame(old, new):
        return map(_swap_markup, ground_swaps(old, new))
    if name == "sightings":
        return [_swap_markup(sightings_swap(was, region))]
    if name == "fallen":
        return [_fallen_swap(was, region, render_cache)]
    if name == "doors":
        return [_swap_markup(door_swap(old, new))]
    return [fill(name, render_cache.render(region))]


def _fallen_swap(old: Region, new: Region, render_cache: RenderCache) -> str:
    """Hundreds may have fallen, so a further loss is sent by itself."""
    before, after = Counter(old.context["remains"]), Counter(new.context["remains"])
    if before - after:
        return fill("fallen", render_cache.render(new))
    added = Region(new.template, {"remains": list((after - before).elements())})
    return fill("fallen", render_cache.render(added), "beforeend")


def _progress_swaps(old: Region, new: Region, render_cache: RenderCache) -> list[str]:
    """A move may take a zone, and then costs only that goal's row."""
    if (rows := changed_rows(old, new)) is None:
        return [fill("progress", render_cache.render(new))]
    template = "scenario/progress_row.html"
    return [fill(row.key, render_cache.render(Region(template, {"row": row}))) for row in rows]


def _swap_markup(swap: Swap) -> str:
    if swap.gone is None:
        return f'<svg hx-swap-oob="innerHTML:#{swap.group}">{swap.added}</svg>'
    selector = ",".join(f"#{key}" for key in swap.gone)
    removal = f'<svg hx-swap-oob="delete:{selector}"></svg>' if swap.gone else ""
    return f'{removal}<svg hx-swap-oob="beforeend:#{swap.group}">{swap.added}</svg>'


def _piece_swaps(
    troop_id: str, was_drawn: bool, now: Piece | None, render_cache: RenderCache
) -> Iterator[str]:
    if was_drawn:
        key = dom_id(troop_id)
        yield f'<svg hx-swap-oob="delete:#troops-{key},#marks-{key}"></svg>'
    if now:
        # Only the outermost tag says who commands a troop, so the rest serves everybody.
        for_anyone = replace(now, is_commanded=False)
        troop = Region("board/troops.html", {"pieces": [now]})
        yield fill("troops", render_cache.render(troop), "beforeend")
        yield fill(
            "marks",
            render_cache.render(Region("board/marks.html", {"pieces": [for_anyone]})),
            "beforeend",
        )


def _encode(kind: str, view: View, **contents: Any) -> str:
    return json_text({"type": kind, "version": view.version, **contents})
