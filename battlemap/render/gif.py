"""A battle as an animated GIF."""

import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.template.loader import render_to_string
from PIL import Image

from battlemap.access.audience import View
from battlemap.render import palette
from battlemap.render.board_image import DrawnGround
from battlemap.render.label import text_width
from battlemap.render.outline import UNIT
from battlemap.render.rasterize import Rasterizer, parse
from battlemap.render.result import Result
from battlemap.render.scenario import moment_of
from rules.grid.area import Area

LONGEST_SIDE = 1000
NARROWEST = 480
CAPTION_HEIGHT = 62
RESULT_WIDTH, RESULT_LINE = 560, 28
MAX_FRAMES = 150
MAX_TROOPS_DRAWN = 15_000
"""In all frames together, which bounds the time that a huge battle takes."""


class GifFrame(NamedTuple):
    view: View
    caption: str
    milliseconds: int
    result: Result | None = None
    """Drawn over the board."""


class _Line(NamedTuple):
    words: str
    x: int = 20
    size: int = 17
    colour: str = "#ffffff"
    swatch: str = ""


def draw_gif(shots: Sequence[GifFrame], pictures: Mapping[str, bytes]) -> bytes:
    frames, gif = _frames(shots, pictures), io.BytesIO()
    durations = [shot.milliseconds for shot in shots]
    next(frames).save(gif, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)
    return gif.getvalue()


def _frames(shots: Sequence[GifFrame], pictures: Mapping[str, bytes]) -> Iterator[Image.Image]:
    ground, size, colours = None, None, None
    has_fog = any(shot.view.ground_in_sight is not None for shot in shots)
    for view, caption, _, result in shots:
        battle, field = view.battle, view.battle.field
        if ground is None or field != ground.field:
            square = min(UNIT, LONGEST_SIDE // max(field.width, field.height))
            ground, colours = DrawnGround(view, pictures, square), None
        board = ground.with_pieces(view)
        size = size or (max(board.width, NARROWEST), board.height + CAPTION_HEIGHT)
        board.thumbnail((size[0], size[1] - CAPTION_HEIGHT))
        frame = Image.new("RGB", size, palette.INK)
        frame.paste(board, ((size[0] - board.width) // 2, 0))
        _write_caption(frame, f"{battle.name} · {moment_of(battle)}", caption)
        if result:
            _draw_result(frame, result)
        # With one palette the ground is the same in every frame, and is stored only once.
        colours = colours or _palette_for(
            _lit_and_dimmed(frame, ground, view) if has_fog else frame
        )
        yield frame.quantize(palette=colours, dither=Image.Dither.NONE)


def _lit_and_dimmed(frame: Image.Image, ground: DrawnGround, view: View) -> Image.Image:
    """The frame with two more boards under it, since any ground may later be in sight or not."""
    sample = Image.new("RGB", (frame.width, 3 * frame.height), palette.INK)
    sample.paste(frame)
    for row, in_sight in enumerate((None, Area(ground.field.width)), 1):
        board = ground.with_pieces(replace(view, ground_in_sight=in_sight))
        sample.paste(board, (0, row * frame.height))
    return sample


def _palette_for(frame: Image.Image) -> Image.Image:
    """Includes the colours of sides and marks that appear only in later frames."""
    fixed = [palette.GOLD, "#ffffff", *(c for pair in palette.SIDES.values() for c in pair)]
    # The first method keeps the grass smooth, and the second keeps small things their colour.
    methods, share = (Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE), (255 - len(fixed)) // 2
    found = [level for way in methods for level in frame.quantize(share, way).getpalette() or []]
    colours = Image.new("P", (1, 1))
    colours.putpalette([*(level for c in fixed for level in bytes.fromhex(c[1:])), *found])
    return colours


def _write_caption(frame: Image.Image, title: str, caption: str) -> None:
    room = frame.width - 24
    context = {"title": _shortened(title, 15, room), "caption": _shortened(caption, 20, room)}
    markup = render_to_string("pictures/caption.html", context | {"palette": palette})
    strip = Rasterizer((frame.width, CAPTION_HEIGHT), 1, {}).draw(parse(markup))
    frame.paste(strip, (0, frame.height - CAPTION_HEIGHT))


def _draw_result(frame: Image.Image, result: Result) -> None:
    lines = [_Line(result.headline, size=26, colour=palette.GOLD), _Line(result.why)]
    for side, goals, losses, _ in result.sides:
        heading = ": ".join(filter(None, (side.name, losses)))
        lines.append(_Line(heading, x=42, swatch=palette.SIDES[side.colour or "black"][0]))
        lines += [
            _Line(f"Met: {goal.title}", 42, 15, palette.GOLD)
            if goal.is_met
            else _Line(f"Failed: {goal.title}", 42, 15)
            for goal in goals
        ]
    most = max(frame.height // RESULT_LINE - 1, 2)
    if len(lines) > most:
        lines[most - 1 :] = [_Line("More is in the report.", size=15)]
    width, height = min(RESULT_WIDTH, frame.width - 24), (len(lines) + 1) * RESULT_LINE
    placed = [
        line._asdict()
        | {
            "words": _shortened(line.words, line.size, width - line.x - 20),
            "y": 10 + number * RESULT_LINE,
        }
        for number, line in enumerate(lines, 1)
    ]
    markup = render_to_string("pictures/result.html", {"lines": placed, "palette": palette})
    card = Rasterizer((width, height), 1, {}).draw(parse(markup))
    top = max(frame.height - CAPTION_HEIGHT - height, 0) // 2
    frame.paste(card, ((frame.width - width) // 2, top))


def _shortened(words: str, font_size: int, room: int) -> str:
    words = words[:200]
    while text_width(words) * font_size > room:
        words = words[:-2] + "…"
    return words
