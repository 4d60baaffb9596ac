"""A scenario on the table screen of the oldest TV that the pages promise."""

from functools import partial

from tests.browser.game import Game
from tests.browser.windows import TV
from tests.engines.drivers import chromium
from tests.engines.test_battle import opened

HUNT = {"id": "hunt", "side": "blue", "kind": "destroy", "troops": ["wolves"]}
LONG_BRIEFING = "The Horde is at the ford, and the Earl is a day's march away.\n" * 30


def test_chromium_79_shows_the_briefing_an_arrival_and_the_result(server, tmp_path):
    with opened(partial(chromium, 79), tmp_path, TV) as tv:
        game = Game(server, None, briefing=LONG_BRIEFING, goals=[HUNT], last_round=2)
        game.command("edit_troop", troop="bows", changes={"arrives": 2})
        tv.driver.open(f"{server.url}/b/{game.keys['watch']}/table/")
        tv.shown("#connection", "Live")
        panel, last_line = tv.shown("#briefing"), tv.shown("#briefing p", "is decided")
        assert last_line["y"] + last_line["height"] <= panel["y"] + panel["height"]

        game.command("start")
        game.command("end_round")
        tv.shown("#announcements", "Bows")
        game.command("end_round")
        tv.shown("#result", "Level on points")
        tv.expect_gone("#briefing")
