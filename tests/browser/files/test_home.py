"""The host's list of battles."""

import re

from playwright.sync_api import expect

from battlemap.samples import samples
from rules.common.goals import BRIEFING
from tests.browser.board import Board


def test_each_sample_is_one_click_from_play(server, windows):
    home = windows.open(f"/host/{server.host_key}/")
    sizes = []
    for index, sample in enumerate(samples().values()):
        home.locator("button.card").nth(index).click()
        board = Board(home)
        if BRIEFING.of(sample.battle):
            home.get_by_role("button", name="To the map").click()
        expect(board.status).to_contain_text(re.compile("(Round|Turn) 1"))
        squares = "(all) => all.map((troop) => JSON.parse(troop.dataset.squares).length)"
        sizes += home.locator("#troops > *").evaluate_all(squares)
        home.get_by_label("All battles").click()
    assert max(sizes) == 81


def test_a_visitor_enters_the_host_key_and_makes_renames_copies_deletes_and_restores(
    server, windows
):
    def cards(name):
        return home.locator("article.card", has_text=name)

    home = windows.open("/")
    expect(home.locator("main")).to_contain_text("host-key")
    home.get_by_label("Host key").fill(server.host_key)
    home.keyboard.press("Enter")
    expect(home.get_by_role("button", name="New battle")).to_be_visible()

    home.get_by_role("button", name="New battle").click()
    home.get_by_role("textbox", name="Name", exact=True).fill("Fen")
    home.get_by_role("button", name="Create").click()
    expect(Board(home).card).to_contain_text("No troops yet")
    home.get_by_label("All battles").click()
    expect(cards("Fen").locator(".thumbnail")).to_be_visible()

    cards("Fen").get_by_role("button", name="Rename").click()
    cards("Fen").get_by_label("New name").fill("Heath")
    home.keyboard.press("Enter")
    expect(cards("Heath")).to_have_count(1)
    expect(cards("Fen")).to_have_count(0)

    cards("Heath").get_by_role("button", name="Duplicate").click()
    expect(cards("Heath")).to_have_count(2)
    cards("Heath").first.get_by_role("button", name="Delete").click()
    expect(cards("Heath")).to_have_count(1)
    home.locator(".deleted .row", has_text="Heath").get_by_role("button", name="Restore").click()
    expect(cards("Heath")).to_have_count(2)
