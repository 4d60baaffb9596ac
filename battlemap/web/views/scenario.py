"""The Scenario tool's panel and dialogs. The panel reloads whenever the battle changes."""

from collections.abc import Mapping
from secrets import token_hex
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battlemap.access.callers import Caller
from battlemap.game.play import play
from battlemap.render.troops import dom_id
from battlemap.web.views.guards import gm_key
from rules import Illegal, Malformed
from rules.common.goal_wording import goal_title
from rules.common.goals import BRIEFING, FIELDS_OF, GOALS, LAST_ROUND, MAX_GOALS, Goal
from rules.common.ready_made_scenarios import SCENARIOS, scenario_command
from rules.common.scenario_warnings import scenario_warnings
from rules.common.zones import ZONES
from rules.core.army_columns import number
from rules.core.battle import MAX_TROOPS, AnyBattle
from rules.core.sides import MAX_BRIEFING
from rules.parsing import parse, to_plain

KINDS = {"hold": "hold", "reach": "reach", "destroy": "destroy", "survive": "keep alive"}
NUMBERS = {
    "points": ("The points", number(0, 999)),
    "rounds": ("The number of rounds", number(1, 999)),
    "count": ("The number of troops", number(1, MAX_TROOPS)),
}


@require_safe
@gm_key
def panel(request: HttpRequest, caller: Caller) -> HttpResponse:
    battle = caller.view.battle
    goals = GOALS.of(battle).values()
    context = {
        "warnings": scenario_warnings(battle),
        "scenarios": SCENARIOS,
        "goals": [(g, battle.sides_by_id[g.side], goal_title(battle, g)) for g in goals],
        "may_forecast": battle.rules.has_commander and not battle.is_decided,
        "last_round": LAST_ROUND.of(battle),
        "has_briefing": bool(BRIEFING.of(battle)) or any(side.briefing for side in battle.sides),
        "zones": [(zone, f"zone-{dom_id(zone.id)}") for zone in ZONES.of(battle).values()],
        "troops": [t for t in battle.troops.values() if battle.in_setup or t.waiting],
    }
    return _render(request, battle, "panel", context)


@require_POST
@gm_key
def use_ready_made(request: HttpRequest, caller: Caller) -> HttpResponse:
    scenario, side = request.POST.get("scenario", ""), request.POST.get("side", "")
    return _play(caller, scenario_command(caller.view.battle, scenario, side))


@require_http_methods(["GET", "HEAD", "POST"])
@gm_key
def edit_goal(request: HttpRequest, caller: Caller) -> HttpResponse:
    """Changes the goal whose id is `goal`. Without one, makes a new goal."""
    battle, zones = caller.view.battle, ZONES.of(caller.view.battle)
    goal_id = (request.POST if request.method == "POST" else request.GET).get("goal", "")
    blank = Goal("", battle.sides[0].id, "hold" if zones else "destroy")
    goal = _goal(battle, goal_id) if goal_id else blank
    if request.method == "POST":
        goal = _read_goal(request.POST, goal_id or token_hex(4))
        return _save_goals(caller, {**GOALS.of(battle), goal.id: goal})
    context = {
        "goal": goal,
        "kinds": KINDS,
        "zones": zones.values(),
        "troops": [(troop, battle.sides_by_id[troop.side]) for troop in battle.troops.values()],
    }
    return _render(request, battle, "goal", context)


@require_POST
@gm_key
def remove_goal(request: HttpRequest, caller: Caller) -> HttpResponse:
    goals = dict(GOALS.of(caller.view.battle))
    del goals[_goal(caller.view.battle, request.POST.get("goal", "")).id]
    return _save_goals(caller, goals)


@require_http_methods(["GET", "HEAD", "POST"])
@gm_key
def briefings(request: HttpRequest, caller: Caller) -> HttpResponse:
    battle = caller.view.battle
    if request.method != "POST":
        context = {"briefing": BRIEFING.of(battle), "longest": MAX_BRIEFING}
        return _render(request, battle, "briefings", context)

    def text(name: str, present: str | None) -> str:
        return request.POST.get(name, present or "").replace("\r\n", "\n").strip()

    sides = [to_plain(s) | {"briefing": text(f"side:{s.id}", s.briefing)} for s in battle.sides]
    briefing = text("briefing", BRIEFING.of(battle))
    return _play(caller, {"type": "configure", "briefing": briefing, "sides": sides})


def _goal(battle: AnyBattle, goal_id: str) -> Goal:
    if goal_id not in GOALS.of(battle):
        raise Illegal("stale", "That goal was removed meanwhile.")
    return GOALS.of(battle)[goal_id]


def _read_goal(form: QueryDict, goal_id: str) -> Goal:
    raw: dict[str, Any] = {key: form.get(key, "") for key in ("side", "kind")}
    raw |= {"id": goal_id, "name": form.get("name", "").strip(), "zone": form.get("zone")}
    raw |= {key: bool(form.get(key)) for key in ("decisive", "secret", "leave")}
    raw["troops"] = form.getlist("troops")
    for key, (subject, read) in NUMBERS.items():
        if typed := form.get(key, "").strip():
            try:
                raw[key] = read(typed)
            except ValueError as wanted:
                raise Malformed("invalid", f"{subject} must be {wanted}.") from None
    goal = parse(raw, Goal, "The goal")
    if not getattr(goal, needed := FIELDS_OF[goal.kind][0]):
        message = "Paint a zone first." if needed == "zone" else "Tick at least one troop."
        raise Malformed("invalid", message)
    return goal


def _save_goals(caller: Caller, goals: Mapping[str, Goal]) -> HttpResponse:
    if len(goals) > MAX_GOALS:
        raise Illegal("too_many", f"A battle holds at most {MAX_GOALS} goals.")
    return _play(caller, {"type": "configure", "goals": GOALS.to_json(goals)})


def _play(caller: Caller, command: dict[str, Any]) -> HttpResponse:
    play(caller.key.battle_id, caller.audience, command)
    return HttpResponse(status=204, headers={"HX-Trigger": "done"})


def _render(
    request: HttpRequest, battle: AnyBattle, name: str, context: dict[str, Any]
) -> HttpResponse:
    shared = {"sides": battle.sides, "round": battle.rules.round_word}
    return render(request, f"scenario/{name}.html", shared | context)
