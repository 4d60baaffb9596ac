"""The links that let others in."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from battlemap import access, addresses, battles
from battlemap.access import Visit
from battlemap.models import Key, Role
from battlemap.views.guards import any_key, gm_key
from rules import Forbidden


class Link(NamedTuple):
    title: str
    purpose: str
    path: str
    role: str
    side: str = ""
    colour: str | None = None


@require_safe
@gm_key
def share(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _dialog(request, visit, request.GET.get("network", ""))


@require_safe
@gm_key
def view_as(request: HttpRequest, visit: Visit) -> HttpResponse:
    context = {"sides": visit.view.battle.sides, "keys": battles.keys_of(visit.key.battle_id)}
    return render(request, "dialogs/view_as.html", context)


@require_POST
@gm_key
def replace_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    keys = Key.objects.filter(battle_id=visit.key.battle_id)
    role, side = (request.POST.get(name, "").replace("\0", "") for name in ("role", "side"))
    key = get_object_or_404(keys, role=role, side=side)
    battles.replace_key(key)
    if key.role == Role.GM:
        return HttpResponseClientRedirect(reverse("battle", args=[key.secret]))
    return _dialog(request, visit, request.POST.get("network", ""))


@require_POST
@gm_key
def set_address(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The address is the whole server's, so it is the host's to set and not any GM's."""
    if settings.PUBLIC_URL:
        raise Forbidden("fixed", "The public address is fixed by BATTLEMAP_PUBLIC_URL.")
    if not (
        access.is_at_the_server(request) or access.is_host_key(request.POST.get("host_key", ""))
    ):
        raise Forbidden("host_only", "Only the host can set the address: that is not the host key.")
    addresses.set_public_url(request.POST.get("address", ""))
    return _dialog(request, visit, "internet")


@require_safe
@any_key
def invitation(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The table screen's QR code, which follows the server's address."""
    base = addresses.lan_url(request.get_port()) or addresses.public_url()
    path = reverse("battle", args=[battles.keys_of(visit.key.battle_id)["watch"]])
    return render(request, "battle/invitation.html", {"url": base and base + path})


def _dialog(request: HttpRequest, visit: Visit, network: str) -> HttpResponse:
    bases = {"wifi": addresses.lan_url(request.get_port()), "internet": addresses.public_url()}
    if network not in bases:
        network = "internet" if bases["internet"] and not bases["wifi"] else "wifi"
    context = {
        "network": network,
        "base": bases[network],
        "links": _links(visit),
        "serves_lan": settings.SERVES_LAN,
        "is_fixed": bool(settings.PUBLIC_URL),
        "needs_host_key": not access.is_at_the_server(request),
        "port": request.get_port(),
    }
    return render(request, "dialogs/share.html", context)


def _links(visit: Visit) -> list[Link]:
    keys = battles.keys_of(visit.key.battle_id)
    players = [
        Link(
            side.name,
            "Commands this side's troops.",
            reverse("battle", args=[keys["sides"][side.id]]),
            Role.SIDE,
            side.id,
            side.colour,
        )
        for side in visit.view.battle.sides
    ]
    watch, table = (reverse(page, args=[keys["watch"]]) for page in ("battle", "table"))
    return [
        *players,
        Link("Watch", "Sees what is public, and changes nothing.", watch, Role.WATCH),
        Link("Table screen", "For a TV. It shares the watch link's key.", table, Role.WATCH),
        Link("GM", "Sees and does everything.", reverse("battle", args=[keys["gm"]]), Role.GM),
    ]
