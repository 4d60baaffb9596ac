"""The GM's controls for the table screen, and TV pairing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from battlemap.access import addresses, pairing
from battlemap.access.callers import Caller
from battlemap.game import battles
from battlemap.storage.staging import update_staging
from battlemap.web.api.json_io import json_response, read_json
from battlemap.web.views.guards import any_key, gm_key
from battlemap.web.views.problems import refused
from rules import Refusal

CAMERAS = {
    "whole": "Whole map",
    "action": "Follow the action",
    "mirror": "Mirror mine",
    "locked": "Locked",
    "life_size": "Life size",
}


@require_safe
@gm_key
def controls(request: HttpRequest, caller: Caller) -> HttpResponse:
    base = addresses.for_other_devices(request)
    context = {
        "staging": caller.staging,
        "cameras": CAMERAS,
        "tv_address": base and base.removeprefix("http://") + reverse("tv"),
        "is_plain_http": base.startswith("http://"),
    }
    return render(request, "dialogs/table.html", context)


@csrf_exempt
@require_POST
@gm_key
def stage(request: HttpRequest, caller: Caller) -> HttpResponse:
    return json_response({"staging": update_staging(caller.key.battle_id, read_json(request))})


@require_POST
@gm_key
def pair(request: HttpRequest, caller: Caller) -> HttpResponse:
    pairing.enter(request.POST.get("code", ""), caller.key.battle_id)
    return HttpResponse("Paired. The TV is opening this battle.")


@require_safe
@any_key
def invitation(request: HttpRequest, caller: Caller) -> HttpResponse:
    """The table screen's QR code, which follows the server's address."""
    base = addresses.for_other_devices(request)
    path = reverse("battle", args=[caller.watch_secret()])
    return render(request, "battle/invitation.html", {"url": base and base + path})


@require_safe
def tv(request: HttpRequest) -> HttpResponse:
    try:
        waiting = pairing.begin()
    except Refusal as refusal:
        return refused(request, refusal)
    return render(request, "tv.html", {"pairing": waiting})


@require_safe
def tv_wait(request: HttpRequest, secret: str) -> HttpResponse:
    """The TV polls this. An expired code reloads the page, which shows a new code."""
    if (found := pairing.look_up(secret)) is None:
        return HttpResponseClientRefresh()
    if found.battle_id is None:
        return HttpResponse(status=204)
    watch = battles.keys_of(found.battle_id)["watch"]
    return HttpResponseClientRedirect(reverse("table", args=[watch]))
