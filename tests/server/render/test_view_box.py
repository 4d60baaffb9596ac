"""resvg is given only scales at which it need not resample a pattern."""

from array import array

import pytest

from battlemap.render.rasterize import _view_box


@pytest.mark.parametrize(("columns", "rows"), [(48, 30), (7, 47), (1, 1)])
def test_each_scale_cancels_its_inverse_and_is_as_asked(columns, rows):
    for square in range(1, 101):
        width, height = _view_box((columns * square, rows * square), square / 100)
        assert (width, height) == pytest.approx((columns * 100, rows * 100), rel=1e-5)
        [scale] = array("f", [min(columns * square / width, rows * square / height)])
        [inverse] = array("f", [1 / scale])
        assert array("f", [scale * inverse])[0] == 1
