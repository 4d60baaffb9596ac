"""Next battle: the GM makes it and opens it, and every other link follows."""

from secrets import randbelow
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from battlemap.access.callers import Caller
from battlemap.game import campaign
from battlemap.models import Key
from battlemap.web.views.guards import any_key, gm_key
from battlemap.web.views.problems import problem
from rules.common.map_edits import Generate
from rules.parsing import Name, parse

NO_WAY_THERE = "This link leads to no next battle. Ask your GM for a link to it."


@require_safe
@any_key
def follow(request: HttpRequest, caller: Caller) -> HttpResponse:
    is_open = caller.audience.is_gm or caller.staging.next_battle
    if not is_open or (key := campaign.next_key(caller.key)) is None:
        return problem(request, 404, "No next battle", NO_WAY_THERE)
    return redirect("table" if "table" in request.GET else "battle", key.secret)


@require_http_methods(["GET", "HEAD", "POST"])
@gm_key
def make(request: HttpRequest, caller: Caller) -> HttpResponse:
    """GET gives the dialog."""
    if request.method == "POST":
        key = make_from_form(request, caller.key.battle_id)
        return HttpResponseClientRedirect(reverse("battle", args=[key.secret]))
    context = {
        "name": caller.view.battle.name,
        "next": campaign.next_key(caller.key),
        "staging": caller.staging,
    }
    return render(request, "next_battle/dialog.html", context)


@require_POST
@gm_key
def invite(request: HttpRequest, caller: Caller) -> HttpResponse:
    """Posted to the new battle, to open it to the previous battle's links."""
    campaign.invite(caller.key.battle_id)
    return HttpResponse()


def make_from_form(request: HttpRequest, battle_id: UUID) -> Key:
    name = parse(request.POST.get("name", "").strip(), Name, "The next battle's name")
    restored = request.POST.get("survivors") == "restored"
    kind = request.POST.get("kind")
    ground = (
        parse({"kind": kind, "seed": randbelow(10**6)}, Generate, "The field") if kind else None
    )
    return campaign.make_next(battle_id, name, restored=restored, ground=ground)
