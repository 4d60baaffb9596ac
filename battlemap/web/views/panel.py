"""HTML fragments that the page loads on demand: the card, the troop list and dialogs."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battlemap.access.callers import Caller
from battlemap.render import log
from battlemap.render.card import card_context, standing_orders
from battlemap.render.card_dependencies import boxes_around
from battlemap.render.figure_card import characters_played, figure_context
from battlemap.render.fog_words import fog_facts, fog_hint, sight_choices
from battlemap.render.reserves import arrival_choices
from battlemap.util.text import whole_number
from battlemap.web.views.guards import any_key, gm_key
from rules import Malformed
from rules.common.house_rules import HOUSE_RULES
from rules.common.sightings import last_seen
from rules.core.options import describe
from rules.core.sides import COLOURS
from rules.core.unit import EMBLEMS

FOG_OPTIONS = ("fog", "sight", "watchers_see")
"""Battle settings has controls of their own for these."""


@require_safe
@any_key
def card(request: HttpRequest, caller: Caller) -> HttpResponse:
    """The card for the selection. A hidden troop is ignored, as if it did not exist."""
    battle, audience = caller.view.battle, caller.audience
    troops = [battle.troops[id_] for id_ in request.GET.getlist("troop") if id_ in battle.troops]
    has_house_rules = bool(HOUSE_RULES.of(battle))
    if len(troops) == 1:
        context = card_context(caller.view, troops[0]) | {
            "has_house_rules": has_house_rules,
            "fog": fog_facts(caller.view, troops[0]),
        }
        return render(request, f"{battle.rules.id}/card.html", context)
    figure = battle.figures.get(request.GET.get("figure", ""))
    context = {
        "troops": troops,
        "affected_by": boxes_around(troops),
        "orders": standing_orders(
            battle, [t for t in troops if audience.leads(t) and t.held_squares]
        ),
        **(figure_context(caller.view, figure, request.GET.get("deed", "")) if figure else {}),
        "characters": characters_played(caller.view),
        "sides": battle.sides,
        "audience": audience,
        "fog_hint": fog_hint(caller.view),
        "is_empty": not battle.troops,
        "is_gm_setting_up": battle.in_setup and not battle.options.players_place,
        "has_house_rules": has_house_rules,
    }
    return render(request, "battle/selection.html", context)


@require_safe
@any_key
def forces(request: HttpRequest, caller: Caller) -> HttpResponse:
    battle = caller.view.battle
    rules = battle.rules
    listed = [(t, rules.summarize(battle, t), rules.fate(t)) for t in battle.troops.values()]
    armies = [
        (
            side,
            [row for row in listed if row[0].side == side.id],
            [sighting for sighting in last_seen(battle).values() if sighting.side == side.id],
        )
        for side in battle.sides
    ]
    return render(request, "battle/forces.html", {"armies": armies, "battle": battle})


@require_safe
@any_key
def older_log(request: HttpRequest, caller: Caller) -> HttpResponse:
    if not (before := whole_number(request.GET.get("before", ""))):
        raise Malformed("invalid", "“before” must be a version number.")
    return HttpResponse(log.render_page(caller.view, before))


@require_safe
@gm_key
def new_piece(request: HttpRequest, caller: Caller, piece: str) -> HttpResponse:
    battle = caller.view.battle
    templates = {"troop": f"{battle.rules.id}/new.html", "figure": "battle/new_figure.html"}
    if piece not in templates:
        raise Http404
    context = {
        "sides": battle.sides,
        "stock": battle.rules.stock,
        "emblems": EMBLEMS,
        "arrivals": arrival_choices(battle),
        "has_house_rules": bool(HOUSE_RULES.of(battle)),
    }
    return render(request, templates[piece], context)


@require_safe
@gm_key
def battle_settings(request: HttpRequest, caller: Caller) -> HttpResponse:
    battle = caller.view.battle
    left_out = FOG_OPTIONS if battle.rules.has_odds else (*FOG_OPTIONS, "players_see_odds")
    context = {
        "battle": battle,
        "options": [o for o in describe(battle.options) if o.name not in left_out],
        "sight_choices": sight_choices(battle),
        "colours": COLOURS,
    }
    return render(request, "dialogs/settings.html", context)


@require_safe
@any_key
def keys(request: HttpRequest, caller: Caller) -> HttpResponse:
    return render(request, "dialogs/keys.html", {"audience": caller.audience})
