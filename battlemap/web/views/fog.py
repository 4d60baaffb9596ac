"""A side's fog, for the GM to lay over their own board."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from battlemap.access.audience import Audience
from battlemap.access.callers import Caller
from battlemap.models import Role
from battlemap.render.fog import fog_regions
from battlemap.render.swaps import fill
from battlemap.web.views.guards import gm_key
from rules.core.knowledge import knowledge


@require_safe
@gm_key
def overlay(request: HttpRequest, caller: Caller) -> HttpResponse:
    """A side that is gone has no fog: the page may ask before it hears of the removal."""
    side, view = request.GET.get("side", ""), caller.view
    if side in view.battle.sides_by_id:
        # A side's own view has no ground in sight during set-up, but it helps the GM to deploy.
        in_sight = knowledge(view.battle, side).ground_in_sight
        view = replace(Audience(Role.SIDE, side).view(caller.snapshot), ground_in_sight=in_sight)
    return HttpResponse(fill(name, region.render()) for name, region in fog_regions(view).items())
