"""The markup by which htmx puts a region, or only its changed pieces, into a page."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.utils.safestring import SafeString

from battlemap.render.ground import door_swap, ground_swaps, has_same_frame
from battlemap.render.region import Region, RenderCache, Swap
from battlemap.render.scenario import changed_rows
from battlemap.render.screen import MAP_REGIONS
from battlemap.render.sightings import sightings_swap
from battlemap.render.troops import Piece, dom_id
from rules.grid.field import Field


def fill(region: str, contents: SafeString, how: str = "innerHTML") -> str:
    # Outside an <svg> parent, shapes would be parsed as HTML and be invisible.
    tag = "svg" if region in MAP_REGIONS else "div"
    return f'<{tag} hx-swap-oob="{how}:#{region}">{contents}</{tag}>'


def region_swaps(
    name: str, was: Region, region: Region, old: Field, new: Field, render_cache: RenderCache
) -> Iterable[str]:
    """The ground, its doors and the sightings may be large, so only changed pieces are sent."""
    if name == "ground" and has_same_frame(old, new):
        return map(_swap_markup, ground_swaps(old, new))
    if name == "sightings":
        return [_swap_markup(sightings_swap(was, region))]
    if name == "fallen":
        return [_fallen_swap(was, region, render_cache)]
    if name == "doors":
        return [_swap_markup(door_swap(old, new))]
    return [fill(name, render_cache.render(region))]


def _fallen_swap(old: Region, new: Region, render_cache: RenderCache) -> str:
    """Hundreds may have fallen, so a further loss is sent by itself."""
    before, after = Counter(old.context["remains"]), Counter(new.context["remains"])
    if before - after:
        return fill("fallen", render_cache.render(new))
    added = Region(new.template, {"remains": list((after - before).elements())})
    return fill("fallen", render_cache.render(added), "beforeend")


def progress_swaps(old: Region, new: Region, render_cache: RenderCache) -> list[str]:
    """A move may take a zone, and then costs only that goal's row."""
    if (rows := changed_rows(old, new)) is None:
        return [fill("progress", render_cache.render(new))]
    template = "scenario/progress_row.html"
    return [fill(row.key, render_cache.render(Region(template, {"row": row}))) for row in rows]


def _swap_markup(swap: Swap) -> str:
    if swap.gone is None:
        return f'<svg hx-swap-oob="innerHTML:#{swap.group}">{swap.added}</svg>'
    selector = ",".join(f"#{key}" for key in swap.gone)
    removal = f'<svg hx-swap-oob="delete:{selector}"></svg>' if swap.gone else ""
    return f'{removal}<svg hx-swap-oob="beforeend:#{swap.group}">{swap.added}</svg>'


def piece_swaps(
    troop_id: str, was_drawn: bool, now: Piece | None, render_cache: RenderCache
) -> Iterator[str]:
    if was_drawn:
        key = dom_id(troop_id)
        yield f'<svg hx-swap-oob="delete:#troops-{key},#marks-{key}"></svg>'
    if now:
        # Only the outermost tag says who commands a troop, so the rest serves everybody.
        for_anyone = replace(now, is_commanded=False)
        troop = Region("board/troops.html", {"pieces": [now]})
        yield fill("troops", render_cache.render(troop), "beforeend")
        yield fill(
            "marks",
            render_cache.render(Region("board/marks.html", {"pieces": [for_anyone]})),
            "beforeend",
        )
