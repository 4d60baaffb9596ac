"""Full screen, staying awake, the curtain, and what a local network's http:// withholds."""

import re

from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.table.views import open_controls
from tests.browser.windows import LAPTOP, TV, eventually

COUNT_WAKE_LOCKS = """
window.locks = [];
navigator.wakeLock.request = async (kind) => locks.push(kind) && {};
"""
COVERS_ALL = """() => [[1, 1], [innerWidth / 2, innerHeight / 2], [innerWidth - 2, 1]].every(
  (point) => document.elementFromPoint(...point).closest("#curtain"))"""


def open_with(game, script, path, device):
    page = game.windows.open("/health", device)
    page.add_init_script(script)
    page.goto(path)
    return Board(page)


def table_with(game, script):
    return open_with(game, script, f"/b/{game.keys['watch']}/table/", TV)


def test_full_screen_by_button_by_key_and_by_double_click(game):
    table = game.table()

    def expect_full(is_full):
        expect(table.button("Leave full screen" if is_full else "Full screen")).to_be_visible()
        assert table.page.evaluate("Boolean(document.fullscreenElement)") == is_full

    table.press("Enter")
    expect_full(True)
    table.press("f")
    expect_full(False)
    table.page.mouse.dblclick(400, 300)
    expect_full(True)
    table.button("Leave full screen").click()
    expect_full(False)
    table.press("Shift+F")
    expect_full(True)


def test_the_display_is_kept_awake_and_again_when_the_tab_comes_back(game):
    table = table_with(game, COUNT_WAKE_LOCKS)
    eventually(table.page, lambda: table.page.evaluate("locks"), ["screen"])
    table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert table.page.evaluate("locks") == ["screen", "screen"]
    expect(table.page.locator("#may-sleep")).to_be_hidden()


def test_without_a_wake_lock_it_says_to_turn_off_the_screen_saver(game):
    table = table_with(game, "delete Navigator.prototype.wakeLock")
    expect(table.page.get_by_text("Turn off the screen saver")).to_be_visible()


def test_a_link_is_copied_without_the_clipboard_api(game):
    gm = open_with(game, "delete Navigator.prototype.clipboard", f"/b/{game.keys['gm']}/", LAPTOP)
    gm.button("Share").click()
    gm.button("Over the internet").click()
    field = gm.dialog.get_by_label("Public address")
    field.fill("https://tunnel.example")
    gm.button("Use this address").click()
    try:
        gm.dialog.locator(f"[data-copy*='{game.keys['watch']}']").first.click()
        expect(gm.button("Copied")).to_be_visible()
        field.fill("")
        gm.press("ControlOrMeta+v")
        expect(field).to_have_value(re.compile(f"^https://tunnel.example/b/{game.keys['watch']}/"))
    finally:
        field.fill("")
        gm.button("Use this address").click()
        expect(gm.dialog.locator("[data-copy]")).to_have_count(0)


def test_the_curtain_covers_the_table_screen_until_the_gm_opens_it(game, gm):
    table, watcher = game.table(), game.watcher()
    open_controls(gm).get_by_label("Draw the curtain").check()
    eventually(table.page, lambda: table.page.evaluate(COVERS_ALL), True)
    expect(watcher.troop("Pikes")).to_be_visible()
    gm.press("Escape")
    gm.button("Open it").click()
    expect(table.page.locator("#curtain")).to_be_hidden()


def test_the_curtain_is_there_before_any_script_has_run(game, windows):
    game.stage(curtain=True)
    page = windows.open(f"/b/{game.keys['watch']}/table/", TV | {"java_script_enabled": False})
    expect(page.locator("#curtain")).to_be_visible()
    assert page.locator("#curtain").bounding_box() == {"x": 0, "y": 0, **TV["viewport"]}
