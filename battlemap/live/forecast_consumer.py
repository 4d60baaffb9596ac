"""The WebSocket that reports on a forecast, or on Balance. Closing the socket cancels it."""

import asyncio
from collections.abc import Generator
from contextlib import closing, suppress
from secrets import randbelow
from threading import Semaphore
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.template.loader import render_to_string

from battlemap.game.forecasts import run_search, tallies
from battlemap.live.socket_auth import admit, query_of
from battlemap.util.json_text import json_text
from battlemap.util.text import whole_number
from rules import Refusal
from rules.balancing.search import MOST_RUNS, Search
from rules.core.battle import AnyBattle
from rules.forecasting import summary

_running = Semaphore(1)
WAIT_SECONDS = 3
"""How long a forecast waits for the one before it to stop."""
FEWEST_SHOWN = 10
SEEDS = 1_000_000

Messages = Generator[dict[str, Any], None, None]


class ForecastConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = "none"
    is_wanted = True

    async def connect(self) -> None:
        caller = await admit(self.scope)
        if caller is None or not caller.audience.is_gm:
            await self.close()
            return
        await self.accept()
        query, view = query_of(self.scope), caller.view
        if "side" in query:
            percent = whole_number(query.get("chance", "")) or 0
            messages = _balance(view.battle, view.version, query["side"], percent)
        else:
            messages = _forecast(view.battle, whole_number(query.get("runs", "")) or 0)
        self.reporter = asyncio.create_task(self._report(_one_at_a_time(messages)))

    async def disconnect(self, code: int) -> None:
        self.is_wanted = False

    async def _report(self, messages: Messages) -> None:
        """Avoids `in_thread`, because a forecast would block the threads that render pushes."""
        try:
            # `send` fails on a socket that has just closed.
            with suppress(OSError, RuntimeError):
                while self.is_wanted and (news := await asyncio.to_thread(next, messages, None)):
                    await self.send(text_data=json_text(news))
                await self.close()
        finally:
            await asyncio.to_thread(messages.close)


def _one_at_a_time(messages: Messages) -> Messages:
    if not _running.acquire(timeout=WAIT_SECONDS):
        yield {"error": "The server is busy with another forecast. Try again when it is done."}
        return
    try:
        yield from messages
    except Refusal as refusal:
        yield {"error": refusal.message}
    finally:
        _running.release()


def _forecast(battle: AnyBattle, runs: int) -> Messages:
    seed = randbelow(SEEDS)
    with closing(tallies(battle, runs, seed)) as totals:
        for total in totals:
            has_enough = total.runs >= min(runs, FEWEST_SHOWN)
            found = summary(battle, total, seed) if has_enough else None
            context = {"found": found, "battle": battle, "sides": battle.sides_by_id}
            html = render_to_string("dialogs/forecast_result.html", context)
            yield {"runs": total.runs, "of": runs, "html": html}


def _balance(battle: AnyBattle, version: int, side: str, percent: int) -> Messages:
    search = Search(battle, side, percent / 100, randbelow(SEEDS))

    def message(of: int) -> dict[str, Any]:
        found = search.summary()
        command = found["command"] and json_text(found["command"] | {"expect": version})
        context = {"found": found, "side": battle.sides_by_id[side], "command": command}
        html = render_to_string("dialogs/forecast_balance.html", context)
        return {"runs": search.runs, "of": of, "html": html}

    with closing(run_search(search)) as steps:
        # The page stops when `runs` reaches `of`, so until the end `of` is out of reach.
        yield from (message(MOST_RUNS + 1) for _ in steps)
    yield message(search.runs)
