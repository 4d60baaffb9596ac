"""Work that blocks for one battle leaves threads for the others."""

import asyncio
from contextlib import asynccontextmanager
from threading import Event
from types import SimpleNamespace

import pytest
from django.http import HttpResponse
from django.urls import resolve

from battlemap.access import callers
from battlemap.live import forecast_consumer, socket_auth
from battlemap.util.threads import in_thread
from battlemap.util.throttle import Throttle
from battlemap.web.handler import PooledHandler
from battlemap.web.queues import LIMITS, Work, work_of
from tests.server.cast import Game

FLOOD = 40
PATIENCE_SECONDS = 30
ROLES = ("gm", "player", "enemy", "watcher")
HOLD = (b"x-hold", b"1")


def scope_of(request, *headers):
    method, address = request.split(" ")
    path, _, query = address.partition("?")
    scope = {"type": "http", "method": method, "path": path, "query_string": query.encode()}
    return scope | {"headers": list(headers)}


def bearer(key):
    return (b"authorization", f"Bearer {key}".encode("latin-1"))


class Server:
    """The real handler, with one view: it blocks if asked to, until the flood is over."""

    def __init__(self):
        self.handler, self.release, self.held = PooledHandler(), Event(), []
        self.handler.get_response = self._respond

    def _respond(self, request):
        if "X-Hold" in request.headers:
            self.held.append(request)
            self.release.wait()
        return HttpResponse()

    async def ask(self, request, *headers, gone=None):
        """Its status, or None if there was no answer."""
        sent, unread = [], [{"type": "http.request"}]

        async def receive():
            if unread:
                return unread.pop()
            await (gone or asyncio.Event()).wait()
            return {"type": "http.disconnect"}

        async def send(message):
            sent.append(message)

        await self.handler(scope_of(request, *headers), receive, send)
        return sent[0]["status"] if sent else None

    @asynccontextmanager
    async def flooded(self, requests, running, gone=None):
        """No more than `running` of them may have reached a thread by the end of the block."""
        flood = asyncio.gather(*(self.ask(*request, HOLD, gone=gone) for request in requests))
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while len(self.held) < running:
                    await asyncio.sleep(0.01)
                yield
            assert len(self.held) == running
        finally:
            self.release.set()
            self.answers = await flood


@pytest.fixture
def game(transactional_db):
    return Game()


@pytest.mark.parametrize(
    "spelling",
    [
        lambda key, n: ("POST /api/battle/preview", bearer(key)),
        lambda key, n: ("POST /api/battle/commands", bearer(key)),
        lambda key, n: (f"GET /b/{key}/suggest/", bearer(f"other{n}")),
        lambda key, n: ("POST /api/battle/preview", bearer("\t" * n + key + "\xa0" * n)),
        lambda key, n: (f"GET /b/{key}/save/film/",),
        lambda key, n: (f"GET /b/{key}/save/picture/",),
    ],
    ids=["previews", "commands", "address", "padded header", "films", "pictures"],
)
def test_costly_work_from_all_of_a_battles_keys_takes_one_thread(game, spelling):
    server, neighbour = Server(), Game().keys["gm"]
    flood = [spelling(game.keys[role], n) for role in ROLES for n in range(FLOOD)]

    async def scene():
        async with server.flooded(flood, running=1):
            assert await server.ask(*spelling(neighbour, 0)) == 200
            for role in ROLES:
                assert await server.ask(f"GET /b/{game.keys[role]}/knock/") == 200
        assert server.answers == [200] * len(flood)

    asyncio.run(scene())


def test_a_keys_flood_lets_the_battles_other_keys_go_next(game):
    server, (watcher, gm) = Server(), (game.keys[role] for role in ("watcher", "gm"))

    async def scene():
        await server.ask(f"GET /b/{gm}/")
        async with server.flooded([(f"GET /b/{watcher}/suggest/",)] * FLOOD, running=1):
            late = asyncio.create_task(server.ask(f"GET /b/{gm}/suggest/", HOLD))
            await server.ask("GET /health")
        await late

    asyncio.run(scene())
    assert server.held[1].path == f"/b/{gm}/suggest/"


def test_watchers_cannot_use_up_the_table_screens_threads(game):
    server, board = Server(), f"GET /b/{game.keys['watcher']}/"
    cookie = (b"cookie", f"{callers.TABLE_COOKIE}=1".encode())

    async def scene():
        async with server.flooded([(f"{board}knock/",)] * FLOOD, running=LIMITS[Work.PAGE].key):
            for path in ("table/", "table/invite/", "knock/?table&origin=x"):
                assert await server.ask(board + path) == 200
            assert await server.ask(f"{board}map/picture.webp", cookie) == 200
            assert await server.ask(f"GET /b/{game.keys['gm']}/") == 200

    asyncio.run(scene())


