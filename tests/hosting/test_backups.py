"""`battlemap backup` and `battlemap restore`, beside a running server."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from playwright.sync_api import expect

from tests.browser.game import PIKES, Game, block
from tests.browser.windows import Windows
from tests.hosting.campaign import play_campaign
from tests.hosting.checks import check_campaign
from tests.hosting.commands import battlemap
from tests.hosting.table import do
from tests.running_server import RunningServer
from tests.server.browsing import submit
from tests.server.cast import ford, rename


@contextmanager
def continuous_play(server, key):
    """Each step names the battle after the version that it makes. Gives the statuses met."""
    is_over, statuses = Event(), set()

    def play():
        while not is_over.wait(0.005):
            status, state = server.call("/api/battle", key)
            if version := state.get("version"):
                status, _ = server.command(key, rename(str(version + 1), expect=version))
            statuses.add(status)

    with ThreadPoolExecutor() as pool:
        player = pool.submit(play)
        try:
            yield statuses
        finally:
            is_over.set()
        player.result()


def manage_battle(server, battle_id, action):
    path = f"/host/{server.host_key}/battles/{battle_id}/"
    assert submit(server, path, {"action": action})[0] == 200


def test_a_backup_made_in_mid_play_is_restored_in_mid_play(tmp_path, database):
    file = tmp_path / "club.zip"
    with RunningServer(tmp_path, env=database) as server:
        campaign, busy = play_campaign(server), server.create(ford())["gm"]
        do(server, busy, "configure", name="1")
        with continuous_play(server, busy) as statuses:
            assert "Saved 3 battles" in battlemap(tmp_path, "backup", file, **database)
        assert statuses == {200}
        assert file.stat().st_mode & 0o777 == 0o600

        do(server, campaign["troops"]["keys"]["gm"], "undo")
        later = server.create(ford())["gm"]
        with continuous_play(server, busy) as statuses:
            assert "Restored 3 battles" in battlemap(tmp_path, "restore", file, **database)
        assert statuses <= {200, 409}
        assert server.call("/api/battle", later)[0] == 401
        check_campaign(server, campaign)
        state = server.state(busy)
        assert state["name"] == str(state["version"])
        do(server, busy, "rewind", version=1)
        assert server.state(busy)["name"] == "1"
    assert "Traceback" not in server.output, server.output


def test_a_backup_moves_everything_from_sqlite_to_postgresql(tmp_path, postgres):
    with RunningServer(tmp_path / "old") as server:
        deleted = server.create(ford(name="Deleted"))["gm"]
        home = server.fetch(f"/host/{server.host_key}/")[1]
        manage_battle(server, re.search(r"/battles/([\w-]+)/", home)[1], "delete")
        campaign = play_campaign(server)
    battlemap(tmp_path / "old", "backup", shortcuts=False)
    (file,) = (tmp_path / "old" / "backups").iterdir()

    database = {"DATABASE_URL": postgres.new_database()}
    battlemap(tmp_path / "new", "restore", file, shortcuts=False, **database)
    with RunningServer(tmp_path / "new", env=database) as server:
        check_campaign(server, campaign)
        assert server.call("/api/battle", deleted)[0] == 401
        home = server.fetch(f"/host/{server.host_key}/")[1]
        for battle_id in set(re.findall(r"/battles/([\w-]+)/", home)):
            manage_battle(server, battle_id, "restore")
        assert server.state(deleted)["name"] == "Deleted"


def test_an_open_page_follows_a_restore_and_the_undoing_of_it(tmp_path, browser):
    with RunningServer(tmp_path) as server:
        game = Game(server, windows := Windows(browser, server.url))
        game.command("start")
        game.command("configure", name="Backed up")
        battlemap(tmp_path, "backup", file := tmp_path / "club.zip")
        gm = game.gm()
        table = windows.open(f"/b/{game.keys['watch']}/table/")
        expect(table.locator("#connection")).to_have_text("Live")
        game.move("pikes", block(6, 4, 2, 3))
        gm.expect_troop("Pikes", block(6, 4, 2, 3))

        before = re.search(r"before is in (.*)", battlemap(tmp_path, "restore", file))[1]
        gm.expect_troop("Pikes", PIKES)
        for page in (gm.page, table):
            expect(page.get_by_text("restored a backup")).to_be_visible()
        gm.button("Dismiss").click()
        expect(gm.page.get_by_text("restored a backup")).to_be_hidden()
        game.move("pikes", block(5, 4, 2, 3))
        gm.expect_troop("Pikes", block(5, 4, 2, 3))
        # The same version as the page has, of another battle.
        battlemap(tmp_path, "restore", before)
        gm.expect_troop("Pikes", block(6, 4, 2, 3))
        assert windows.close() == []
