"""Redis and PostgreSQL go away under two running processes, and come back."""

import json
from contextlib import ExitStack, contextmanager
from secrets import token_hex

from redis import Redis

from tests.hosting.table import do, page_of
from tests.hosting.waiting import next_of, relayed
from tests.running_server import PATIENCE_SECONDS
from tests.server.cast import rename
from tests.server.sockets import heard, live

PING = json.dumps({"type": "ping", "square": [1, 2]})


def step(server, keys):
    return do(server, keys["gm"], "configure", name=token_hex(4))["version"]


@contextmanager
def without(service):
    service.stop()
    try:
        yield
    finally:
        service.start()


def test_play_goes_on_without_redis_and_everything_flows_again_after(pair, keys, redis):
    here, there = pair
    with page_of(here, keys["gm"]) as gm, page_of(there, keys["player"], "Ann") as ann:
        next_of("who_is_online", gm, lambda message: "Ann" in message["html"])
        with without(redis):
            for server in pair:
                version = step(server, keys)
                assert [next_of("change", page)["version"] for page in (gm, ann)] == [version] * 2
        assert "Ann" in relayed(PING, ann, gm)
        with page_of(there, keys["enemy"], "Bob") as bob:
            next_of("who_is_online", gm, lambda message: "Bob" in message["html"])
            assert "GM" in relayed(PING, gm, bob)

        # A viewer would follow even with no notice, so listen for the notice itself.
        with Redis.from_url(redis.url) as client, client.pubsub() as listener:
            listener.psubscribe("*battle*")
            assert listener.get_message(timeout=PATIENCE_SECONDS)["type"] == "psubscribe"
            version = step(here, keys)
            messages = (listener.get_message(timeout=PATIENCE_SECONDS) for _ in range(20))
            assert any(b"changed" in message["data"] for message in messages)
        assert next_of("change", ann)["version"] == version
    assert "Could not tell other processes" in here.output
    assert "Traceback" not in here.output + there.output


def test_pages_opened_without_redis_find_each_other_once_it_is_back(pair, keys, redis):
    with ExitStack() as pages:
        with without(redis):
            gm = pages.enter_context(page_of(pair[0], keys["gm"]))
            enemy = pages.enter_context(page_of(pair[1], keys["enemy"]))
            version = step(pair[0], keys)
            assert next_of("change", enemy)["version"] == version
        assert "ping" in relayed(PING, enemy, gm)


def test_without_postgresql_commands_are_refused_and_play_resumes_after(pair, keys, postgres):
    before = pair[0].state(keys["gm"])
    with live(pair[1], keys["watcher"]) as viewer:
        heard(viewer)
        with without(postgres):
            for server in pair:
                status, answer = server.command(keys["gm"], rename("Lost"))
                assert (status, answer["error"]["code"]) == (503, "database")
                assert server.fetch("/health")[0] == 503
    assert [server.state(keys["gm"]) for server in pair] == [before] * 2
    with live(pair[1], keys["watcher"]) as viewer:
        assert heard(viewer)["version"] == 1
        for version in range(2, 12):
            assert step(pair[version % 2], keys) == version
            assert heard(viewer)["version"] == version


def test_a_restart_of_postgresql_between_moves_costs_no_command(pair, keys, postgres):
    postgres.stop()
    postgres.start()
    assert [step(server, keys) for server in pair] == [2, 3]
