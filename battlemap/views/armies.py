"""The Armies dialog: a list is shown as it was read, and only then added."""

from typing import Any, NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.timesince import timesince
from django.views.decorators.http import require_http_methods

from battlemap import access, store
from battlemap.access import Visit
from battlemap.armies import add_army, only_sheet
from battlemap.files.limits import FORM_OVERHEAD, SMALL_FILE, check_size
from battlemap.files.tables import read_sheets, read_text
from battlemap.models import Side
from battlemap.views.guards import gm_key
from rules import Malformed, Refusal
from rules.army.allegiance import read_for_any_side
from rules.army.heading import Table
from rules.army.reading import read_army
from rules.army.writing import write_army
from rules.battle import AnyBattle
from rules.common.roster import draft_troop


class Source(NamedTuple):
    """One side of an earlier battle."""

    value: str
    label: str
    battle_id: UUID
    side: str


@require_http_methods(["GET", "HEAD", "POST"])
@gm_key
def armies(request: HttpRequest, visit: Visit) -> HttpResponse:
    battle = visit.view.battle
    context: dict[str, Any] = {"battle": battle, "tab": request.GET.get("tab", "list")}
    if request.method != "POST":
        manned = {troop.side for troop in battle.troops.values()}
        context["first_side"] = next((s.id for s in battle.sides if s.id not in manned), None)
        context["needs_link"] = not access.is_at_the_server(request)
        return render(request, "dialogs/armies.html", context)
    try:
        if (table := _table(request, visit, context)) is not None:
            meanings = context["meanings"] = _meanings(request)
            if side := request.POST.get("side"):
                named, reading = battle, read_army(battle, table, side, meanings)
            else:
                named, reading = read_for_any_side(battle, table, meanings)
            context |= {
                "reading": reading,
                "recruits": _shown(named, reading.recruits),
                "has_unknown_columns": not all(heading.column for heading in reading.headings),
                "renamed": [
                    (a, b) for a, b in zip(battle.sides, named.sides, strict=True) if a != b
                ],
            }
            if "add" in request.POST:
                add_army(visit, reading, named.sides)
                return HttpResponse(status=204, headers={"HX-Trigger": "done"})
    except Refusal as refusal:
        context["refusal"] = refusal.message
    return render(request, "dialogs/army_reading.html", context | {"form": request.POST})


def _table(request: HttpRequest, visit: Visit, context: dict[str, Any]) -> Table | None:
    """Puts into `context` whatever there is to choose among."""
    check_size(
        int(request.headers.get("Content-Length") or 0) - FORM_OVERHEAD, SMALL_FILE, "An army list"
    )
    form, columns = request.POST, visit.view.battle.rules.layout.columns
    if context["tab"] == "survivors":
        sources = context["sources"] = _sources(request, visit)
        if not sources:
            return None
        source = next((s for s in sources if s.value == form.get("source")), sources[0])
        earlier = store.current(source.battle_id).battle
        survivors = [troop for troop in earlier.on_field if troop.side == source.side]
        return write_army(earlier, survivors, restored=form.get("condition") == "restored")
    if upload := request.FILES.get("file"):
        sheets = read_sheets(upload.read(), columns)
        context["sheets"] = list(sheets)
        name = form.get("sheet", "")
        return only_sheet(sheets, name if name in sheets else next(iter(sheets)))
    return read_text(form["cells"], columns) if form.get("cells", "").strip() else None


def _sources(request: HttpRequest, visit: Visit) -> list[Source]:
    """The host may draw on any battle; another GM on one whose link they hold."""
    rules = visit.view.battle.rules
    sides = Side.objects.filter(battle__deleted_at=None, troops__destroyed=False)
    if link := request.POST.get("link", "").strip():
        other = access.visit(link.rpartition("/b/")[2].partition("/")[0])
        if not other.audience.is_gm or other.view.battle.rules.id != rules.id:
            raise Malformed("invalid", f"That is not the GM's link to a {rules.title} battle.")
        sides = sides.filter(battle_id=other.key.battle_id)
    elif access.is_at_the_server(request):
        sides = sides.filter(battle__rules=rules.id).exclude(battle_id=visit.key.battle_id)
    else:
        return []
    rows = sides.order_by("-battle__played_at", "position").values_list(
        "pk", "name", "battle__name", "battle_id", "slug", "battle__played_at"
    )
    return [
        Source(
            str(pk), f"{name}, from {battle_name} (played {timesince(played)} ago)", battle_id, slug
        )
        for pk, name, battle_name, battle_id, slug, played in rows.distinct()
    ]


def _meanings(request: HttpRequest) -> dict[int, str]:
    """What the GM has said of a column. A blank choice leaves it to its heading."""
    said = ((name.removeprefix("column-"), request.POST[name]) for name in request.POST)
    return {
        int(place): str(key) for place, key in said if place.isdecimal() and len(place) < 4 and key
    }


def _shown(battle: AnyBattle, recruits: list[dict[str, Any]]) -> list[tuple[Any, ...]]:
    troops = [draft_troop(battle, recruit, battle.rules.layout.scars) for recruit in recruits]
    return [
        (troop, battle.sides_by_id[troop.side], battle.rules.glance(battle, troop), recruit["size"])
        for troop, recruit in zip(troops, recruits, strict=True)
    ]
