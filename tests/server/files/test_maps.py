"""Map files, sent to a battle."""

import base64
import json
import struct
import zlib

import pytest
from PIL import Image

from battlemap.models import MapImage
from battlemap.util.limits import LARGE_FILE
from tests.server.cast import AT_THE_TABLE, Game, ford, reason, refusal
from tests.server.files.fixtures import line, plain, saved, send_map, uvtt, xlsx

NOISE = Image.effect_noise((120, 120), 60)


@pytest.fixture
def empty(db):
    return Game(ford(troops=[]), setup=True)


def laid(game, data, name=""):
    response = send_map(game, data, name)
    assert response.status_code == 200, response.text
    return game.state()


def upright(x, *rows):
    """The edges along the grid line at `x`."""
    return [[[x - 1, y], [x, y]] for y in rows]


def claiming(width, height):
    """A small PNG whose header gives another size."""
    png, header = plain(), b"IHDR" + struct.pack(">II5B", width, height, 8, 2, 0, 0, 0)
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def test_a_picture_is_cached_privately_and_served_only_to_its_own_battle(game):
    path = f"map/{laid(game, plain())['backdrop']['image']}.webp"
    for who in AT_THE_TABLE:
        response = game.get(path, who)
        assert (response.status_code, response["Content-Type"]) == (200, "image/webp")
        assert response["Cache-Control"] == "private, max-age=31536000, immutable"
    others = [game.get(path, "host"), game.get(path, "stranger"), Game().get(path)]
    assert [response.status_code for response in others] == [404] * 3


@pytest.mark.parametrize(("name", "size"), [("Keep 28x16.png", (28, 16)), ("9x9.png", (14, 8))])
def test_a_size_in_the_name_is_taken_if_it_fits_the_picture(empty, name, size):
    state = laid(empty, plain(), name)
    assert (state["width"], state["height"]) == size


def printed(left, top):
    """Forty squares of 69.5 px by twelve."""
    image = Image.new("L", (2780 + 2 * left, 834 + 2 * top), 210)
    for n in range(41):
        x, y = int(left + n * 69.5 + n % 4 / 4), int(top + n * 69.5 + n % 4 / 4)
        image.paste(60, (x - 1, 0, x + 1, image.height))
        image.paste(60, (0, y - 1, image.width, y + 1))
    return saved(image)


def assert_lines_up(game, left, top):
    backdrop = game.state()["backdrop"]
    for start, extent, pixels, margin, count in (
        ("x", "width", backdrop["pixels"][0], left, 40),
        ("y", "height", backdrop["pixels"][1], top, 12),
    ):
        for at in (margin, margin + count * 69.5):
            squares = backdrop[start] + at * backdrop[extent] / pixels
            assert abs(squares - round(squares)) * 69.5 <= 1


@pytest.mark.parametrize(
    ("margins", "fields"),
    [((0, 0), {"columns": 40}), ((23, 61), {"square": 69.5, "left": 23, "top": 61})],
)
def test_a_fractional_square_given_by_number_holds_to_the_far_edge(empty, margins, fields):
    laid(empty, printed(*margins))
    empty.do({"type": "align_picture", **fields})
    assert_lines_up(empty, *margins)


@pytest.mark.parametrize("slips", [(3, -2, -3, 4), (-4, 3, 4, 0), (9, 5, -6, 2)])
@pytest.mark.thinned(one_in=3)
def test_a_sloppy_drag_holds_to_the_far_edge(empty, slips):
    backdrop = laid(empty, printed(23, 40))["backdrop"]
    exact = (23 + 139, 40 + 139, 23 + 347.5, 40 + 347.5)
    scale = backdrop["width"] / backdrop["pixels"][0]
    corners = [(at + slip) * scale for at, slip in zip(exact, slips, strict=True)]
    empty.do(empty.ask("map/measure/", {"corners": corners, "across": 3}).json()["command"])
    assert_lines_up(empty, 23, 40)


def test_a_cropped_export_has_its_origin_taken_off_and_its_far_walls_dropped(empty):
    walls = [line((12, -5), (12, 22)), line((1, 1), (1, 9)), line((13, 21), (13, 21))]
    state = laid(empty, uvtt(origin=(10, 20), line_of_sight=walls))
    assert (state["width"], state["height"], state["walls"]) == (8, 6, upright(2, 0, 1))


@pytest.mark.parametrize(
    "fields", [{"format": 0.2}, {"format": 1.0, "lights": [1], "portals": None}]
)
def test_any_format_missing_lists_and_extra_keys_are_taken(empty, fields):
    state = laid(empty, uvtt(**fields))
    assert (state["walls"], state["backdrop"]["pixels"]) == ([], [80, 60])


@pytest.mark.parametrize("kind", ["JPEG", "WEBP"])
def test_a_fractional_size_and_origin_go_by_the_picture_not_by_pixels_per_grid(empty, kind):
    image = base64.b64encode(plain(size=(75, 60), kind=kind)).decode()
    walls = [line((3.6, 0.25), (3.6, 1.25))]
    state = laid(empty, uvtt((7.5, 6), (0.6, 0.25), image=image, line_of_sight=walls))
    assert (state["width"], state["backdrop"]["width"], state["walls"]) == (8, 7.5, upright(3, 0))


