"""A proxy and a setting that disagree say so, and errors keep keys out of the log."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus

from tests.browser.board import Board
from tests.browser.game import SKIRMISH
from tests.browser.windows import PATIENCE_MS
from tests.hosting.nginx import HOST, Nginx
from tests.running_server import RunningServer
from tests.server.sockets import live

SETTING = "BATTLEMAP_PUBLIC_URL"
PUBLIC = {SETTING: "https://elsewhere.localhost/battlemap"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RunningServer(tmp_path_factory.mktemp("club"), env=PUBLIC) as running:
        yield running


@pytest.fixture
def page(browser):
    with browser.new_context(ignore_https_errors=True) as context:
        yield context.new_page()


def test_a_wrong_host_names_the_setting(server, page):
    with Nginx("/battlemap").before(server) as proxy:
        assert page.goto(f"{proxy.url}/").status == 400
        expect(page.locator("body")).to_contain_text(f"{HOST}:{proxy.port}, but {SETTING} is")


def test_a_wrong_origin_names_the_setting_on_a_form_and_on_the_board(server, page):
    with Nginx("/battlemap").before(server, forgetting="Host") as proxy:
        page.goto(f"{proxy.url}/host/{server.host_key}/")
        page.locator("button.card").first.click()
        expect(page.locator("body")).to_contain_text(f"{proxy.origin}, but {SETTING} is")
        page.goto(f"{proxy.url}/b/{server.create(SKIRMISH)['gm']}/")
        expect(Board(page, is_live=False).connection).to_contain_text(SETTING)


def test_a_proxy_that_does_not_pass_websockets_is_named(server, page):
    with Nginx("/battlemap").before(server, forgetting="Upgrade") as proxy:
        page.goto(f"https://127.0.0.1:{proxy.port}/battlemap/b/{server.create(SKIRMISH)['gm']}/")
        connection = Board(page, is_live=False).connection
        expect(connection).to_contain_text("must pass WebSockets", timeout=3 * PATIENCE_MS)


def test_errors_under_a_sub_path_are_logged_without_keys(tmp_path):
    with RunningServer(tmp_path, env=PUBLIC) as server:
        gm, banner = server.create(SKIRMISH)["gm"], server.output
        with closing(sqlite3.connect(tmp_path / "battlemap.sqlite3")) as database:
            database.execute("ALTER TABLE battlemap_battle RENAME TO mislaid")
        for prefix in ("", "/battlemap"):
            for path in (f"/b/{gm}/", f"/b/{gm}/replay/", f"/host/{server.host_key}/"):
                assert server.fetch(prefix + path)[0] == 503
        with pytest.raises(InvalidStatus), live(server, gm):
            pass
    log = server.output.removeprefix(banner)
    assert "/battlemap/b/KEY/replay/" in log
    assert [key for key in (gm, server.host_key) if key in log] == []
