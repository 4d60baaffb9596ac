"""Sockets to the real server."""

import json
import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.running_server import PATIENCE_SECONDS


def live(server, key, *, origin=None, host=None, query=""):
    """`host` is only the name in the request, as a tunnel passes it on."""
    address = f"ws://{host or server.url.removeprefix('http://')}/b/{key}/live/{query}"
    line = socket.create_connection(("127.0.0.1", server.port))
    return connect(address, sock=line, origin=origin, proxy=None)


def forecasting(server, key, runs):
    return connect(f"ws://127.0.0.1:{server.port}/b/{key}/forecast/?runs={runs}", proxy=None)


def heard(connection):
    return json.loads(connection.recv(PATIENCE_SECONDS))


def is_let_in(server, key, **request):
    try:
        with live(server, key, **request) as connection:
            return heard(connection)["type"] == "view"
    except InvalidStatus as refusal:
        if refusal.response.status_code != 403:
            raise
        return False


def close_code(connection):
    with pytest.raises(ConnectionClosed) as closed:
        connection.recv(PATIENCE_SECONDS)
    return closed.value.rcvd.code