def test_a_door_goes_by_its_bounds_and_opens_as_one(empty):
    portal = {"position": {"x": 1, "y": 1}, "bounds": line((5, 1), (5, 3)), "closed": True}
    short = {"bounds": line((2, 2.05), (2, 2.45))}
    state = laid(empty, uvtt(portals=[portal, short], line_of_sight=[line((5, 0), (5, 4))]))
    assert sorted(state["walls"]) == upright(2, 2) + upright(5, 0, 1, 2, 3)
    assert [door["between"] for door in state["doors"]] == upright(2, 2) + upright(5, 1, 2)
    empty.do({"type": "door", "between": upright(5, 1)[0], "open": True})
    assert sorted(empty.state()["walls"]) == upright(2, 2) + upright(5, 0, 3)


def test_objects_count_as_walls_if_the_gm_says_so_or_there_are_no_others(empty):
    objects, walls = [line((2, 0), (2, 1))], [line((4, 0), (4, 1))]
    assert laid(empty, uvtt(objects_line_of_sight=objects))["walls"] == upright(2, 0)
    both = uvtt(objects_line_of_sight=objects, line_of_sight=walls)
    assert laid(empty, both)["walls"] == upright(4, 0)
    empty.do({"type": "style_map", "objects_block": True})
    assert sorted(empty.state()["walls"]) == upright(2, 0) + upright(4, 0)


BAD_MAPS = {
    **{
        f"cut {kind}": (saved(NOISE, kind)[:3000], 400, "cut short")
        for kind in ("PNG", "JPEG", "WEBP", "TIFF", "AVIF", "GIF", "BMP")
    },
    "cut LZW": (saved(NOISE, "TIFF", compression="tiff_lzw")[:3000], 400, "cut short"),
    "cut header": (plain()[:20], 400, "cut short"),
    "cut VTT": (uvtt()[:-40], 400, "cut short"),
    "empty": (b"", 400, "is empty"),
    "VTT under a comment": (b"// The inn\n" + uvtt(), 400, "text before its opening"),
    "HEIC": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", 400, "HEIC picture"),
    "HEIF": (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic", 400, "as PNG or JPEG"),
    "PDF": (plain(kind="PDF"), 400, "PDF document"),
    "SVG": (b'<svg xmlns="http://www.w3.org/2000/svg"/>', 400, "SVG drawing"),
    "SVG with a prolog": (b'<?xml version="1.0"?>\n<!-- Inn -->\n<svg/>', 400, "SVG drawing"),
    "animated map": (b"\x1aE\xdf\xa3\x9fB\x86\x81\x01", 400, "a video"),
    "map pack": (xlsx([]), 400, "ZIP archive"),
    "Foundry scene": (b'{"grid": {"size": 70}, "walls": []}', 400, "Foundry scene"),
    "Dungeondraft save": (b'{"header": {}, "world": {}}', 400, "as Universal VTT"),
    "other JSON": (b'{"name": "Inn"}', 400, "Universal VTT file needs"),
    "trailing comma": (b'{\n"image": "",}', 400, "at line 2"),
    "army list": (b"Name,Attack\nPikes,melee", 400, "not a PNG"),
    "battle file": (json.dumps(ford()).encode(), 400, "is a battle file"),
    "no width": (uvtt((0, 20)), 400, "5 to 200"),
    "too wide": (uvtt((201, 20)), 400, "5 to 200"),
    "too many pixels": (claiming(16_000, 10_000), 413, "150 megapixels"),
    "stranding": (uvtt((8, 8)), 409, "Guards"),
}


@pytest.mark.parametrize("case", BAD_MAPS)
def test_a_bad_map_is_refused_and_leaves_nothing(game, case):
    data, status, words = BAD_MAPS[case]
    before, response = game.state(), send_map(game, data)
    assert response.status_code == status
    assert words in reason(response)
    assert (game.state(), MapImage.objects.count()) == (before, 0)


def test_a_file_over_the_limit_is_refused_unread(game):
    headers = {"Authorization": f"Bearer {game.keys['gm']}"}
    response = game.client.post(
        "/api/battle/map", plain(), "image/png", headers=headers, CONTENT_LENGTH=LARGE_FILE + 1
    )
    assert refusal(response) == (413, "too_large")
    assert "150 MB" in reason(response)


def test_the_real_server_reads_a_map_and_refuses_one_in_a_child_process(server, keys):
    headers = {"Authorization": f"Bearer {keys['gm']}"}
    assert server.fetch("/api/battle/map", plain(), headers)[0] == 200
    status, text = server.fetch("/api/battle/map", claiming(16_000, 10_000), headers)
    assert (status, json.loads(text)["error"]["code"]) == (413, "too_large")
    assert server.state(keys["watcher"])["backdrop"]["pixels"] == [140, 80]
