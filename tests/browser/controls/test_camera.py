"""Zooming, panning and fitting."""

import pytest
from playwright.sync_api import expect

from tests.browser.game import block
from tests.browser.windows import eventually


def test_the_map_is_zoomed_about_the_pointer_panned_fitted_and_never_lost(gm):
    fitted, size = gm.at((7, 8)), gm.square_size()
    gm.carry((7, 8))
    gm.page.mouse.wheel(0, -200)
    eventually(gm.page, lambda: gm.square_size() > size * 1.2, True)
    assert gm.at((7, 8)) == pytest.approx(fitted, abs=1)

    target = gm.at((9, 7))
    gm.drag((7, 8), (9, 7))
    assert gm.at((7, 8)) == pytest.approx(target, abs=1)

    gm.drag((3, 5), (6, 5))
    gm.expect_troop("Pikes", block(6, 4, 2, 3))

    gm.press("0")
    assert gm.at((7, 8)) == pytest.approx(fitted)
    assert gm.square_size() == pytest.approx(size)

    # Panned into a corner, it stays in sight when the window shrinks.
    for _ in range(3):
        gm.page.mouse.move(150, 150)
        gm.page.mouse.down()
        gm.page.mouse.move(1000, 800, steps=3)
        gm.page.mouse.up()
    gm.page.set_viewport_size({"width": 900, "height": 600})
    expect(gm.page.locator("#backdrop")).to_be_in_viewport()


def test_a_drag_held_at_the_edge_brings_more_of_the_map_into_view(gm):
    gm.carry((3, 5))
    for _ in range(3):
        gm.page.mouse.wheel(0, -200)
    view = gm.page.locator("#map-area").bounding_box()
    edge = view["x"] + view["width"]
    eventually(gm.page, lambda: gm.at((15, 5))[0] > edge, True)

    gm.hold((3, 5), (4, 5))
    gm.page.mouse.move(edge - 5, gm.at((3, 5))[1])
    eventually(gm.page, lambda: gm.at((23, 5))[0] < edge, True)
