"""The ground's drawing follows the squares, has no seams, and is sent piece by piece."""

import io
import json
import re
from itertools import product
from random import Random
from typing import get_args
from xml.etree.ElementTree import fromstring

import pytest
import resvg_py
from django.template.loader import render_to_string
from PIL import Image, ImageChops

from battlemap.access.audience import Audience
from battlemap.models import LogEntry, Role
from battlemap.render import ground_blocks
from battlemap.render.ground_layers import CURVES, HILL, shapes_of
from battlemap.render.messages import Stream
from battlemap.render.region import RenderCache
from battlemap.render.screen import Screen, compared_regions
from battlemap.storage import store
from rules.grid.field import Backdrop, Field, TerrainKind, Theme
from tests.server.cast import Game, ford

KINDS = get_args(TerrainKind)
GM = Screen(Audience(Role.GM))


def scattered(side, keys, patch=1, seed=1):
    random, layers, chosen = Random(seed), {}, {}
    for x, y in product(range(side), repeat=2):
        if key := chosen.setdefault(((x + y // 3) // patch, y // patch), random.choice(keys)):
            layers.setdefault(key, []).append((x, y))
    return {key: tuple(squares) for key, squares in layers.items()}


def drawn(markup, side, square):
    # As for a PNG, the picture's own edges clip the ground, since clipping is slow in resvg.
    markup = markup.replace("<svg ", '<svg overflow="visible" ', 1)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side}00 {side}00">{markup}</svg>'
    png = resvg_py.svg_to_bytes(svg_string=svg, width=side * square, skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA")


def ground(field, **context):
    return render_to_string("board/ground.html", {"field": field, **context})


@pytest.mark.parametrize("patch", [1, 2, 4])
@pytest.mark.parametrize("curve", [*CURVES.values(), HILL])
@pytest.mark.thinned(one_in=4)
def test_a_curved_shape_holds_the_middles_of_its_squares_and_of_no_others(curve, patch):
    squares = scattered(40, ["in", None], patch)["in"]
    paths = ground_blocks.paths_of(ground_blocks.rows_of(squares, 40), curve)
    # The country strokes each shape back out by about its inset.
    width = 2 * curve.inset
    markup = "".join(f'<path d="{path}"/>' for _, path in paths)
    group = f'<g stroke="#000" stroke-linejoin="round" stroke-width="{width}">{markup}</g>'
    alpha = drawn(group, 40, 15).getchannel("A")
    middles = {(x, y): (15 * x + 7, 15 * y + 7) for x, y in product(range(40), repeat=2)}
    assert {s for s, pixel in middles.items() if alpha.getpixel(pixel) > 127} == set(squares)


@pytest.mark.parametrize("theme", ["summer", "parchment"])
def test_the_picture_is_the_same_however_the_map_is_cut(theme, monkeypatch):
    def picture(max_border):
        monkeypatch.setattr(ground_blocks, "MAX_BORDER", max_border)
        ground_blocks._drawn.clear()
        field = Field(20, 20, scattered(20, [*KINDS, None], patch=3), theme=theme)
        markup = ground(field)
        ground_blocks._drawn.clear()
        return markup.count("<path"), drawn(markup, 20, 23).convert("L")

    (few, whole), (many, cut) = picture(10_000), picture(8)
    assert many > 2 * few
    assert sum(ImageChops.difference(whole, cut).histogram()[40:]) < 20


def test_a_bridge_runs_between_its_banks_even_if_it_is_wider_than_long():
    river = tuple((x, 4) for x in (0, 1, 2, 6, 7, 8))
    shapes = shapes_of(Field(9, 9, {"water": river, "bridge": ((3, 4), (4, 4), (5, 4))}))
    assert [path for _, path in shapes["rails"]] == ["M300 400v100M600 400v100"]


def test_each_theme_looks_different_and_thumbnails_share_no_id():
    terrain = scattered(6, KINDS)
    fields = [Field(6, 6, terrain, theme=theme) for theme in get_args(Theme)]
    assert len({drawn(ground(field), 6, 4).tobytes() for field in fields}) == 6
    thumbnails = [fromstring(ground(f, is_thumbnail=True)) for f in (*fields, Field(6, 6))]
    ids = [found.get("id") for svg in thumbnails for found in svg.findall(".//*[@id]")]
    assert len(ids) == len(set(ids))


def test_terrain_lets_a_picture_show_through_and_can_be_switched_off():
    backdrop = Backdrop("0" * 32, (600, 600), 0, 0, 6, 6)
    terrain = {"water": tuple(product(range(6), repeat=2))}

    def alphas(is_marked):
        field = Field(6, 6, terrain, backdrop=backdrop, grid=0, mark_terrain=is_marked)
        return drawn(ground(field), 6, 10).getchannel("A").getextrema()

    assert 40 < alphas(True)[0] < 100
    assert alphas(False) == (0, 0)


class Page:
    """The ground and door handles on a GM's page, kept up to date by pushes."""

    def __init__(self, game):
        self.game, self.root = game, self.fresh(game)
        self.stream = Stream(GM, store.current(game.id))

    @staticmethod
    def fresh(game):
        regions = compared_regions(GM, GM.audience.view(store.current(game.id)))
        parts = (f'<g id="{name}">{regions[name].render()}</g>' for name in ("ground", "doors"))
        return fromstring(f"<svg>{''.join(parts)}</svg>")

    def do(self, command):
        """Gives the size of the push."""
        self.game.do(command)
        entry = LogEntry.objects.filter(battle_id=self.game.id).latest("version")
        push = self.stream.change(entry, store.current(self.game.id), RenderCache())
        for swap in fromstring(f"<all>{self._svg_in(json.loads(push)['html'])}</all>"):
            how, selector = swap.get("hx-swap-oob").split(":")
            for key in selector.replace("#", "").split(","):
                found = self.root.find(f".//*[@id='{key}']")
                if how == "delete":
                    self.root.find(f".//*[@id='{key}']/..").remove(found)
                else:
                    found[:] = [*(found if how == "beforeend" else ()), *swap]
        return len(push.encode())

    @staticmethod
    def _svg_in(html):
        return "".join(
            part for part in re.split(r"(?=<\w+ hx-swap-oob)", html) if part[:4] == "<svg"
        )

    def is_current(self):
        def contents(root):
            return sorted(
                (parent.get("id", ""), child.tag, sorted(child.items()), (child.text or "").strip())
                for parent in root.iter()
                for child in parent
            )

        return contents(self.root) == contents(self.fresh(self.game))


def empty_game(side, **ground):
    file = {**ford(), "troops": [], "figures": [], "walls": [], "width": side, "height": side}
    return Game(file | ground, setup=True)


@pytest.mark.parametrize("patch", [1, 2, 3])
@pytest.mark.thinned(one_in=3)
def test_one_square_wall_or_door_sends_little_and_leaves_the_page_right(db, patch):
    edges = [[[x, y], [x + 1, y]] for x in range(47) for y in range(48)]
    page = Page(
        empty_game(
            48,
            terrain=scattered(48, ["water", "building"], patch),
            heights=scattered(48, ["3", None], patch, seed=2),
            walls=edges[::2],
            doors=[{"between": edge, "open": True} for edge in edges[1::6]],
        )
    )
    # Four blocks meet at square (31, 31).
    commands = [
        {"type": "paint", "terrain": "water", "height": 0, "squares": [[31, 31]]},
        {"type": "paint", "terrain": "building", "squares": [[31, 31]]},
        {"type": "paint", "height": 3, "squares": [[31, 31]]},
        {"type": "build", "barrier": "wall", "edges": [[[31, 30], [31, 31]]]},
        {"type": "build", "barrier": "door", "edges": [[[31, 30], [31, 31]]]},
        {"type": "door", "between": edges[1], "open": False},
        {"type": "label", "square": [3, 3], "text": "Mill <b>"},
        {"type": "label", "square": [3, 3], "text": "Old Mill"},
        {"type": "style_map", "grid": 20},
        {"type": "undo"},
    ]
    assert max(page.do(command) for command in commands) < 30_000
    assert page.is_current()
    for command in {"type": "clear_walls"}, {"type": "style_map", "theme": "night"}:
        page.do(command)
        assert page.is_current()


def test_a_theme_is_saved_undone_and_checked(game):
    assert game.state()["theme"] == "summer"
    game.do({"type": "style_map", "theme": "winter"})
    assert Game(game.state()).state()["theme"] == "winter"
    game.do({"type": "undo"})
    assert game.state()["theme"] == "summer"
    refusal = game.send({"type": "style_map", "theme": "spring"})
    assert refusal.status_code == 400
    assert "spring" in refusal.text
