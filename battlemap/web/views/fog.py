"""A side's fog, for the GM to lay over their own board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battlemap.access.audience import Audience
from battlemap.access.callers import Caller
from battlemap.models import Role
from battlemap.render.fog import fog_regions
from battlemap.web.views.guards import gm_key


@require_safe
@gm_key
def overlay(request: HttpRequest, caller: Caller) -> HttpResponse:
    """A side that is gone has no fog: the page may ask before it hears of the removal."""
    side, view = request.GET.get("side", ""), caller.view
    if side in view.battle.sides_by_id:
        view = Audience(Role.SIDE, side).view(caller.snapshot)
    regions = {name: region.render() for name, region in fog_regions(view).items()}
    return render(request, "fog/overlay.html", regions)
