"""Balance, in the forecast's dialog."""

from playwright.sync_api import expect

from tests.browser.game import Game, block, troop
from tests.running_server import PATIENCE_SECONDS


def test_it_shows_its_evidence_and_applies_the_change_once(server, windows):
    pikes = troop("Pikes", "blue", (4, 16, 4), block(9, 4, 2, 1))
    raiders = troop("Raiders", "red", (4, 23, 4), block(9, 5, 2, 1))
    game = Game(server, windows, troops=[pikes, raiders])
    gm, version = game.gm(), game.version
    gm.button("Forecast").click()
    gm.dialog.get_by_text("Balance", exact=True).click()
    gm.dialog.get_by_label("Chance to win").fill("60")
    gm.button("Find a change").click()
    apply = gm.dialog.get_by_role("button", name="Apply")
    apply.wait_for(timeout=PATIENCE_SECONDS * 3000)
    expect(gm.dialog).to_contain_text("80 fresh runs")
    apply.dblclick()
    expect(gm.dialog.get_by_role("status")).to_contain_text("Applied")
    assert game.version == version + 1
