"""Who may open a socket."""

from typing import Any
from urllib.parse import parse_qsl

from battlemap import access, addresses
from rules import Refusal


def admit(scope: dict[str, Any]) -> access.Visit | None:
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    origin, host = headers.get(b"origin"), headers.get(b"host", "")
    if origin is not None and not addresses.is_own_origin(origin, host):
        return None
    try:
        return access.visit(scope["url_route"]["kwargs"].get("secret", ""))
    except Refusal:
        return None


def query_of(scope: dict[str, Any]) -> dict[str, str]:
    return dict(parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True))


def number_in(query: dict[str, str], name: str) -> int | None:
    text = query.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 12 else None
