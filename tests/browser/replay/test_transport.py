"""Scrubbing, stepping, leaping and playing."""

import pytest
from playwright.sync_api import expect

from tests.browser.game import BOWS, CHARGING_PIKES, PIKES, block
from tests.browser.replay.replay import Replay


@pytest.fixture
def replay(game):
    return Replay(game, game.keys["gm"])


def test_it_opens_at_the_start_and_the_slider_buttons_and_keys_reach_any_moment(replay):
    replay.expect_place(1)
    expect(replay.status).to_contain_text("Round 1")
    replay.expect_troop("Pikes", PIKES)
    replay.scrub_to(3)
    replay.expect_troop("Pikes", CHARGING_PIKES)
    expect(replay.log.locator(".total")).to_have_text(["93", "84"])
    expect(replay.announcer).to_contain_text("Raiders took 9")

    box = replay.scrubber.bounding_box()
    replay.page.mouse.move(box["x"] + 2, box["y"] + box["height"] / 2)
    replay.page.mouse.down()
    replay.page.mouse.move(box["x"] + box["width"], box["y"], steps=12)
    replay.release()
    replay.expect_place(6)
    replay.expect_troop("Bows", block(4, 9, 2, 2))
    replay.scrub_to(0)
    replay.expect_troop("Bows", BOWS)
    expect(replay.status).to_contain_text("Set-up")

    replay.scrub_to(1)
    expect(replay.status).to_contain_text("Round 1")
    replay.button("Previous step").click()
    expect(replay.status).to_contain_text("Set-up")
    replay.expect_place(0)

    for button, place in [
        ("Previous step", 0),
        ("Next round", 1),
        ("Next step", 2),
        ("Next round", 5),
        ("Next round", 6),
        ("Previous round", 5),
        ("Previous step", 4),
    ]:
        replay.button(button).click()
        replay.expect_place(place)
    replay.scrubber.focus()
    for key, place in [("PageUp", 1), ("ArrowRight", 2), ("PageDown", 5), ("ArrowLeft", 4)]:
        replay.press(key)
        replay.expect_place(place)


def test_play_runs_to_the_end_and_then_starts_again_until_paused(replay):
    replay.page.get_by_label("Speed").select_option("4×")
    replay.button("Play").click()
    replay.expect_place(6)
    expect(replay.announcer).to_contain_text("Raiders took 9")

    replay.page.get_by_label("Speed").select_option("½×")
    replay.button("Play").click()
    expect(replay.status).to_contain_text("Round 1")
    replay.press("Space")
    expect(replay.button("Play")).to_be_visible()


def test_the_live_battle_is_not_disturbed(game, gm):
    before = game.state
    with gm.page.expect_popup() as opened:
        gm.take_tool("Replay")
    expect(opened.value.locator("#place")).to_have_text("1 of 6")
    opened.value.close()

    replay = Replay(game, game.keys["gm"])
    replay.scrub_to(1)
    replay.drag((3, 5), (5, 5))
    assert game.state == before
    assert gm.squares_of("Pikes") == CHARGING_PIKES

    game.move("bows", block(5, 9, 2, 2))
    gm.expect_troop("Bows", block(5, 9, 2, 2))
    assert replay.squares_of("Bows") == BOWS
