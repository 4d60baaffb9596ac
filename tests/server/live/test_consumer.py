"""The socket, on the real server."""

import json
from contextlib import ExitStack

import pytest

from tests.server.browsing import submit
from tests.server.cast import AT_THE_TABLE, FIGHT, RAIDERS_LOSE_BY_9, ford, move, slingers_to
from tests.server.markup import Markup
from tests.server.sockets import close_code, heard, is_let_in, live

PUBLIC = {"pikes", "slingers", "raiders", "archers", "elves"}
KEY_GONE = 4401


@pytest.mark.parametrize("who", AT_THE_TABLE)
def test_a_socket_gets_the_view_and_then_one_message_for_each_change(server, keys, who):
    secret = set() if who in ("enemy", "watcher") else {"guards"}
    changes = [
        (FIGHT | {"dice": RAIDERS_LOSE_BY_9}, {"pikes", "raiders"}),
        ({"type": "undo"}, {"pikes", "raiders"}),
        (slingers_to(1), {"slingers"}),
        (move("guards", (9, 6), (10, 6)), secret),
        ({"type": "end_turn"}, set()),
    ]
    with live(server, keys[who]) as socket:
        view = heard(socket)
        assert (view["type"], view["version"], set(view["troops"])) == ("view", 1, PUBLIC | secret)
        messages = [view]
        for version, (command, changed) in enumerate(changes, 2):
            # Neither a refusal nor a command sent again is a change.
            assert server.command(keys["gm"], slingers_to(99))[0] == 409
            for _ in range(2):
                assert server.command(keys["gm"], command | {"id": version})[0] == 200
            messages.append(message := heard(socket))
            assert (message["version"], set(message["troops"])) == (version, changed)
        socket.send("beat")
        assert heard(socket) == {"type": "beat", "version": 6}
    assert ("guards" in json.dumps(messages).lower()) == bool(secret)


def test_those_who_join_in_the_middle_of_play_miss_nothing_and_hear_nothing_twice(server, keys):
    with ExitStack() as stack:
        sockets = []
        for step in range(8):
            sockets.append(stack.enter_context(live(server, keys["watcher"])))
            server.command(keys["gm"], slingers_to(step + 1, override=True))
        for socket in sockets:
            first = heard(socket)["version"]
            later = range(first + 1, 10)
            assert [heard(socket)["version"] for _ in later] == list(later)


def test_a_socket_hears_nothing_of_another_battle(server, keys):
    with live(server, keys["gm"]) as socket:
        heard(socket)
        server.command(server.create(ford())["gm"], {"type": "start"})
        server.command(keys["gm"], slingers_to(1))
        assert heard(socket)["troops"] == ["slingers"]


def test_the_table_screen_is_sent_only_the_latest_of_the_log(server, keys):
    server.command(keys["gm"], slingers_to(1))
    for query, steps in [("", ["2", "1"]), ("?table", ["2"])]:
        with live(server, keys["watcher"], query=query) as socket:
            assert Markup(heard(socket)["html"]).values("data-step") == steps


def test_nothing_sent_up_a_socket_is_a_command(server, keys):
    with live(server, keys["gm"]) as socket:
        heard(socket)
        for message in (json.dumps(slingers_to(1)), b"\xff", "", "beat"):
            socket.send(message)
        assert heard(socket) == {"type": "beat", "version": 1}


def test_our_own_pages_and_clients_without_an_origin_are_let_in(server, keys):
    assert is_let_in(server, keys["watcher"])
    assert is_let_in(server, keys["watcher"], origin=server.url)


@pytest.mark.parametrize(
    "request_",
    [
        {"origin": "https://elsewhere.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"origin": "http://elsewhere.example", "host": "elsewhere.example"},
    ],
    ids=["another site", "another port", "a sandbox", "a name pointed at us"],
)
def test_a_browser_from_another_origin_is_refused(server, keys, request_):
    assert not is_let_in(server, keys["gm"], **request_)


def test_only_a_battles_key_opens_a_socket(server, keys):
    wrong = [keys["host"], keys["stranger"], f"{keys['gm']}/table", "%00"]
    assert [key for key in wrong if is_let_in(server, key)] == []


def test_replacing_a_key_closes_its_sockets_and_no_others(server, keys):
    with live(server, keys["enemy"]) as enemy, live(server, keys["player"]) as player:
        assert heard(enemy)["version"] == heard(player)["version"]
        submit(server, f"/b/{keys['gm']}/share/replace/", {"role": "side", "side": "red"})
        server.command(keys["gm"], slingers_to(1))
        assert (close_code(enemy), heard(player)["version"]) == (KEY_GONE, 2)
    assert not is_let_in(server, keys["enemy"])


def test_deleting_a_battle_closes_its_sockets(server, keys):
    _, home = server.fetch(f"/host/{server.host_key}/")
    newest = next(path for path in Markup(home).values("hx-post") if "/battles/" in path)
    with live(server, keys["gm"]) as socket:
        heard(socket)
        submit(server, newest, {"action": "delete"})
        assert close_code(socket) == KEY_GONE


@pytest.mark.parametrize("keeps_name", [True, False], ids=["name passed on", "name rewritten"])
def test_a_pasted_tunnel_works_at_once_for_pages_forms_and_sockets(server, keys, keeps_name):
    name, share = "ford.tunnel.example", f"/b/{keys['gm']}/share/"
    host = name if keeps_name else f"localhost:{server.port}"
    tunnel = {"Host": host, "Origin": f"https://{name}"}

    def works():
        page, _ = server.fetch(f"/b/{keys['player']}/", headers={"Host": name})
        form, _ = submit(server, share + "replace/", {"role": "watch"}, **tunnel)
        socket = is_let_in(server, keys["player"], origin=tunnel["Origin"], host=host)
        return [page == 200, form == 200, socket]

    assert works() == [False] * 3
    submit(server, share + "address/", {"address": name})
    try:
        assert works() == [True] * 3
    finally:
        submit(server, share + "address/", {"address": ""})
