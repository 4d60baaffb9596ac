"""The regions of a live page. Each is rendered from a context that can be compared."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from battlemap.access.audience import Audience, View
from battlemap.render import log
from battlemap.render.fog import fog_regions
from battlemap.render.fog_words import fog_bar_region, fog_note_region
from battlemap.render.gates import gates_context, yet_to_batter
from battlemap.render.region import Region, RenderCache
from battlemap.render.reserves import reserve_regions
from battlemap.render.result import ends_as_a_scenario, result_region, ruling_region
from battlemap.render.scenario import briefing_region, moment_of, progress_region
from battlemap.render.troops import dom_id, pieces_of, remains_of
from battlemap.render.turn import commander_context, is_awaited, turn_status_of
from rules.catalogue import PARTS
from rules.common.scenario_warnings import scenario_warnings
from rules.common.troop_json import write_troop

MAP_REGIONS = (
    *("backdrop", "ground", "fallen", "entries", "troops", "doors", "gates", "marks"),
    *("fog", "sightings"),
    *(part.name for part in PARTS if part.region not in (None, "page")),
)


class Screen(NamedTuple):
    """Pages that get the very same pushes."""

    audience: Audience
    is_table: bool = False


def whole_screen(screen: Screen, view: View) -> dict[str, SafeString]:
    """The contents of every region, by the id of the element that holds it."""
    rendered = {name: region.render() for name, region in board_regions(screen, view).items()}
    return rendered | {"log": whole_log(screen, view)}


def board_regions(screen: Screen, view: View) -> dict[str, Region]:
    pieces = {"pieces": pieces_of(view)}
    return {
        "troops": Region("board/troops.html", pieces),
        "marks": Region("board/marks.html", pieces),
        **compared_regions(screen, view),
    }


def whole_log(screen: Screen, view: View) -> SafeString:
    return log.LatestRoll.of(view).html if screen.is_table else log.render_page(view)


def compared_regions(
    screen: Screen, view: View, render_cache: RenderCache | None = None
) -> dict[str, Region]:
    """The regions that are sent again whole when their context changes."""
    once, battle, is_table = (render_cache or RenderCache()).once, view.battle, screen.is_table
    field = battle.field
    backdrop = {
        "width": field.width,
        "height": field.height,
        "backdrop": field.backdrop,
        "base": "../" if is_table else "",
    }
    gates = gates_context(battle, None if is_table else view.audience.actor)
    return {
        "backdrop": Region("board/backdrop.html", backdrop),
        "ground": Region("board/ground.html", {"field": field}),
        "fallen": Region("board/fallen.html", {"remains": once(remains_of, battle)}),
        "gates": Region("board/gates.html", gates),
        "result": result_region(view, is_table=is_table),
        **once(_regions_of_audience, view),
        **({"fog_note": fog_note_region(view)} if is_table else {}),
    }


def _regions_of_audience(view: View) -> dict[str, Region]:
    """Those that a board and a table screen have alike."""
    battle, audience, field = view.battle, view.audience, view.battle.field
    turn_status, sides = turn_status_of(view), battle.sides_by_id
    status = {
        "name": battle.name,
        "own_side": sides.get(audience.side or ""),
        "own_troops": [
            *(figure.name for figure in audience.figures_given(battle)),
            *(t.name for t in battle.on_field if audience.troops and audience.leads(t)),
        ],
        "round": moment_of(battle),
        "in_setup": battle.in_setup,
        "status": turn_status.status,
        "detail": turn_status.detail,
        "reminder": "" if battle.in_setup else yet_to_batter(battle, audience.actor),
        "waiting_for": [sides[side] for side in turn_status.waiting_for],
        "is_your_move": is_awaited(view, turn_status),
        "winners": [sides[side] for side in view.winners],
        "drawn": view.drawn,
        "won_earlier": _won_earlier(view),
    }
    is_played_on = ends_as_a_scenario(view) and bool(status["won_earlier"])
    # The fog is lifted to show the field, which the banner would cover.
    has_banner = view.is_decided and not (is_played_on or battle.turn.fog_lifted)
    banner = {"winners": status["winners"], "is_shown": has_banner}
    slots = [
        (slot, troop.name, sides[troop.side].colour, troop.id == battle.turn.active)
        for slot in turn_status.strip
        for troop in [battle.troops[slot.troop]]
    ]
    regions = {
        "doors": Region("board/doors.html", {"doors": field.plain_doors if audience.is_gm else ()}),
        "status": Region("battle/status.html", status),
        "strip": Region("battle/strip.html", {"slots": slots, "caution": turn_status.caution}),
        "banner": Region("battle/banner.html", banner),
        "progress": progress_region(view),
        "briefing": briefing_region(view),
        **reserve_regions(view),
        **fog_regions(view),
    }
    if audience.is_gm:
        regions |= {"ruling": ruling_region(view), "fog_bar": fog_bar_region(view)}
    for part in (part for part in battle.parts if part.region):
        regions[part.name] = Region(f"board/{part.name}.html", part.context(battle, audience.actor))
    if audience.actor:
        prompts = [
            {**write_troop(battle, troop), "key": dom_id(troop.id), "side": sides[troop.side]}
            for troop in (battle.troops[troop_id] for troop_id in turn_status.prompts)
            if audience.leads(troop)
        ]
        # No offer is highlighted if a single prompt's button is, or there is nothing to play.
        is_calm = len(prompts) == 1 or view.is_decided or not battle.troops
        warnings = scenario_warnings(battle) if audience.is_gm and battle.in_setup else []
        offers = {"offers": turn_status.offers, "is_calm": is_calm, "warnings": warnings}
        offers["offers_result"] = view.is_decided and not prompts
        regions |= {
            "history": Region("battle/history.html", {"undo": view.undo, "redo": view.redo}),
            "offers": Region("battle/offers.html", offers),
            "commander": Region("battle/commander.html", commander_context(view)),
            "prompts": Region(f"{battle.rules.id}/prompts.html", {"troops": prompts}),
        }
    return regions


def _won_earlier(view: View) -> str:
    """The round of the result, once play has gone on past it."""
    turn, called = view.battle.turn, view.battle.rules.round_word
    return "" if turn.won_in in (None, turn.round) else f"{called} {turn.won_in}"
