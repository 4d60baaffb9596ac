"""The board as a PNG."""

import io
from urllib.request import ProxyHandler, build_opener

import pytest
from PIL import Image, ImageChops

from battlemap.render import png, rasterize
from battlemap.render.rasterize import Rasterizer, parse
from tests.server.cast import Game, call, ford
from tests.server.files.fixtures import opened, plain


def picture(game, who="gm", **query):
    return opened(game.get("save/picture/", who, **query).content)


def drawn(markup, pictures=None):
    return Rasterizer((200, 50), 1, pictures or {}).draw(parse(markup))


def written(words, family="Inter"):
    return drawn(f'<text y="40" font-size="40" font-family="{family}">{words}</text>').tobytes()


def test_a_picture_to_print_records_one_inch_to_a_square(game):
    image = picture(game, print="")
    inches = [pixels / dpi for pixels, dpi in zip(image.size, image.info["dpi"], strict=True)]
    assert inches == pytest.approx([14, 8], abs=0.01)


def test_a_map_too_large_to_print_is_refused_and_not_offered(game, monkeypatch):
    assert "?print" in game.get("save/").text
    monkeypatch.setattr(png, "MAX_PRINTED_SQUARES", 111)
    refusal = game.get("save/picture/", print="")
    assert refusal.status_code == 400
    for page in (refusal.text, game.get("save/").text):
        assert "up to 111 squares. This one has 112 (14 × 8)" in page
        assert "?print" not in page


def test_the_ground_alone_is_the_picture_of_an_empty_field(game):
    empty = picture(Game(ford(troops=[], figures=[]), setup=True)).tobytes()
    assert picture(game, ground="").tobytes() == empty != picture(game).tobytes()


def test_a_theme_is_for_that_picture_only(game):
    before, on_parchment = picture(game).tobytes(), picture(game, theme="parchment").tobytes()
    assert picture(game).tobytes() == before != on_parchment
    game.do({"type": "style_map", "theme": "parchment"})
    assert picture(game).tobytes() == on_parchment


def test_an_unknown_theme_is_refused(game):
    refusal = game.get("save/picture/", theme="vellum")
    assert refusal.status_code == 400
    assert "vellum" in refusal.text


def test_buttons_on_the_map_are_left_out(db):
    troops = [troop for troop in ford()["troops"] if not troop["hidden"]]
    game = Game(ford(troops=troops, doors=[{"between": [[10, 1], [11, 1]]}]))
    assert 'class="clash"' in game.get().text
    assert ImageChops.difference(picture(game), picture(game, "watcher")).getbbox() is None


@pytest.mark.parametrize("family", ["Inter", "IM FELL English"])
@pytest.mark.parametrize("letters", ["ЖЩяї", "ΦΩάς", "Łżęś"])
def test_our_own_fonts_have_cyrillic_greek_and_polish(letters, family):
    assert not rasterize.NOT_IN_OUR_FONTS.search(letters)
    # Letters that a font lacks are all drawn as the same box.
    assert len({written(letter, family) for letter in letters}) == len(letters)


def test_the_machines_fonts_are_read_only_for_other_scripts(monkeypatch):
    skipped, real = [], rasterize.svg_to_bytes

    def watched(markup, **options):
        skipped.append(options["skip_system_fonts"])
        return real(markup, **options)

    monkeypatch.setattr(rasterize, "svg_to_bytes", watched)
    written("Стража · 4 × 2…")
    written("槍兵")
    assert skipped == [True, False]


def test_an_image_is_one_of_the_battles_pictures_or_nothing(tmp_path):
    (file := tmp_path / "red.webp").write_bytes(plain("red", kind="WEBP"))
    markup = f'<image href="{file}" width="200" height="50" preserveAspectRatio="none"/>'
    assert drawn(markup).getbbox() is None
    blue = drawn(markup, {"red": plain("blue", kind="WEBP")}).getpixel((100, 25))
    assert blue == pytest.approx((0, 0, 255, 255), abs=4)


def test_fine_lines_in_a_shrunken_picture_blend():
    stripes = Image.frombytes("L", (1000, 250), bytes([0, 255] * 125_000))
    stripes.save(file := io.BytesIO(), "WEBP", lossless=True)
    image = drawn('<image href="map/a.webp" width="200" height="50"/>', {"a": file.getvalue()})
    assert image.convert("L").crop((5, 5, 195, 45)).getextrema() == pytest.approx((128, 128), abs=9)


@pytest.mark.parametrize("name", ['"><image href="a.png"/>', "&xxe; ]]> <!--", "Odd \uffff"])
def test_any_name_or_id_is_only_text(db, monkeypatch, name):
    documents, real = [], rasterize.svg_to_bytes
    monkeypatch.setattr(
        rasterize,
        "svg_to_bytes",
        lambda svg, **options: documents.append(svg) or real(svg, **options),
    )
    troop = ford()["troops"][0] | {"id": name, "name": name}
    labels = [{"square": [1, 1], "text": name}]
    game = Game(ford(name=name, troops=[troop], figures=[], labels=labels), setup=True)
    assert game.get("save/picture/").status_code == game.get("save/film/").status_code == 200
    assert documents
    assert not any("<image" in document for document in documents)


def test_the_real_server_draws_it_in_a_child_process(server, small_battle):
    address = f"{server.url}/b/{small_battle['watch']}/save/picture/"
    with build_opener(ProxyHandler({})).open(address) as response:
        assert opened(response.read()).format == "PNG"


@pytest.mark.parametrize("path", ["save/picture/", "save/film/"])
def test_a_banner_is_drawn(db, path):
    game = Game(setup=True)
    assert call("/api/battle/art?troop=pikes", game.keys["gm"], plain("magenta")).status_code == 200
    image = opened(game.get(path, "watcher").content).convert("RGB")
    colours = image.getcolors(image.width * image.height)
    magenta = sum(count for count, (r, g, b) in colours if min(r, b) > 230 and g < 30)
    assert magenta > (image.width / 14) ** 2 / 4, "A quarter of a square"


@pytest.mark.parametrize("path", ["save/picture/", "save/film/"])
def test_a_gates_health_is_written_in_white(db, path):
    def marker(health):
        game = Game(ford(doors=[{"between": [[10, 1], [11, 1]], "health": health}]), setup=True)
        image = opened(game.get(path, "watcher").content).convert("RGB")
        square = image.width / 14
        return image.crop([round(edge * square) for edge in (10.75, 1.3, 11.25, 1.7)])

    markers = [marker(17), marker(88)]
    assert markers[0] != markers[1]
    assert all(image.convert("L").getextrema()[1] > 225 for image in markers)
