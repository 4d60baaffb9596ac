"""No odd text in an address, a query, a form or a header gives a 500."""

import re
from urllib.parse import quote, urlencode

import pytest

from tests.server.robustness.limits import ONE_RECRUIT
from tests.server.robustness.spoiling import TEXTS, Faults
from tests.server.web.test_urls import ADDRESSES

pytestmark = pytest.mark.usefixtures("unhurried")

FORM = "application/x-www-form-urlencoded"
OPTIONAL_FIELDS = {
    "/": ["key"],
    "knock/": ["origin"],
    "card/": ["figure"],
    "armies/": ["tab", "side", "sheet", "source", "column-0", "add"],
    "save/roster/": ["side"],
    "share/": ["network"],
    "share/replace/": ["side", "player"],
    "share/address/": ["address"],
    "/host/{key}/battles/{id}/": ["name"],
}
USUAL = {
    "armies/": {"cells": ONE_RECRUIT},
    "share/replace/": {"role": "watch"},
    "/host/{key}/battles/{id}/": {"action": "rename"},
}


def encoded(fields):
    return urlencode(fields, errors="surrogatepass")


def test_any_field_of_any_page_may_hold_anything(game, thinned):
    faults = Faults()
    for how, path, body, _ in [*ADDRESSES, ("FORM", "/", {}, None)]:
        if how == "JSON":
            continue
        page = path.removeprefix("/b/{key}/")
        address = path.format(key=game.keys["host" if "/host/" in path else "gm"], id=game.id)
        usual = (body or {}) | USUAL.get(page, {})
        for name in [*usual, *OPTIONAL_FIELDS.get(page, ())]:
            for text in thinned(TEXTS, one_in=6):
                fields, example = encoded(usual | {name: text}), (path, name, text)
                if how == "GET":
                    faults.attempt(example, game.client.get, f"{address}?{fields}")
                else:
                    faults.attempt(example, game.client.post, address, fields, FORM)
    assert not faults


def test_any_part_of_an_address_may_be_anything(game):
    faults, gm, host = Faults(), game.keys["gm"], game.keys["host"]
    addresses = ["/b/*/", "/host/*/", "/tv/*/", "/rules/*/", f"/host/{host}/battles/*/thumbnail/"]
    addresses += [f"/b/{gm}/{page}" for page in ("replay/*/", "new/*/", "map/*.webp")]
    for text in TEXTS:
        part = quote(text, errors="surrogatepass")
        for address in addresses:
            faults.attempt((address, text), game.client.get, address.replace("*", part))
        for query in ("roster?side=", "roster?sheet=", "map?name="):
            address, key = f"/api/battle/{query}{part}", {"Authorization": f"Bearer {gm}"}
            faults.attempt(address, game.client.post, address, "a", "text/csv", headers=key)
    assert not faults


@pytest.mark.parametrize(
    "header", ["Authorization", "Host", "Origin", "Content-Type", "Cookie", "HX-Current-URL"]
)
def test_the_real_server_takes_any_header(server, keys, header):
    for text in (t for t in TEXTS if re.fullmatch(r"[ -\xff]*", t)):
        for value in (text, f"Bearer {text}", f"multipart/form-data; boundary={text}; charset=hex"):
            headers = {"Authorization": f"Bearer {keys['gm']}", header: value}
            for path in ("/api/battle/commands?a=b", f"/b/{keys['gm']}/armies/"):
                assert server.fetch(path, b"{}", headers)[0] < 500, value
    assert "Traceback" not in server.output
