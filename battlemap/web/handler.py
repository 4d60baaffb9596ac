"""Runs each whole request in one call to a thread pool.

Django's own ASGI handler starts a thread and a database connection for every request, and
switches threads twice for each middleware, which takes longer than playing a move.
"""

import tempfile
from contextlib import nullcontext, suppress
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.http import HttpResponseBase
from django.urls import set_script_prefix

from battlemap.util.threads import FOR_HEALTH, FOR_REQUESTS
from battlemap.web.api.json_io import refusal_response
from battlemap.web.queues import path_of, request_turn
from rules import Refusal


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._respond_in = {
            pool: sync_to_async(self._respond, thread_sensitive=False, executor=pool)
            for pool in (FOR_HEALTH, FOR_REQUESTS)
        }
        # gettempdir() writes a test file once. Call it before the disk can fill.
        with suppress(OSError):
            tempfile.gettempdir()

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        response: HttpResponseBase
        with suppress(RequestAborted):
            try:
                body = await self.read_body(receive)
            except OSError as error:
                cause = error.strerror
                message = f"Nothing changed, because the upload could not be kept: {cause}."
                response = refusal_response(Refusal("storage", message), 503)
            else:
                with body:
                    response = await self._respond_in_turn(scope, receive, body)
            await self.send_response(response, send)

    async def read_body(self, receive: Any) -> Any:
        """Drains the body even on a disk error, since many clients read no response until then."""
        has_more = True

        async def receive_next() -> Any:
            nonlocal has_more
            has_more = (message := await receive()).get("more_body", False)
            return message

        try:
            return await super().read_body(receive_next)
        except OSError:
            while has_more:
                await receive_next()
            raise

    async def _respond_in_turn(self, scope: Any, receive: Any, body: IO[bytes]) -> HttpResponseBase:
        is_health = path_of(scope) == "/health"
        pool = FOR_HEALTH if is_health else FOR_REQUESTS
        async with nullcontext() if is_health else request_turn(scope, receive):
            return await self._respond_in[pool](scope, body)

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        response.close()
        return response
