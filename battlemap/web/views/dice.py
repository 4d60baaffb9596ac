"""Real dice: the form for their faces, and the requests that wait for them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from battlemap.access.audience import Audience
from battlemap.access.callers import Caller
from battlemap.game.needed_dice import Faces, NeededRoll, needed_rolls, player_may_type
from battlemap.game.play import check_not_paused
from battlemap.game.real_dice import AnswerRequest, open_requests, request_to_answer
from battlemap.web.api.json_io import read_json
from battlemap.web.views.guards import any_key
from rules import GM, Forbidden
from rules.parsing import parse


@csrf_exempt
@require_POST
@any_key
def form(request: HttpRequest, caller: Caller) -> HttpResponse:
    """A form for those of a command's dice that the caller may type; nothing if there are none."""
    audience, staging = caller.audience, caller.staging
    players_may = staging.real_dice and staging.players_type != "none"
    if not audience.is_gm and not (audience.side and players_may):
        raise Forbidden("gm_only", "Only the GM can type in dice.")
    check_not_paused(audience, caller.staging.paused)
    command = parse(read_json(request), dict[str, Any], "A command")
    if command.get("type") == "answer_request":
        waiting = request_to_answer(caller, parse(command, AnswerRequest, "The answer"))
        actor = Audience.of(waiting.key).require_actor()
        rolls = needed_rolls(caller.snapshot.battle, waiting.command, actor)
        return _form(request, command, rolls, waiting.faces, summary=waiting.summary)
    rolls = needed_rolls(caller.view.battle, command, audience.actor or GM)
    others = [roll for roll in rolls if not audience.is_gm and not player_may_type(staging, roll)]
    theirs = [roll for roll in rolls if roll not in others]
    return _form(request, command, theirs, {}, for_the_gm=[roll.name for roll in others])


def _form(
    request: HttpRequest, command: Any, rolls: list[NeededRoll], typed: Faces, **more: object
) -> HttpResponse:
    if not rolls:
        return HttpResponse(status=204)
    once = [(roll, typed.get(roll.roller, ())) for roll in rolls if not roll.is_repeated]
    busy = [roll.name for roll in rolls if roll.is_repeated]
    context = {"command": command, "rolls": once, "busy": busy, **more}
    return render(request, "dialogs/dice.html", context)


@require_safe
@any_key
def requests(request: HttpRequest, caller: Caller) -> HttpResponse:
    sides = caller.view.battle.sides_by_id
    found = open_requests(caller.key).select_related("key")
    context = {
        "is_gm": caller.audience.is_gm,
        "requests": [(one, sides[one.key.side]) for one in found if one.key.side in sides],
        "real_dice": caller.staging.real_dice,
        "no_faces": {},
    }
    return render(request, "dice/requests.html", context)
