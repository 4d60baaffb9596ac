"""Previews of a move, a field of fire or a troop's sheet. Nothing here changes a battle."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string, select_template
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from msgspec import Meta, Struct

from battlemap.access.audience import View
from battlemap.access.callers import Caller
from battlemap.game.play import check_not_paused
from battlemap.game.preview import preview
from battlemap.render.fog import coming_into_sight
from battlemap.render.house_rules import rules_at_destination
from battlemap.render.odds import odds_against
from battlemap.render.outline import area_paths
from battlemap.render.troops import front_of
from battlemap.web.api.json_io import json_response, read_json
from battlemap.web.views.guards import any_key, gm_key
from rules import Malformed, Refusal, parse_command
from rules.common import presets
from rules.common.attachment import Attach
from rules.common.attacking import field_of_fire
from rules.common.figure_moves import MoveFigure
from rules.common.marching import charge_range, speed_limit
from rules.common.roster import AddTroop, EditTroop
from rules.common.troop_json import draft_troop, write_troop
from rules.core.battle import MAX_TROOPS
from rules.core.figure_records import record_of
from rules.core.knowledge import knowledge
from rules.dry_run import DryRun
from rules.grid.area import Area
from rules.grid.squares import Square
from rules.grid.work import Work
from rules.parsing import Name, parse

MAX_TIP_ODDS = 4
"""How many fronts' odds fit in the tooltip."""


class MoveRequest(Struct):
    """Where one troop should go: onto squares, into a preset, or along a line."""

    troop: Name
    squares: list[Square] = []
    preset: Name | None = None
    line: tuple[Square, Square] | None = None
    flip: bool = False


class PlanRequest(Struct):
    moves: Annotated[list[MoveRequest], Meta(min_length=1, max_length=MAX_TROOPS)]
    freely: bool = False


class FireRequest(Struct):
    troop: Name
    squares: list[Square] = []
    """Where it is being dragged to, if anywhere."""
    freely: bool = False


@csrf_exempt
@require_POST
@any_key
def plan(request: HttpRequest, caller: Caller) -> HttpResponse:
    """The command that would make the moves, and the tooltip and fronts to show meanwhile."""
    view, wanted = caller.view, parse(read_json(request), PlanRequest, "The plan")
    moves: list[dict[str, Any]] = []
    try:
        check_not_paused(view.audience, caller.staging.paused)
        work = Work()
        moves = [_move_for(view, move, wanted.freely, work) for move in wanted.moves]
        command = moves[0] if len(moves) == 1 else {"type": "batch", "commands": moves}
        trial = preview(view, parse_command(view.battle, command), strict=True)
    except Refusal as refusal:
        # Only the longer wording says which troop of a group is at fault.
        words = refusal.message if len(wanted.moves) > 1 else refusal.brief
        return json_response({"moves": moves, "refusal": words})
    context = _tip_context(view, wanted, trial)
    shown = {n: render_to_string(f"board/{n}.html", context) for n in ("tip", "fronts")}
    if sight := coming_into_sight(view.battle, trial.after, context["mover"].side):
        shown["sight"] = sight
    return json_response({"moves": moves, "command": command, **shown})


@csrf_exempt
@require_POST
@any_key
def figure_move(request: HttpRequest, caller: Caller) -> HttpResponse:
    """Why a dragged figure cannot be dropped where it is, or else what that would cost."""
    view, raw = caller.view, read_json(request)
    try:
        command = parse_command(view.battle, raw)
        if not isinstance(command, MoveFigure | Attach):
            raise Malformed("invalid", "Only a figure's move can be planned here.")
        check_not_paused(view.audience, caller.staging.paused)
        after = preview(view, command, strict=True).after
    except Refusal as refusal:
        return json_response({"refusal": refusal.brief})
    figure = after.figures[command.figure]
    record = record_of(after, figure)
    is_charged = record.origin or record.spent != record_of(view.battle, figure).spent
    return json_response({"cost": f"Move {record.spent} of {figure.speed}" if is_charged else ""})


