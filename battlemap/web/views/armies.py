"""The Armies dialog, which previews a list before adding its troops."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from battlemap.access import callers
from battlemap.access.callers import Caller
from battlemap.files.tables import read_sheets, read_text
from battlemap.util.limits import FORM_OVERHEAD, SMALL_FILE, check_size
from battlemap.util.text import fingerprint
from battlemap.web.api.json_io import declared_size
from battlemap.web.armies import add_army
from battlemap.web.survivors import sources_for
from battlemap.web.views.guards import gm_key
from rules import Malformed, Refusal
from rules.army.heading import Table, find_start
from rules.army.reading import read_army
from rules.army.scale import find_distances
from rules.army.side_choice import empty_sides, read_for_any_side
from rules.common.troop_json import draft_troop
from rules.core.battle import AnyBattle


@require_http_methods(["GET", "HEAD", "POST"])
@gm_key
def armies(request: HttpRequest, caller: Caller) -> HttpResponse:
    battle = caller.view.battle
    context: dict[str, Any] = {"battle": battle, "tab": request.GET.get("tab", "list")}
    if request.method != "POST":
        context["first_side"] = next(iter(empty_sides(battle)), None)
        context["needs_link"] = not callers.is_at_the_server(request)
        return render(request, "dialogs/armies.html", context)
    try:
        if (table := _table(request, caller, context)) is not None:
            context["headings_id"] = _headings_id(battle, table, context.get("sheet", ""))
            meanings = context["meanings"] = _meanings(request, context["headings_id"])
            table, left_out = _in_squares(request, battle, table, context)
            if side := request.POST.get("side"):
                named, reading = battle, read_army(battle, table, side, meanings)
            else:
                named, reading = read_for_any_side(battle, table, meanings)
            reading.passed_over += left_out
            if request.POST.get("hidden"):
                reading.hide_all()
            context |= {
                "reading": reading,
                "recruits": _shown(named, reading.recruits),
                "has_unknown_columns": not all(heading.column for heading in reading.headings),
                "renamed": [
                    (a, b) for a, b in zip(battle.sides, named.sides, strict=True) if a != b
                ],
            }
            if "add" in request.POST:
                add_army(caller, reading, named.sides)
                return HttpResponse(status=204, headers={"HX-Trigger": "done"})
    except Refusal as refusal:
        context["refusal"] = refusal.message
    return render(request, "dialogs/army_reading.html", context | {"form": request.POST})


def _table(request: HttpRequest, caller: Caller, context: dict[str, Any]) -> Table | None:
    """Also adds the available sources or sheets to `context`."""
    check_size(declared_size(request) - FORM_OVERHEAD, SMALL_FILE, "An army list")
    form, columns = request.POST, caller.view.battle.rules.layout.columns
    if context["tab"] == "survivors":
        sources = context["sources"] = sources_for(request, caller)
        if not sources:
            return None
        source = next((s for s in sources if s.value == form.get("source")), sources[0])
        return source.survivors(restored=form.get("condition") == "restored")
    if upload := request.FILES.get("file"):
        sheets = read_sheets(upload.read(), columns)
        context["sheets"] = list(sheets)
        context["sheet"] = form["sheet"] if form.get("sheet") in sheets else next(iter(sheets))
        return sheets[context["sheet"]]
    return read_text(form["cells"], columns) if form.get("cells", "").strip() else None


def _in_squares(
    request: HttpRequest, battle: AnyBattle, table: Table, context: dict[str, Any]
) -> tuple[Table, list[str]]:
    """Converts distances once the GM has said how long a square is. Adds that to `context`."""
    if not (distances := find_distances(table, battle.rules.layout.columns, context["meanings"])):
        return table, []
    context["measure"] = distances.measure
    # The field is named after the unit, so that an answer in feet is not used for inches.
    square = context["square"] = request.POST.get(f"square-in-{distances.measure}", "")
    try:
        return distances.in_squares(table, square)
    except Malformed as refusal:
        # The list is still read, so that the choices made for its columns are kept.
        context["scale_problem"] = refusal.message
        return table, []


def _headings_id(battle: AnyBattle, table: Table, sheet: str) -> str:
    """Changes when the sheet or its headings do."""
    words = find_start(table, battle.rules.layout.columns).words
    return fingerprint((sheet, words))


def _meanings(request: HttpRequest, headings_id: str) -> dict[int, str]:
    """The GM's choice of meaning for each column. With no choice, the heading decides."""
    # Choices made for other headings could turn a secret note into a public name.
    if request.POST.get("headings_id", headings_id) != headings_id:
        return {}
    choices = ((name.removeprefix("column-"), request.POST[name]) for name in request.POST)
    return {
        int(place): str(key)
        for place, key in choices
        if place.isdecimal() and len(place) < 4 and key
    }


def _shown(battle: AnyBattle, recruits: list[dict[str, Any]]) -> list[tuple[Any, ...]]:
    rows = []
    for recruit in recruits:
        troop = draft_troop(battle, recruit, battle.rules.layout.damage_fields)
        summary = battle.rules.summarize(battle, troop)
        distances = battle.rules.layout.distances_of(troop)
        rows.append((troop, battle.sides_by_id[troop.side], summary, recruit["size"], distances))
    return rows
