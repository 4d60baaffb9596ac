"""Drags, pings and the rest, over real sockets."""

import json
import re
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest
from django.conf import settings

from tests.server.cast import AT_THE_TABLE, rename
from tests.server.sockets import close_code, heard, live

PING = {"type": "ping", "square": [1, 2]}
LOOK = {"type": "look", "frame": {"x": 1, "y": 1, "width": 5, "height": 5}}


def drag(*troops):
    return {"type": "drag", "placements": [{"troop": t, "squares": [[4, 4]]} for t in troops]}


@pytest.fixture
def pages(server, keys):
    """Everybody's socket, once it has said hello."""
    with ExitStack() as stack:
        opened = {who: stack.enter_context(live(server, keys[who])) for who in AT_THE_TABLE}
        opened["table"] = stack.enter_context(live(server, keys["watcher"], query="?table"))
        for who, page in opened.items():
            assert heard(page)["type"] == "view"
            page.send(json.dumps({"type": "hello", "name": who.title()}))
            assert heard(page)["type"] == "staging"
        yield opened


def so_far(page):
    """A beat is answered in its turn, so all that was on its way comes first."""
    page.send("beat")
    messages = []
    while (message := heard(page))["type"] != "beat":
        messages.append(message)
    return [message for message in messages if message["type"] != "who_is_online"]


def relayed(pages, sender, signal):
    pages[sender].send(signal if isinstance(signal, str | bytes) else json.dumps(signal))
    told = {who: so_far(pages[who]) for who in sorted(pages, key=lambda who: who != sender)}
    return {who: messages for who, messages in told.items() if messages}


def test_a_client_that_never_says_hello_gets_only_the_view_and_changes(server, keys, pages):
    with live(server, keys["gm"]) as script:
        assert heard(script)["type"] == "view"
        assert relayed(pages, "player", PING)
        server.call(f"/b/{keys['gm']}/stage/", keys["gm"], {"curtain": True})
        assert heard(pages["table"])["staging"]["curtain"]
        server.command(keys["gm"], rename("Next"))
        assert heard(script)["type"] == "change"


def test_a_ping_and_a_measurement_reach_everyone_under_the_senders_name(pages):
    told = relayed(pages, "player", PING | {"sender": {"name": "GM"}})
    assert {who: m["sender"]["name"] for who, [m] in told.items()} == dict.fromkeys(pages, "Player")
    told = relayed(pages, "gm", {"type": "measure", "start": [0, 0], "end": [5, 0]})
    assert told.keys() == pages.keys()
    assert told["table"][0]["words"].startswith("5 ")


def test_a_drag_is_shown_to_the_others_less_the_troops_hidden_from_each(pages):
    told = relayed(pages, "player", drag("slingers", "guards"))
    seen = {who: len(message["placements"]) for who, [message] in told.items()}
    assert seen == {"gm": 2, "ally": 2, "enemy": 1, "watcher": 1, "table": 1}
    for is_over in (False, True):
        told = relayed(pages, "player", drag("guards") | {"is_over": is_over})
        assert told.keys() == {"gm", "ally"}


def test_the_gms_camera_reaches_only_the_table_screen(pages):
    assert relayed(pages, "gm", LOOK).keys() == {"table"}


def test_nobody_sends_what_is_not_theirs_to_send(pages):
    for who, signal in [
        ("watcher", PING),
        ("table", drag("pikes")),
        ("enemy", drag("pikes")),
        ("player", drag("pikes", "raiders")),
        ("player", LOOK),
        ("player", {"type": "skip"}),
    ]:
        assert relayed(pages, who, signal) == {}, (who, signal)


def test_a_paused_player_may_point_but_not_drag(server, keys, pages):
    server.call(f"/b/{keys['gm']}/stage/", keys["gm"], {"paused": True})
    assert heard(pages["player"])["staging"]["paused"]
    for page in pages.values():
        so_far(page)
    assert relayed(pages, "player", drag("slingers")) == {}
    assert relayed(pages, "player", PING).keys() == pages.keys()


def test_junk_is_ignored_and_the_socket_stays_open(pages):
    off_the_map, long_name = PING | {"square": [10**9, 0]}, {"type": "hello", "name": "x" * 999}
    for junk in ("", "{", "[" * 2000, b"\xff", [], {}, drag(), drag("x"), off_the_map, long_name):
        assert relayed(pages, "gm", junk) == {}, junk
    assert relayed(pages, "gm", PING)


def test_a_players_socket_closes_when_their_troops_change_or_they_are_dismissed(server, keys):
    token = "t" * 32

    def submit(path, **form):
        headers = {"Cookie": f"{settings.CSRF_COOKIE_NAME}={token}", "X-CSRFToken": token}
        status, text = server.fetch(f"/b/{keys['gm']}/{path}", urlencode(form).encode(), headers)
        assert status == 200, text
        return text

    dialog = submit("share/give/", player="Ann", troop="pikes")
    [key] = set(re.findall(r"/b/(\w+)/", dialog)) - set(keys.values())
    with live(server, key) as page:
        assert heard(page)["type"] == "view"
        submit("share/give/", player="Bob", troop="pikes")
        assert close_code(page) == 4409
    with live(server, key) as page:
        assert heard(page)["type"] == "view"
        submit("share/dismiss/", player="Ann")
        assert close_code(page) == 4401
