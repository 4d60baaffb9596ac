"""Pictures drawn on the server have the stylesheets' colours."""

import re

from battlemap.render import palette
from tests.running_server import CHECKOUT

CSS = (CHECKOUT / "static/css/base.css").read_text()


def test_the_shared_colours_are_alike():
    assert f"--chrome: {palette.INK};" in CSS
    assert f"--gold: {palette.GOLD};" in CSS


def test_every_side_is_coloured_alike():
    found = re.findall(r"\.(\w+) {\s+--side: (#\w+);\s+--side-dark: (#\w+);", CSS)
    sides = {None if name == "neutral" else name: (body, dark) for name, body, dark in found}
    assert sides == palette.SIDES