@csrf_exempt
@require_POST
@any_key
def fire(request: HttpRequest, caller: Caller) -> HttpResponse:
    """The ground that a troop could shoot at. It can be slow, so `plan` does not include it."""
    view, wanted = caller.view, parse(read_json(request), FireRequest, "The request")
    battle = view.battle
    if wanted.squares:
        # A troop that cannot go there is shown as it stands; the plan says why.
        with suppress(Refusal):
            move = _move_for(view, MoveRequest(wanted.troop, wanted.squares), wanted.freely, Work())
            battle = preview(view, parse_command(battle, move), strict=True).after
    troop = battle.troops.get(wanted.troop)
    if not (troop and troop.held_squares):
        return json_response(area_paths(Area(1)))
    area, team = field_of_fire(battle, troop), knowledge(battle, troop.side)
    # An enemy's is left whole, since troops that the asker cannot see may spot for it.
    is_team_known = view.audience.is_gm or knowledge(battle, view.audience.side).team == team.team
    if is_team_known and not battle.in_setup and team.ground_in_sight is not None:
        area &= team.ground_in_sight
    return json_response(area_paths(area))


@csrf_exempt
@require_POST
@gm_key
def sheet(request: HttpRequest, caller: Caller) -> HttpResponse:
    """A troop's derived stats, while the GM is still filling in its form."""
    view, command = caller.view, read_json(request)
    context: dict[str, Any]
    try:
        context = {"troop": _troop_after(view, command)}
    except Refusal as refusal:
        context = {"refusal": refusal, "message": refusal.message}
    template = select_template([f"{view.battle.rules.id}/derived.html", "battle/derived.html"])
    return HttpResponse(template.render(context))


def _troop_after(view: View, raw: Any) -> dict[str, Any]:
    command = parse_command(view.battle, raw)
    if isinstance(command, EditTroop):
        after = preview(view, command).after
        return write_troop(after, after.troops[command.troop])
    if not isinstance(command, AddTroop):
        raise Malformed("invalid", "Only a troop that is being added or edited has a sheet.")
    named = command.troop | {"name": command.troop.get("name") or "This unit"}
    return write_troop(view.battle, draft_troop(view.battle, named))


def _move_for(view: View, move: MoveRequest, freely: bool, work: Work) -> dict[str, Any]:
    battle, squares = view.battle, move.squares
    if (troop := battle.troops.get(move.troop)) is None or troop.destroyed:
        raise Malformed("unknown_troop", "That troop is no longer on the field")
    if move.preset:
        is_free = freely or battle.in_setup
        squares = sorted(presets.fit_preset(battle, troop, move.preset, freely=is_free, work=work))
    elif move.line:
        squares = sorted(presets.form_line(battle, troop, *move.line, flip=move.flip))
    return {"type": "move", "troop": troop.id, "squares": squares, "override": freely}


def _tip_context(view: View, wanted: PlanRequest, trial: DryRun) -> dict[str, Any]:
    after = trial.after
    movers = [after.troops[move.troop] for move in wanted.moves]
    fronts = [(t, enemy) for t in movers for enemy in after.enemies_touching(t)]
    slowest = min(movers, key=lambda troop: after.rules.speed(after, troop) - troop.march.spent)
    return {
        "battle": after,
        "is_free": wanted.freely or after.in_setup,
        "mover": slowest,
        "movers": len(movers),
        "speed": speed_limit(after, slowest),
        "stride": after.rules.stride(after, slowest),
        "ambush": trial.ambush,
        "house_rules": rules_at_destination(after, slowest),
        "fronts": [front_of(after, *front) for front in fronts],
        "odds": [
            odds_against(replace(view, battle=after), troop, enemy)
            if troop.march.spent <= charge_range(after, troop)
            else None
            for troop, enemy in fronts[:MAX_TIP_ODDS]
        ],
    }
