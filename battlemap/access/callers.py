"""Turns the key in an address or header into a role."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import msgspec
from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from battlemap.access import addresses
from battlemap.access.audience import Audience, View
from battlemap.models import Key, Role
from battlemap.storage import hot_queries, store
from battlemap.storage.staging import Staging
from battlemap.storage.store import Snapshot
from battlemap.util.throttle import Throttle
from rules import Forbidden, Refusal

FORWARDING_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")

TABLE_COOKIE = "battlemap_table"

_throttle = Throttle(per_second=200, burst=1000)
_watchers_throttle = Throttle(per_second=1000, burst=10_000)
"""A higher limit, because all watchers share one key."""


class Client(Enum):
    PROGRAM = auto()
    BOARD = auto()
    TABLE = auto()


class UnknownKey(Refusal):
    def __init__(self, message: str = "That key opens nothing. It may have been replaced.") -> None:
        super().__init__("unknown_key", message)


@dataclass
class Caller:
    """The key that made a request, and the battle's state at that time."""

    key: Key
    snapshot: Snapshot
    staging: Staging

    @property
    def audience(self) -> Audience:
        return Audience.of(self.key)

    @cached_property
    def view(self) -> View:
        return self.audience.view(self.snapshot)

    def watch_secret(self) -> str:
        """The watchers' key. A player is refused it while it gives another team's view."""
        battle, side = self.snapshot.battle, self.audience.side
        if side and (shown := battle.options.watchers_see) and shown not in battle.teams[side]:
            name = battle.sides_by_id[shown].name
            raise Forbidden("not_yours", f"The table screen has the view of {name}. Ask your GM.")
        return Key.objects.get(battle_id=self.key.battle_id, role=Role.WATCH).secret


def identify(secret: str, client: Client = Client.PROGRAM) -> Caller:
    if not secret.isalnum() or (found := hot_queries.find_key(secret)) is None:
        raise UnknownKey
    key, version, staging = found
    if key.role != Role.WATCH or client is Client.PROGRAM:
        _throttle.spend(secret)
    elif client is Client.TABLE:
        _throttle.spend(f"{secret} table")
    else:
        _watchers_throttle.spend(secret)
    snapshot = store.current(key.battle_id, version)
    if key.role == Role.SIDE and key.side not in snapshot.battle.sides_by_id:
        raise UnknownKey
    return Caller(key, snapshot, msgspec.convert(staging, Staging))


def is_table_screen(path: str, query: str, cookies: str) -> bool:
    """A table screen shares the watch key, but has its own queue and rate limit."""
    return (
        path.endswith(("/table/", "/table/invite/"))
        or "/table/art/" in path
        or "table" in query.split("&")
        or TABLE_COOKIE in cookies
    )


def is_host_key(secret: str) -> bool:
    if is_host := constant_time_compare(secret, settings.HOST_KEY):
        _throttle.spend(secret)
    return is_host


def is_at_the_server(request: HttpRequest) -> bool:
    """Tunnels also connect from loopback, so check the host and forwarding headers too."""
    return (
        not settings.PUBLIC_URL
        and addresses.is_loopback(request.META.get("REMOTE_ADDR", ""))
        and addresses.is_loopback(addresses.host_name(request))
        and not any(header in request.headers for header in FORWARDING_HEADERS)
    )
