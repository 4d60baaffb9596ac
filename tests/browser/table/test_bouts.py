"""Several fights at a round's end. The table screen's clock is stopped, and wound by hand."""

import pytest
from playwright.sync_api import expect

DWELL_MS = 3000


@pytest.fixture
def game(isolated_game):
    isolated_game.join_two_melees()
    return isolated_game


@pytest.fixture
def table(game):
    table = game.table()
    table.page.clock.install(time=0)
    table.page.clock.pause_at(0.5 + table.page.evaluate("Date.now()") / 1000)
    return table


def expect_bout(table, count, *names):
    expect(table.page.locator("#bout")).to_have_text(count)
    expect(table.log.locator(".who:visible")).to_have_text(list(names))
    expect(table.page.locator("#troops > .present")).to_have_count(2)
    for name in names:
        expect(table.troop(name)).to_contain_class("present")


def expect_the_result(table, status="Round 2"):
    expect(table.page.locator("#bout")).to_be_empty()
    expect(table.page.locator(".present")).to_have_count(0)
    expect(table.status).to_contain_text(status)


def test_fights_are_shown_one_after_another_while_the_gms_board_moves_on(game, gm, table):
    game.command("end_round")
    expect(gm.status).to_contain_text("Round 2")
    expect_bout(table, "1 of 2", "Pikes", "Raiders")
    table.page.clock.run_for(DWELL_MS)
    expect_bout(table, "2 of 2", "Bows", "Wolves")
    expect(table.status).to_contain_text("Round 1")
    table.page.clock.run_for(DWELL_MS)
    expect_the_result(table)
    expect(table.log.locator(".result:visible")).to_have_count(2)


def test_the_gm_skips_to_the_result(game, table, gm):
    expect(gm.page.locator("#company")).to_contain_text("able screen")
    game.command("end_round")
    expect_bout(table, "1 of 2", "Pikes", "Raiders")
    gm.button("Skip").click()
    expect_the_result(table)
    expect(gm.button("Skip")).to_be_hidden()


def test_undoing_the_rounds_end_stops_the_show(game, table):
    game.command("end_round")
    expect_bout(table, "1 of 2", "Pikes", "Raiders")
    game.command("undo")
    expect(table.page.locator("body")).to_have_attribute("data-version", str(game.version))
    expect_the_result(table, "Round 1")
