"""The forecast's dialog."""

from playwright.sync_api import expect

from tests.browser.game import Game, block, troop
from tests.running_server import PATIENCE_SECONDS

SLOWLY = {"timeout": PATIENCE_SECONDS * 1000}


def test_it_shows_progress_and_keeps_its_figures_when_cancelled(game, gm):
    gm.button("Forecast").click()
    gm.dialog.get_by_label("How many times").select_option("1000")
    expect(gm.dialog).to_contain_text("Chance to win", **SLOWLY)
    assert 0 < float(gm.dialog.get_by_role("progressbar").get_attribute("value")) < 1
    gm.button("Cancel").click()
    expect(gm.dialog.get_by_role("status")).to_contain_text("Cancelled")
    expect(gm.dialog.get_by_role("progressbar")).to_be_hidden()
    expect(gm.dialog).to_contain_text("Chance to win")
    assert game.version == 1


def test_it_runs_to_the_end(server, windows):
    pikes = troop("Pikes", "blue", (4, 40, 4), block(9, 4, 2, 1))
    gm = Game(
        server, windows, troops=[pikes, troop("Rats", "red", (1, 1, 1), block(9, 5, 2, 1))]
    ).gm()
    gm.button("Forecast").click()
    expect(gm.dialog.get_by_role("status")).to_contain_text("Done", **SLOWLY)
    expect(gm.dialog).to_contain_text("from 200 runs")
    expect(gm.dialog.get_by_role("row", name="Harrow")).to_contain_text("100% ± 2")
    expect(gm.button("Run again")).to_be_visible()
