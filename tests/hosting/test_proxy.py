"""Chromium, through nginx and TLS, at the root of a host and under a sub-path."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from battlemap.render.tags import qr_code
from tests.browser.board import Board
from tests.browser.game import PIKES, SKIRMISH, block
from tests.browser.table.views import open_controls
from tests.browser.windows import LAPTOP, Windows
from tests.hosting.nginx import Nginx
from tests.hosting.table import do
from tests.running_server import RunningServer

TRUSTING = LAPTOP | {"ignore_https_errors": True}


class Site(Windows):
    """Stricter than the other tests' windows: no request may fail, or stray from the sub-path."""

    def __init__(self, browser, proxy, server):
        super().__init__(browser, proxy.origin)
        self.url, self.server, self.requests = proxy.url, server, []

    def visit(self, path):
        return self.open(self.url + path, TRUSTING)

    def _new_context(self, device):
        context = super()._new_context(device)
        context.on("request", lambda request: self.requests.append(request))
        context.on("requestfailed", self._check_failure)
        return context

    def _check_failure(self, request):
        # A page that moves on abandons what it had asked for.
        if request.failure != "net::ERR_ABORTED":
            self.faults.append(f"{request.failure} from {request.url}")

    def _check_status(self, response):
        if response.status >= 400 or not response.url.startswith(f"{self.url}/"):
            self.faults.append(f"{response.status} from {response.url}")


@pytest.fixture(scope="module", params=["", "/battlemap"], ids=["root", "sub-path"])
def hosted(request, browser, tmp_path_factory):
    proxy = Nginx(request.param)
    env = {"BATTLEMAP_PUBLIC_URL": proxy.url}
    with RunningServer(tmp_path_factory.mktemp("club"), env=env) as server, proxy.before(server):
        yield Site(browser, proxy, server)
    assert "Traceback" not in server.output, server.output


@pytest.fixture
def site(hosted):
    yield hosted
    assert hosted.close() == []


@pytest.fixture
def keys(site):
    keys = site.server.create(SKIRMISH)
    do(site.server, keys["gm"], "start")
    return keys


def test_the_host_opens_a_sample_and_comes_back(site):
    home = f"/host/{site.server.host_key}/"
    assert site.url + home in site.server.output
    page = site.visit(home)
    page.locator("button.card").first.click()
    expect(Board(page).status).to_contain_text("Round 1")
    page.get_by_label("All battles").click()
    expect(page).to_have_url(site.url + home)
    assert [cookie["secure"] for cookie in page.context.cookies()] == [True]
    page.goto(f"{site.url}/rules/")
    expect(page.get_by_role("heading").first).to_be_visible()


def test_qr_codes_hold_the_public_address(site, keys):
    for path in (f"/b/{keys['gm']}/share/", f"/b/{keys['watch']}/table/invite/"):
        assert qr_code(f"{site.url}/b/{keys['watch']}/") in site.server.fetch(path)[1]


def test_a_gm_plays_with_a_tv_and_a_player_and_no_key_is_sent_in_a_referer(site, keys):
    site.requests.clear()
    gm = Board(site.visit(f"/b/{keys['gm']}/"))
    tv = pair_a_tv(site, keys, gm)
    play_and_replay_by_a_shared_link(site, keys, gm)
    upload_a_map_that_the_tv_shows(gm, tv)

    gm.page.evaluate("(url) => { location.href = url; }", f"{site.url}/rules/")
    gm.page.wait_for_url(f"{site.url}/rules/")
    referers = [(request.url, request.headers.get("referer", "")) for request in site.requests]
    assert f"{site.url}/rules/" in dict(referers)
    assert [url for url, referer in referers if "/b/" in referer] == []


def pair_a_tv(site, keys, gm):
    tv = site.visit("/tv/")
    expect(open_controls(gm)).to_contain_text(f"{site.url}/tv")
    gm.dialog.get_by_label("The TV's code").fill(tv.locator("#code").inner_text())
    gm.button("Pair").click()
    expect(tv).to_have_url(f"{site.url}/b/{keys['watch']}/table/")
    Board(tv).expect_troop("Pikes", PIKES)
    gm.press("Escape")
    return tv


def play_and_replay_by_a_shared_link(site, keys, gm):
    gm.button("Share").click()
    path = f"/b/{keys['sides']['blue']}/"
    expect(gm.dialog.get_by_label("Link for Harrow")).to_have_value(site.url + path)
    player = site.visit(path)
    Board(player).drag((3, 4), (6, 4))
    gm.expect_troop("Pikes", block(6, 4, 2, 3))
    gm.press("Escape")

    player.goto(f"{site.url}{path}replay/")
    replay = Board(player, is_live=False)
    replay.expect_troop("Pikes", PIKES)
    player.get_by_label("Moment", exact=True).fill("2")
    replay.expect_troop("Pikes", block(6, 4, 2, 3))


def upload_a_map_that_the_tv_shows(gm, tv):
    gm.take_tool("Map")
    with gm.page.expect_file_chooser() as chooser:
        gm.page.get_by_text("Choose a map file").click()
    # Larger than nginx would let through unless told.
    Image.new("RGB", (900, 600), "olive").save(picture := io.BytesIO(), "PNG", compress_level=0)
    with tv.expect_response(re.compile(r"\.webp$")) as drawn:
        file = {"name": "keep.png", "mimeType": "image/png", "buffer": picture.getvalue()}
        chooser.value.set_files(file)
    assert drawn.value.status == 200
