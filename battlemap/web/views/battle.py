"""The live pages: the board, and the table screen."""

import sys
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from battlemap.access import addresses
from battlemap.access.audience import View
from battlemap.access.callers import TABLE_COOKIE, Caller
from battlemap.game import campaign
from battlemap.live.socket_auth import audience_digest
from battlemap.render.screen import Screen, whole_screen
from battlemap.util.sized_cache import SizedCache
from battlemap.web.views.guards import any_key
from rules.core.sides import COLOURS

_watched: SizedCache[UUID, tuple[int, dict[str, SafeString]]] = SizedCache(mebibytes=2)
"""The last board rendered for each battle's watchers, with its version."""


@require_safe
@any_key
def board(request: HttpRequest, caller: Caller) -> HttpResponse:
    return _live_page(request, caller, "battle/page.html", Screen(caller.audience))


@require_safe
def table(request: HttpRequest, secret: str) -> HttpResponse:
    """A TV whose link was replaced shows the error, and then returns to the pairing page."""
    response = _table(request, secret)
    if response.status_code == 404:
        response["Refresh"] = f"3; url={reverse('tv')}"
    return response


@any_key
def _table(request: HttpRequest, caller: Caller) -> HttpResponse:
    """Redirects to the watch key, because everyone can see the TV's address bar."""
    if caller.audience.actor:
        return redirect("table", caller.watch_secret())
    page = _live_page(request, caller, "battle/table.html", Screen(caller.audience, is_table=True))
    # All screens share the map image's URL, so a cookie identifies the table screen.
    pictures = reverse("battle", args=[caller.key.secret]) + "map/"
    page.set_cookie(TABLE_COOKIE, "1", path=pictures, httponly=True, samesite="Lax")
    return page


@require_safe
@any_key
def check_connection(request: HttpRequest, caller: Caller) -> HttpResponse:
    """A page that has lost its socket asks here whether it may reconnect."""
    origin = request.GET.get("origin")
    if origin and not addresses.is_own_origin(origin, request.get_host()):
        return HttpResponse(addresses.explain_unknown(origin), "text/plain; charset=utf-8", 403)
    return HttpResponse(status=204)


def _live_page(request: HttpRequest, caller: Caller, template: str, screen: Screen) -> HttpResponse:
    context = {
        "view": caller.view,
        "audience": caller.audience,
        "audience_digest": audience_digest(caller.audience),
        "secret": caller.key.secret,
        "regions": _regions(screen, caller.view),
        "colours": COLOURS,
        "staging": caller.staging,
        "player": caller.key.player,
    }
    if caller.audience.is_gm and caller.view.battle.in_setup:
        context["uninvited"] = campaign.uninvited_previous_battle(caller.key.battle_id)
    return render(request, template, context)


def _regions(screen: Screen, view: View) -> dict[str, SafeString]:
    """Caches the watchers' board, because there may be many and all see the same."""
    if screen.audience.actor or screen.is_table:
        return whole_screen(screen, view)
    version, regions = _watched.get(view.battle_id) or (None, {})
    if version != view.version:
        regions = whole_screen(screen, view)
        size = sum(map(sys.getsizeof, regions.values()))
        _watched.put(view.battle_id, (view.version, regions), size)
    return regions
