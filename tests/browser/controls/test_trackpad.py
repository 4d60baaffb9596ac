"""Trackpads pan and pinch, and wheels zoom. Each is given as the events that it sends."""

from itertools import cycle

import pytest

from tests.browser.game import block
from tests.browser.windows import eventually

# Returns whether the page kept them all from the browser, which would scroll or zoom itself.
SEND = """([all, [clientX, clientY], timeStamp]) => all.map(({ type = "wheel", ...given }) => {
  const event = new Event(type, { bubbles: true, cancelable: true });
  const fields = { deltaX: 0, deltaY: 0, deltaMode: 0, clientX, clientY, timeStamp, ...given };
  for (const [name, value] of Object.entries(fields)) {
    Object.defineProperty(event, name, { value });
  }
  return !document.getElementById("viewport").dispatchEvent(event);
}).every(Boolean)"""
SQUARE = (7, 8)


def steps(*pixels, legacy):
    return [{"deltaY": step, "wheelDeltaY": int(-step * legacy)} for step in pixels]


TRACKPADS = {
    "macOS": steps(1, 5, 40, 60, legacy=3),
    "macOS, starting on a multiple of a notch": steps(-40, -20, legacy=3),
    "Windows": steps(2.4, 15, 120, legacy=1),
    "slanting": [{"deltaX": -30, "deltaY": -70}, {"deltaY": -60}],
    "sideways": [{"deltaX": 8}, {"deltaX": 30}],
}
ZOOMING_IN = {
    "a wheel on Windows": steps(-100, legacy=1.2),
    "a wheel set to one line": [{"deltaY": -33.3, "wheelDeltaY": 120}],
    "a wheel on a scaled display": [{"deltaY": -80, "wheelDeltaY": 96}],
    "a smooth wheel": steps(-12.5, -12.5, -25, legacy=1.2),
    "a wheel in Firefox": [{"deltaY": -0.375, "deltaMode": 1}],
    "a wheel in Safari": steps(-4.000244140625, -37.2, legacy=3),
    "a pinch": [{"deltaY": -1.5, "ctrlKey": True}] * 3,
}


def send(board, events, second=0):
    assert board.page.evaluate(SEND, [events, board.at(SQUARE), second * 1000])


def test_two_fingers_pan_and_a_wheel_or_a_pinch_zooms_in_any_order(gm):
    pairs = zip(cycle(TRACKPADS.items()), ZOOMING_IN.items(), strict=False)
    for turn, ((trackpad, slide), (zoomer, events)) in enumerate(pairs):
        gm.press("0")
        (x, y), size = gm.at(SQUARE), gm.square_size()
        send(gm, slide, 2 * turn)
        dx, dy = (sum(step.get(axis, 0) for step in slide) for axis in ("deltaX", "deltaY"))
        assert gm.at(SQUARE) == pytest.approx([x - dx, y - dy], abs=1), trackpad
        assert gm.square_size() == pytest.approx(size, abs=0.01), trackpad

        place = gm.at(SQUARE)
        send(gm, events, 2 * turn + 1)
        assert gm.square_size() > size * 1.01, zoomer
        assert gm.at(SQUARE) == pytest.approx(place, abs=1), zoomer

    # A pinch in Safari zooms once, by as much as the fingers spread.
    gm.press("0")
    place, size = gm.at(SQUARE), gm.square_size()
    pinch = [
        {"type": "gesturestart", "scale": 1},
        {"type": "gesturechange", "scale": 1.2},
        {"deltaY": -20, "ctrlKey": True},
        {"type": "gesturechange", "scale": 1.5},
        {"type": "gestureend", "scale": 1.5},
    ]
    send(gm, pinch * 2, 2 * len(ZOOMING_IN))
    assert gm.square_size() == pytest.approx(size * 1.5**2, abs=0.01)
    assert gm.at(SQUARE) == pytest.approx(place, abs=1)


def test_a_held_troop_stays_under_the_pointer_while_the_map_pans(gm):
    size, (x, _) = gm.square_size(), gm.at(SQUARE)
    gm.hold((3, 5), (4, 5))
    gm.page.mouse.wheel(2 * size, size)
    eventually(gm.page, lambda: gm.at(SQUARE)[0] < x - size, True)
    gm.expect_ghost(block(6, 5, 2, 3))
    gm.release()
    gm.expect_troop("Pikes", block(6, 5, 2, 3))
