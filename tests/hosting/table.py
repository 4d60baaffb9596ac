"""What a GM does to a battle on a real server."""

import io
import json
import re
from contextlib import contextmanager
from zlib import crc32

from PIL import Image

from tests.server.browsing import submit
from tests.server.sockets import heard, live


def do(server, key, kind, **fields):
    status, answer = server.command(key, {"type": kind, **fields})
    assert status == 200, answer
    return answer


def position(server, key):
    """The state without its version, which even an undo raises."""
    return {name: value for name, value in server.state(key).items() if name != "version"}


def upload_map(server, key):
    _upload_picture(server, key, "map")


def upload_art(server, key, owner):
    _upload_picture(server, key, f"art?{owner}", colour=f"#{crc32(owner.encode()) >> 8:06x}")


def _upload_picture(server, key, address, colour="olive"):
    picture = io.BytesIO()
    Image.new("RGB", (140, 80), colour).save(picture, "PNG")
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "image/png"}
    status, answer = server.fetch(f"/api/battle/{address}", picture.getvalue(), headers)
    assert status == 200, answer


def map_picture(server, key):
    digest = server.state(key)["backdrop"]["image"]
    status, webp = server.fetch_bytes(f"/b/{key}/map/{digest}.webp")
    assert status == 200
    return Image.open(io.BytesIO(webp))


def stage(server, key, **changes):
    """Gives the whole staging."""
    headers = {"Content-Type": "application/json"}
    status, answer = server.fetch(f"/b/{key}/stage/", json.dumps(changes).encode(), headers)
    assert status == 200, answer
    return json.loads(answer)["staging"]


def give(server, key, player, troop, **others):
    """Gives the key of the player's own link."""
    form = {"player": player, "troop": troop, **others}
    status, dialog = submit(server, f"/b/{key}/share/give/", form)
    assert status == 200, dialog
    return re.search(rf'{player} <small>.*?href="/b/(\w+)/"', dialog, re.S)[1]


@contextmanager
def page_of(server, key, name=""):
    """A socket that has said hello, as a page does."""
    with live(server, key) as socket:
        assert heard(socket)["type"] == "view"
        socket.send(json.dumps({"type": "hello", "name": name}))
        assert heard(socket)["type"] == "staging"
        yield socket
