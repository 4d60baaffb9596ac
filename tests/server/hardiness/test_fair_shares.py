"""Work that blocks for one battle leaves threads for the others."""

import asyncio
from threading import Event
from types import SimpleNamespace

import pytest
from django.http import HttpResponse

from battlemap.handler import AT_ONCE_FOR_ONE_KEY, PooledHandler
from battlemap.live import forecaster
from battlemap.threads import in_thread

FLOOD = 40
PATIENCE_SECONDS = 10


async def ask(handler, path, authorization=""):
    sent, headers = [], [(b"authorization", authorization.encode("latin-1"))]

    async def receive():
        return {"type": "http.request"}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "GET", "path": path, "headers": headers}
    await handler(scope, receive, send)
    return sent[0]["status"]


@pytest.mark.parametrize(
    "spelling",
    [
        lambda n: ("/api/battle/preview", "Bearer dear"),
        lambda n: ("/b/dear/suggest/", f"Bearer other{n}"),
        lambda n: ("/api/battle/preview", "bearer " + "\t" * n + "dear" + "\xa0" * n),
    ],
    ids=["header", "address", "padded header"],
)
def test_one_keys_flood_leaves_threads_for_other_battles(db, monkeypatch, spelling):
    handler, release, running = PooledHandler(), Event(), []

    def respond(request):
        if request.path != "/b/other/":
            running.append(request)
            release.wait()
        return HttpResponse()

    async def scene():
        flood = asyncio.gather(*(ask(handler, *spelling(n)) for n in range(FLOOD)))
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while len(running) < AT_ONCE_FOR_ONE_KEY:
                    await asyncio.sleep(0.01)
                assert await ask(handler, "/b/other/") == 200
            assert len(running) == AT_ONCE_FOR_ONE_KEY
        finally:
            release.set()
        assert await flood == [200] * FLOOD

    monkeypatch.setattr(handler, "get_response", respond)
    asyncio.run(scene())


def test_forecasts_that_wait_their_turn_hold_up_no_push(db):
    release = Event()

    def waiting():
        release.wait()
        yield from ()

    async def nothing():
        pass

    async def scene():
        socket = SimpleNamespace(is_wanted=True, close=nothing)
        report = forecaster.ForecastConsumer._report
        reports = asyncio.gather(*(report(socket, waiting()) for _ in range(FLOOD)))
        await asyncio.sleep(0.05)
        try:
            assert await asyncio.wait_for(in_thread(str, "pushed"), PATIENCE_SECONDS) == "pushed"
        finally:
            release.set()
        await reports

    asyncio.run(scene())
