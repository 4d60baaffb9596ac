"""A player whose tab is in the background: being called, and seeing what they missed."""

import re

from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.game import CHARGING_PIKES, block

# A headless page is never hidden, and has no desktop to notify.
RECORD_ALERTS = """() => {
  window.alerts = { notices: [], tones: 0 };
  window.Notification = class {
    static permission = "default";
    static requestPermission() { this.permission = "granted"; }
    constructor(words) { alerts.notices.push(words); }
    close() {}
  };
  const { start } = AudioScheduledSourceNode.prototype;
  AudioScheduledSourceNode.prototype.start = function (at) {
    alerts.tones += 1;
    start.call(this, at);
  };
}"""
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def set_hidden(player, is_hidden):
    player.page.evaluate(SET_HIDDEN, is_hidden)


def expect_current(player, game):
    expect(player.page.locator("body")).to_have_attribute("data-version", str(game.version))


def test_the_title_says_whose_turn_it_is_and_alerts_sound_once_each_only_if_asked_for(game):
    horde = game.player("red")
    horde.page.evaluate(RECORD_ALERTS)
    set_hidden(horde, True)
    expect(horde.page).to_have_title("Skirmish · Battlemap")
    game.command("end_turn")
    expect(horde.page).to_have_title("● Your turn · Skirmish · Battlemap")
    assert horde.page.evaluate("alerts") == {"notices": [], "tones": 0}
    game.command("undo")
    expect(horde.page).to_have_title("Skirmish · Battlemap")

    set_hidden(horde, False)
    horde.page.evaluate("alerts = { notices: [], tones: 0 }")
    horde.switch_on("Alert me")
    try:
        chime = horde.page.evaluate("alerts.tones")
        set_hidden(horde, True)
        game.move("pikes", CHARGING_PIKES)
        dice = {"pikes": [9, 4, 8], "raiders": [2, 7, 6]}
        game.command("fight", troop="pikes", target="raiders", dice=dice)
        expect(horde.page).to_have_title(re.compile("^● Damage to spread"))
        game.command("spread_suggested")
        game.command("end_turn")
        game.move("wolves", block(18, 9, 2, 2))
        expect_current(horde, game)
        assert chime > 0
        assert horde.page.evaluate("alerts") == {
            "notices": ["Damage to spread", "Your turn"],
            "tones": 3 * chime,
        }
        horde.page.reload()
        expect(horde.page.get_by_label("Alert me on my turn")).to_be_checked()
    finally:
        horde.page.evaluate("localStorage.removeItem('turn-alerts')")


def test_what_was_missed_plays_from_the_moment_of_leaving(game):
    horde = game.player("red")
    game.move("bows", block(3, 9, 2, 2))
    expect_current(horde, game)
    expect(horde.page.locator("#missed")).to_be_hidden()
    left_at = game.version
    set_hidden(horde, True)
    game.move("pikes", CHARGING_PIKES)
    game.command("end_turn")
    expect_current(horde, game)
    set_hidden(horde, False)

    horde.button("Show me").click()
    expect(horde.page).to_have_url(re.compile(rf"/replay/\?since={left_at}$"))
    expect(horde.page.locator("#place")).to_have_text("3 of 3")
    Board(horde.page, is_live=False).expect_troop("Pikes", CHARGING_PIKES)
    horde.page.get_by_role("link", name="Back to the live battle").click()
    expect(horde.connection).to_contain_text("Live")
    expect(horde.page.locator("#missed")).to_be_hidden()


def test_a_closed_tab_remembers_and_hidden_moves_are_not_offered(game):
    game.command("edit_troop", troop="pikes", changes={"hidden": True})
    game.player("red").page.close()
    game.move("pikes", block(4, 4, 2, 3))
    horde = game.player("red")
    expect(horde.page.locator("#missed")).to_be_hidden()

    horde.page.close()
    game.move("bows", block(3, 9, 2, 2))
    horde = game.player("red")
    horde.page.locator("#missed").get_by_role("button", name="Dismiss").click()
    expect(horde.page.locator("#missed")).to_be_hidden()
