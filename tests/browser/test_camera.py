"""Zooming, panning and fitting."""

import pytest

from tests.browser.game import block
from tests.browser.windows import eventually


def test_the_wheel_zooms_about_the_pointer_ground_pans_and_one_key_fits(gm):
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
