"""The battle so far, moment by moment. It has no socket, and changes nothing."""

from bisect import bisect_right
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from battlemap.access.audience import View
from battlemap.access.callers import Caller
from battlemap.game.log_reader import every_step
from battlemap.models import LogEntry
from battlemap.render import log
from battlemap.render.screen import MAP_REGIONS, Screen, board_regions
from battlemap.render.swaps import fill
from battlemap.storage.rewind import battle_at
from battlemap.util.text import whole_number
from battlemap.web.api.json_io import json_response
from battlemap.web.views.guards import any_key
from rules.core.sides import COLOURS
from rules.errors import Malformed

SHOWN = {*MAP_REGIONS, "status", "banner", "progress"} - {"doors"}


@require_safe
@any_key
def page(request: HttpRequest, caller: Caller) -> HttpResponse:
    first = caller.view.first_version
    steps = [step for step in every_step(caller.view) if step.version > first]
    versions = [first, *(step.version for step in steps)]
    start = _place_of(caller.view.start, versions)
    since = _since(request)
    place = start if since is None else _place_of(since, versions)
    context = {
        "view": caller.view,
        "audience": caller.audience,
        "secret": caller.key.secret,
        "colours": COLOURS,
        "regions": _moment(caller, versions[place])[0],
        "versions": versions,
        "start": start,
        "place": place,
        "autoplay": since is not None,
        "rounds": [place for place, step in enumerate(steps, 1) if step.begins_a_round],
    }
    return render(request, "battle/replay.html", context)


@require_safe
@any_key
def moment(request: HttpRequest, caller: Caller, version: int) -> HttpResponse:
    if version > caller.view.version:
        raise Http404
    regions, told = _moment(caller, version)
    html = "".join(fill(name, contents) for name, contents in regions.items())
    return json_response({"html": html, **told})


def _since(request: HttpRequest) -> int | None:
    """The version that a returning player last saw."""
    if "since" not in request.GET:
        return None
    if (since := whole_number(request.GET["since"])) is None:
        raise Malformed("invalid", "“since” must be a version number.")
    return since


def _place_of(version: int | None, versions: list[int]) -> int:
    """The step that was on show at a version. A battle with no Start opens at its last step."""
    return len(versions) - 1 if version is None else max(bisect_right(versions, version) - 1, 0)


def _moment(caller: Caller, version: int) -> tuple[dict[str, SafeString], dict[str, Any]]:
    view = caller.view
    if (entry := view.log.filter(version=version).first()) is None:
        version = view.first_version
        entry = view.log.filter(version=version).first()
    then = view.as_it_was(version, battle_at(caller.snapshot, version))
    regions = board_regions(Screen(caller.audience, is_table=True), then)
    shown = {name: region.render() for name, region in regions.items() if name in SHOWN}
    events = then.events(entry) if entry else []
    told = {
        "version": version,
        "events": [event.as_json() for event in events],
        "spoken": f"{then.battle.moment}. {log.spoken(events)}",
    }
    return shown | {"log": _line(then, entry)}, told


def _line(then: View, entry: LogEntry | None) -> SafeString:
    if entry is None:
        return SafeString()
    is_undone = entry.kind == LogEntry.Kind.UNDO
    return log.region_of(
        then, [log.line_of(then, entry.step or entry, is_undone=is_undone)]
    ).render()
