"""The Share dialog, which manages a battle's links."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from battlemap.access import addresses, callers, players
from battlemap.access.audience import Audience
from battlemap.access.callers import Caller
from battlemap.game import battles
from battlemap.models import Key, Role
from battlemap.web.views.guards import gm_key
from rules import Forbidden


class Link(NamedTuple):
    title: str
    purpose: str
    path: str
    role: str
    side: str = ""
    colour: str | None = None
    player: str = ""


@require_safe
@gm_key
def share(request: HttpRequest, caller: Caller) -> HttpResponse:
    return _dialog(request, caller, request.GET.get("network", ""))


@require_safe
@gm_key
def view_as(request: HttpRequest, caller: Caller) -> HttpResponse:
    context = {"sides": caller.view.battle.sides, "keys": battles.keys_of(caller.key.battle_id)}
    return render(request, "dialogs/view_as.html", context)


@require_POST
@gm_key
def replace_link(request: HttpRequest, caller: Caller) -> HttpResponse:
    keys = Key.objects.filter(battle_id=caller.key.battle_id)
    named = {name: _posted(request, name) for name in ("role", "side", "player")}
    key = get_object_or_404(keys, **named)
    battles.replace_key(key)
    if key.role == Role.GM:
        return HttpResponseClientRedirect(reverse("battle", args=[key.secret]))
    return _dialog(request, caller, request.POST.get("network", ""))


@require_POST
@gm_key
def set_address(request: HttpRequest, caller: Caller) -> HttpResponse:
    """Only the host may set the address, because it applies to the whole server."""
    if settings.PUBLIC_URL:
        raise Forbidden("fixed", "The public address is fixed by BATTLEMAP_PUBLIC_URL.")
    if not (
        callers.is_at_the_server(request) or callers.is_host_key(request.POST.get("host_key", ""))
    ):
        raise Forbidden("host_only", "Only the host can set the address: that is not the host key.")
    addresses.set_public_url(request.POST.get("address", ""))
    return _dialog(request, caller, "internet")


@require_POST
@gm_key
def give_troops(request: HttpRequest, caller: Caller) -> HttpResponse:
    name, troops = _posted(request, "player"), request.POST.getlist("troop")
    figures = request.POST.getlist("figure")
    players.give_troops(caller.key.battle_id, caller.view.battle, name, troops, figures)
    return _dialog(request, caller, request.POST.get("network", ""))


@require_POST
@gm_key
def dismiss_player(request: HttpRequest, caller: Caller) -> HttpResponse:
    players.dismiss(caller.key.battle_id, _posted(request, "player"))
    return _dialog(request, caller, request.POST.get("network", ""))


def _posted(request: HttpRequest, name: str) -> str:
    return request.POST.get(name, "").replace("\0", "")


def _dialog(request: HttpRequest, caller: Caller, network: str) -> HttpResponse:
    """`network` is "internet", "wifi", or one of this machine's addresses on a local network."""
    own = addresses.lan_addresses()
    wifi = addresses.lan_url(request.get_port(), network, addresses.host_name(request))
    bases = {"wifi": wifi, "internet": addresses.public_origin()}
    bases |= {address.ip: wifi for address in own}
    if network not in bases:
        is_public = bases["internet"] and (settings.PUBLIC_URL or not bases["wifi"])
        network = "internet" if is_public else "wifi"
    context = {
        "network": network,
        "base": bases[network],
        "lan_addresses": own,
        "lan_ip": urlsplit(wifi).hostname,
        "links": list(_links(caller)),
        "battle": caller.view.battle,
        "figures": [figure for figure in caller.view.battle.figures.values() if figure.side],
        "serves_lan": settings.SERVES_LAN,
        "wrong_address": _wrong_address(request),
        "fixed_url": settings.PUBLIC_URL,
        "needs_host_key": not callers.is_at_the_server(request),
        "port": request.get_port(),
    }
    return render(request, "dialogs/share.html", context)


def _wrong_address(request: HttpRequest) -> str:
    """Warns of a wrong port or scheme in the public URL, which breaks every shared link."""
    page = "/".join(request.headers.get("HX-Current-URL", "").split("/")[:3])
    is_proxied = settings.PUBLIC_URL and page and "X-Forwarded-Proto" in request.headers
    return (
        addresses.explain_unknown(page) if is_proxied and page != addresses.public_origin() else ""
    )


def _links(caller: Caller) -> Iterator[Link]:
    battle, keys = caller.view.battle, battles.keys_of(caller.key.battle_id)
    for side in battle.sides:
        path = reverse("battle", args=[keys["sides"][side.id]])
        yield Link(side.name, "Commands this side's troops.", path, Role.SIDE, side.id, side.colour)
    for key in players.keys_of_players(caller.key.battle_id):
        if owner := battle.sides_by_id.get(key.side):
            audience = Audience.of(key)
            names = [figure.name for figure in audience.figures_given(battle)]
            names += [troop.name for troop in battle.troops.values() if audience.leads(troop)]
            purpose = f"Commands {', '.join(names) or 'no troops'}."
            path = reverse("battle", args=[key.secret])
            yield Link(key.player, purpose, path, Role.SIDE, owner.id, owner.colour, key.player)
    watch, table = (reverse(page, args=[keys["watch"]]) for page in ("battle", "table"))
    watched = battle.sides_by_id.get(battle.options.watchers_see or "")
    seen = f"the view and the secrets of {watched.name}" if watched else "what is public"
    yield Link("Watch", f"Sees {seen}, and changes nothing.", watch, Role.WATCH)
    yield Link("Table screen", "For a TV. It shares the watch link's key.", table, Role.WATCH)
    yield Link("GM", "Sees and does everything.", reverse("battle", args=[keys["gm"]]), Role.GM)