def test_watchers_cannot_use_up_the_table_screens_throttle(game, client, monkeypatch):
    for name in ("_throttle", "_watchers_throttle"):
        monkeypatch.setattr(callers, name, Throttle(1, burst=3, clock=lambda: 0))
    board = f"/b/{game.keys['watcher']}/"
    assert [client.get(f"{board}knock/").status_code for _ in range(4)] == [204, 204, 204, 429]
    headers = {"Authorization": f"Bearer {game.keys['watcher']}"}
    calls = [client.get("/api/battle", headers=headers) for _ in range(4)]
    assert [call.status_code for call in calls] == [200, 200, 200, 429]
    assert client.get(f"{board}knock/?table").status_code == 204
    page = client.get(f"{board}table/")
    assert (page.status_code, page.cookies[callers.TABLE_COOKIE]["path"]) == (200, f"{board}map/")
    assert client.get(f"{board}map/missing.webp").status_code == 404


def test_a_request_whose_client_has_gone_never_runs(game):
    server, request = Server(), f"GET /b/{game.keys['gm']}/suggest/"

    async def scene():
        gone = asyncio.Event()
        async with server.flooded([(request,)] * FLOOD, running=1, gone=gone):
            gone.set()
            await server.ask("GET /health")
        assert server.answers == [200] + [None] * (FLOOD - 1)
        assert len(server.held) == 1
        assert await asyncio.wait_for(server.ask(request), PATIENCE_SECONDS) == 200

    asyncio.run(scene())


def test_health_is_answered_while_every_request_thread_is_taken(transactional_db):
    server, keys = Server(), [Game().keys["gm"] for _ in range(8)]
    flood = [(f"GET /b/{key}/",) for key in keys]
    flood += [("POST /api/battle/commands", bearer(key)) for key in keys]

    async def scene():
        async with server.flooded(flood, running=16):
            assert await server.ask("GET /health") == 200

    asyncio.run(scene())


def test_watchers_sockets_share_one_check_and_hold_up_nobody(db, monkeypatch):
    release, checked = Event(), []

    def identify(secret, client):
        checked.append(secret)
        if (secret, client) == ("watch", callers.Client.BOARD):
            release.wait()
        return secret

    def admit(secret, query="", *headers):
        route = {"url_route": {"kwargs": {"secret": secret}}}
        return asyncio.create_task(socket_auth.admit(scope_of(f"GET /?{query}", *headers) | route))

    async def scene():
        crowd = [admit("watch") for _ in range(FLOOD)]
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                assert await admit("watch", "table&drawn=1") == "watch"
                assert await admit("gm") == "gm"
                assert await admit("watch", "", (b"origin", b"http://other.invalid")) is None
                crowd.pop(0).cancel()
        finally:
            release.set()
        assert await asyncio.gather(*crowd) == ["watch"] * (FLOOD - 1)
        assert len(checked) == 3
        await admit("watch")
        assert len(checked) == 4

    monkeypatch.setattr(callers, "identify", identify)
    asyncio.run(scene())


KINDS = {
    Work.PAGE: [
        "GET /b/k/card/?figure=",
        "GET /b/k/armies/",
        "GET /b/k/save/",
        "GET /api/battle",
        "GET /b/k/dice/requests/",
    ],
    Work.COMMAND: ["POST /api/battle/commands", "POST /b/k/scenario/goal/"],
    Work.SEARCH: ["POST /b/k/plan/", "POST /b/k/dice/", "GET /b/k/card/?figure=&troop=pikes"],
    Work.RECORD: ["GET /b/k/replay/3/", "GET /b/k/save/report/", "GET /b/k/save/battle/"],
    Work.FILE: [
        "POST /api/battle/map",
        "POST /api/battle/roster",
        "POST /b/k/armies/",
        "POST /b/k/map/measure/",
        "POST /host/a/b/import/",
    ],
}


@pytest.mark.parametrize("work", Work)
def test_real_routes_are_queued_by_their_work_under_any_sub_path(work):
    for scope in map(scope_of, KINDS[work]):
        resolve(scope["path"])
        assert work_of(scope) == work, scope
        assert work_of(scope | {"path": f"/map{scope['path']}", "root_path": "/map"}) == work


def test_forecasts_that_wait_their_turn_hold_up_no_push(db):
    begun, release = Event(), Event()

    def waiting():
        begun.set()
        release.wait()
        yield from ()

    async def nothing():
        pass

    async def scene():
        socket = SimpleNamespace(is_wanted=True, close=nothing)
        report = forecast_consumer.ForecastConsumer._report
        reports = asyncio.gather(*(report(socket, waiting()) for _ in range(FLOOD)))
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not begun.is_set():
                    await asyncio.sleep(0.01)
            assert await asyncio.wait_for(in_thread(str, "pushed"), PATIENCE_SECONDS) == "pushed"
        finally:
            release.set()
        await reports

    asyncio.run(scene())
