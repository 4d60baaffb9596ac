"""Painting a troop's new footprint."""

import pytest
from playwright.sync_api import expect

from tests.browser.game import PIKES, block


@pytest.fixture
def gm(gm):
    gm.take_tool("Redraw")
    gm.select("Pikes")
    return gm


def test_a_draft_is_given_up_and_the_next_is_counted_broken_and_sent_once_whole(gm):
    expect(gm.coach).to_contain_text("0 of 6")
    # A draft stops at the edge, and outlasts the preview of a formation.
    gm.drag((1, 1), (-0.7, 1))
    expect(gm.coach).to_contain_text("2 of 6")
    gm.unfold("Formation")
    gm.button("Wedge").hover()
    expect(gm.tip).to_contain_text("of 8")
    gm.carry((8, 8))
    gm.expect_ghost(block(0, 1, 2, 1))
    gm.press("Escape")
    gm.expect_ghost(set())
    expect(gm.coach).to_contain_text("0 of 6")

    gm.drag((6, 2), (6, 4))
    expect(gm.coach).to_contain_text("3 of 6")
    gm.drag((6, 6), (6, 12))
    expect(gm.coach).to_contain_text("6 of 6")
    expect(gm.tip).to_contain_text("That would split the troop")
    gm.expect_ghost(block(6, 2, 1, 3) | block(6, 6, 1, 3))
    assert gm.squares_of("Pikes") == PIKES

    gm.click((6, 8))
    expect(gm.coach).to_contain_text("5 of 6")
    gm.click((6, 5))
    gm.expect_troop("Pikes", block(6, 2, 1, 6))
    expect(gm.coach).to_contain_text("0 of 6")
    gm.expect_ghost(set())


def test_place_freely_lets_the_gm_resize_a_troop(gm):
    gm.drag((6, 2), (6, 5))
    expect(gm.button("Resize")).to_have_count(0)
    gm.switch_on("Place freely")
    expect(gm.button("Resize to 4")).to_be_visible()
    gm.drag((7, 2), (7, 5))
    gm.button("Resize to 8").click()
    gm.expect_troop("Pikes", block(6, 2, 2, 4))
    expect(gm.coach).to_contain_text("0 of 8")
