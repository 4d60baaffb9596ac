from django.db import connection

from battlemap.models import LogEntry
from battlemap.render import log
from battlemap.storage.log_pages import newest_first
from tests.server.cast import Game, rename


def renamed(times):
    game = Game(setup=True)
    for number in range(times):
        game.send(rename(f"Name {number}"))
    return game


def test_every_entry_is_read_once_whatever_the_size_of_a_page(db):
    entries = LogEntry.objects.filter(battle_id=renamed(4).id)
    for at_once in range(1, 6):
        assert [entry.version for entry in newest_first(entries, at_once)] == [4, 3, 2, 1]


def test_a_board_that_shows_part_of_the_log_leaves_no_query_open(db, monkeypatch):
    game, checks, undone_among = renamed(8), [], log._undone_among

    def check_then_go_on(*args):
        # SQLite drops no table while one of the connection's queries is unfinished.
        with connection.cursor() as cursor:
            cursor.execute("CREATE TABLE spare (id integer)")
            checks.append(cursor.execute("DROP TABLE spare"))
        return undone_among(*args)

    monkeypatch.setattr(log, "PAGE", 2)
    monkeypatch.setattr(log, "_undone_among", check_then_go_on)
    assert game.get("").status_code == 200
    assert checks
