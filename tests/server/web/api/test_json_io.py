"""Whatever goes wrong, the answer is a refusal in JSON."""

import json
from contextlib import closing
from http.client import HTTPConnection

import pytest
from django.db import OperationalError

from battlemap.storage import hot_queries
from tests.server.cast import call, ford, reason, refusal, slingers_to

FIVE_MB = 5 * 2**20
POSTS = {"/api/battles": "host", "/api/battle/commands": "gm", "/api/battle/preview": "gm"}
NONSENSE = {
    "nothing": b"",
    "cut short": b'{"type": ',
    "not UTF-8": b'{"type": "\xff"}',
    "null": b"null",
    "a list": b"[]",
    "a list for a type": b'{"type": []}',
    "half an emoji": rb'{"type": "configure", "name": "\ud83d"}',
    "NaN": b'{"type": "start", "expect": NaN}',
    "a huge number": b'{"type": "start", "id": 1e999}',
    "a long number": b'{"type": "start", "id": ' + b"9" * 5000 + b"}",
    "a NUL in the id": rb'{"type": "end_round", "id": "\u0000"}',
    "a batch of numbers": b'{"type": "batch", "commands": [1]}',
    "endless nesting": b"[" * 100_000,
}


@pytest.mark.parametrize("body", NONSENSE.values(), ids=NONSENSE)
def test_a_body_that_makes_no_sense_is_a_400(game, body):
    assert [refusal(call(path, game.keys[who], body))[0] for path, who in POSTS.items()] == [
        400
    ] * 3


def test_no_depth_of_nesting_breaks_the_server(game):
    for depth in range(880, 1000, 2):
        nested = b"[" * depth + b"]" * depth
        body = b'{"type": "edit_troop", "troop": "pikes", "changes": {"name": %b}}' % nested
        assert game.send(body).status_code == 400


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer ", "Basic {gm}", "{gm}", "Bearer é\0"])
def test_a_call_without_a_bearer_key_is_a_401(game, client, header):
    response = client.get("/api/battle", headers={"Authorization": header.format(**game.keys)})
    assert refusal(response) == (401, "unknown_key")
    assert response["WWW-Authenticate"] == "Bearer"


def test_a_wrong_method_or_address_is_refused_in_json_too(game):
    response = call("/api/battle/commands", game.keys["gm"])
    assert (refusal(response), response["Allow"]) == ((405, "wrong_method"), "POST")
    assert refusal(call("/api/nothing", game.keys["gm"])) == (404, "not_found")


def test_a_save_that_fails_halfway_changes_nothing_and_can_be_sent_again(game, monkeypatch):
    def fail(*_):
        raise OperationalError("database or disk is full")

    before = game.state()
    with monkeypatch.context() as patch:
        patch.setattr(hot_queries, "add_entry", fail)
        response = game.send(slingers_to(1, id="m"))
    assert refusal(response) == (503, "database")
    assert "disk is full" in reason(response)
    assert game.state() == before
    assert game.do(slingers_to(1, id="m"))["version"] == 2


@pytest.mark.parametrize("chunked", [False, True], ids=["declared", "chunked"])
def test_a_body_over_5_mb_is_a_413_and_the_connection_lives_on(server, chunked):
    def create(size):
        body = json.dumps(ford()).encode().ljust(size)
        chunks = (body[start : start + 2**16] for start in range(0, size, 2**16))
        headers = {"Authorization": f"Bearer {server.host_key}"}
        connection.request("POST", "/api/battles", chunks if chunked else body, headers)
        response = connection.getresponse()
        return response.status, json.load(response)

    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        for size in (FIVE_MB + 1, 3 * FIVE_MB):
            status, body = create(size)
            assert (status, body["error"]["code"]) == (413, "too_large")
            assert "5 MB" in body["error"]["message"]
        assert create(FIVE_MB)[0] == 201
