"""What no real socket can be made to do on cue, with the room in this process."""

import asyncio
import json
from threading import Event

import pytest
from asgiref.sync import async_to_sync

from battlemap.game import battles
from battlemap.live import room, viewer
from battlemap.live.feed import Feed
from battlemap.live.room import Room
from battlemap.live.viewer import CloseCode, Viewer
from battlemap.models import Key
from battlemap.storage import notices
from battlemap.util.threads import in_thread
from tests.server.cast import Game, rename
from tests.server.pushes import SCREENS


@pytest.fixture
def game(transactional_db):
    return Game()


async def arrive(game, key=None):
    guest = Viewer(key or game.keys["watcher"], SCREENS["watcher"])
    await Room.of(game.id).join(guest)
    return guest


async def next_for(guest):
    message = await asyncio.wait_for(guest.outbox.get(), 30)
    return message if isinstance(message, CloseCode) else json.loads(message)["version"]


def leave(game, *guests):
    for guest in guests:
        Room.of(game.id).leave(guest)
    assert game.id not in room._rooms


@async_to_sync
async def run(scenario):
    await scenario()


def test_a_viewer_with_a_full_backlog_is_dropped_and_holds_up_nobody(game, monkeypatch):
    monkeypatch.setattr(viewer, "BACKLOG", 3)

    @run
    async def _():
        stuck, reading = await arrive(game), await arrive(game)
        for version in range(1, 7):
            assert await next_for(reading) == version
            await in_thread(game.do, rename(f"Name {version}"))
        assert await next_for(stuck) == CloseCode.TOO_SLOW
        assert stuck.outbox.empty()
        leave(game, stuck, reading)


def test_a_change_whose_notice_is_lost_is_pushed_all_the_same(game, monkeypatch):
    monkeypatch.setattr(notices, "announce", lambda *_: None)
    monkeypatch.setattr(room, "POLL_SECONDS", 0.01)

    @run
    async def _():
        guest = await arrive(game)
        for version in (1, 2, 3):
            assert await next_for(guest) == version
            await in_thread(game.do, rename(f"Name {version}"))
        leave(game, guest)


def test_a_key_made_while_the_room_checks_its_keys_is_let_in(game, monkeypatch):
    has_read, may_go_on, advance = Event(), Event(), Feed.advance

    def slowly(*args):
        rendered = advance(*args)
        has_read.set()
        may_go_on.wait(30)
        return rendered

    monkeypatch.setattr(Feed, "advance", slowly)
    key = Key.objects.get(secret=game.keys["watcher"])
    spare = Key.objects.create(battle_id=game.id, role=key.role)

    @run
    async def _():
        first = asyncio.create_task(arrive(game, spare.secret))
        await in_thread(has_read.wait, 30)
        await in_thread(battles.replace_key, key)
        second = asyncio.create_task(arrive(game, key.secret))
        await asyncio.sleep(0)
        may_go_on.set()
        guests = await asyncio.gather(first, second)
        assert [await next_for(guest) for guest in guests] == [1, 1]
        leave(game, *guests)


def test_a_crowd_that_arrives_together_shares_its_readings_of_the_database(game, monkeypatch):
    readings, advance = [], Feed.advance
    monkeypatch.setattr(room, "POLL_SECONDS", 600)
    monkeypatch.setattr(Feed, "advance", lambda *args: readings.append(1) or advance(*args))

    @run
    async def _():
        crowd = await asyncio.gather(*(arrive(game) for _ in range(50)))
        assert len(readings) == 2
        await in_thread(game.do, rename("Heard by all"))
        for guest in crowd:
            assert [await next_for(guest), await next_for(guest)] == [1, 2]
        leave(game, *crowd)


def test_viewers_are_sent_away_when_a_change_cannot_be_pushed(game, monkeypatch):
    @run
    async def _():
        guest = await arrive(game)
        assert await next_for(guest) == 1
        monkeypatch.setattr(Feed, "take", lambda *_: 1 / 0)
        await in_thread(game.do, rename("Lost"))
        assert await next_for(guest) == CloseCode.BROKEN
        leave(game, guest)
