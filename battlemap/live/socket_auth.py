"""Who may open a socket."""

import asyncio
from hashlib import sha256
from typing import Any
from urllib.parse import parse_qsl

from battlemap.access import addresses, callers
from battlemap.access.audience import Audience
from battlemap.util.json_text import json_text
from battlemap.util.threads import in_thread
from rules import Refusal

_checks: dict[object, asyncio.Task[callers.Caller | None]] = {}
"""Checks in progress, by their arguments."""


async def admit(scope: dict[str, Any]) -> callers.Caller | None:
    """Identical requests share one check, so that a crowd uses only one thread."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    args = (
        scope["url_route"]["kwargs"].get("secret", ""),
        callers.Client.TABLE if "table" in query_of(scope) else callers.Client.BOARD,
        headers.get(b"origin"),
        headers.get(b"host", ""),
    )
    if args not in _checks:
        check = _checks[args] = asyncio.create_task(in_thread(_identify, *args))
        check.add_done_callback(lambda _: _checks.pop(args))
    return await asyncio.shield(_checks[args])


def _identify(
    secret: str, client: callers.Client, origin: str | None, host: str
) -> callers.Caller | None:
    if origin is not None and not addresses.is_own_origin(origin, host):
        return None
    try:
        return callers.identify(secret, client)
    except Refusal:
        return None


def audience_digest(audience: Audience) -> str:
    """Identifies the pieces that a page commands, which can change without a new version."""
    troops = None if audience.troops is None else sorted(audience.troops)
    return sha256(
        json_text([audience.side, troops, *sorted(audience.figures)]).encode()
    ).hexdigest()[:16]


def query_of(scope: dict[str, Any]) -> dict[str, str]:
    return dict(parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True))
