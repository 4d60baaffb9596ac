"""Every address, against everybody."""

import pytest
from django.urls import URLResolver, get_resolver, resolve

from tests.server.cast import CAST, FIGHT, ford, rename

NEW_BATTLE = {"name": "New", "blue": "A", "red": "B", "width": 9, "height": 9, "rules": "troops"}
PLAN = {"moves": [{"troop": "slingers", "preset": "column"}]}
EDIT = {"type": "edit_troop", "troop": "pikes", "changes": {"talent": 5}}

# fmt: off
#                gm  player ally enemy watcher host stranger
OPEN =          (200, 200,  200,  200,  200,   200,  200)
ANY_KEY =       (200, 200,  200,  200,  200,   404,  404)
GM_KEY =        (200, 403,  403,  403,  403,   404,  404)
TABLE =         (302, 302,  302,  302,  200,   404,  404)
HOST =          (404, 404,  404,  404,  404,   200,  404)
HOST_OPENS =    (404, 404,  404,  404,  404,   302,  404)
API_ANY_KEY =   (200, 200,  200,  200,  200,   403,  401)
API_GM_KEY =    (200, 403,  403,  403,  403,   403,  401)
API_HOST =      (403, 403,  403,  403,  403,   201,  401)
# fmt: on

ADDRESSES = [
    ("GET", "/", None, OPEN),
    ("GET", "/health", None, OPEN),
    ("GET", "/tv", None, OPEN),
    ("GET", "/TV", None, (302,) * 7),
    ("GET", "/tv/{key}/", None, OPEN),
    ("GET", "/rules/", None, OPEN),
    ("GET", "/rules/troops/", None, OPEN),
    ("GET", "/rules/companies/", None, OPEN),
    ("GET", "/b/{key}/", None, ANY_KEY),
    ("GET", "/b/{key}/table/", None, TABLE),
    ("GET", "/b/{key}/table/invite/", None, ANY_KEY),
    ("GET", "/b/{key}/knock/", None, (204,) * 5 + (404, 404)),
    ("GET", "/b/{key}/table/controls/", None, GM_KEY),
    ("FORM", "/b/{key}/table/pair/", {"code": "none"}, (400, *GM_KEY[1:])),
    ("JSON", "/b/{key}/stage/", {"curtain": True}, GM_KEY),
    ("GET", "/b/{key}/replay/", None, ANY_KEY),
    ("GET", "/b/{key}/replay/1/", None, ANY_KEY),
    ("GET", "/b/{key}/keys/", None, ANY_KEY),
    ("GET", "/b/{key}/log/", {"before": 9}, ANY_KEY),
    ("GET", "/b/{key}/card/", {"troop": "pikes"}, ANY_KEY),
    ("GET", "/b/{key}/forces/", None, ANY_KEY),
    ("GET", "/b/{key}/odds/", {"troop": "pikes", "target": "raiders"}, ANY_KEY),
    ("GET", "/b/{key}/odds/2/", {"troop": "pikes", "target": "raiders"}, ANY_KEY),
    ("GET", "/b/{key}/suggest/", {"troop": "slingers"}, (200, 200, *GM_KEY[2:])),
    ("GET", "/b/{key}/forecast/", None, GM_KEY),
    ("GET", "/b/{key}/fog/", {"side": "red"}, GM_KEY),
    ("JSON", "/b/{key}/plan/", PLAN, ANY_KEY),
    ("JSON", "/b/{key}/plan/figure/", {"type": "attach", "figure": "x", "troop": ""}, ANY_KEY),
    ("JSON", "/b/{key}/plan/fire/", {"troop": "slingers"}, ANY_KEY),
    ("JSON", "/b/{key}/dice/", FIGHT, GM_KEY),
    ("GET", "/b/{key}/dice/requests/", None, ANY_KEY),
    ("JSON", "/b/{key}/sheet/", EDIT, GM_KEY),
    ("GET", "/b/{key}/new/troop/", None, GM_KEY),
    ("GET", "/b/{key}/new/figure/", None, GM_KEY),
    ("GET", "/b/{key}/settings/", None, GM_KEY),
    ("GET", "/b/{key}/house-rules/", None, ANY_KEY),
    ("GET", "/b/{key}/house-rules/list/", None, GM_KEY),
    ("FORM", "/b/{key}/house-rules/add/", {"name": "Flank"}, GM_KEY),
    ("GET", "/b/{key}/house-rules/edit/", None, GM_KEY),
    ("FORM", "/b/{key}/house-rules/edit/", {"name": "Zeal", "bonus": "+1"}, GM_KEY),
    ("FORM", "/b/{key}/house-rules/remove/", {"rule": "gone"}, (409, *GM_KEY[1:])),
    ("GET", "/b/{key}/house-rules/copy/", None, GM_KEY),
    ("GET", "/b/{key}/house-rules/tag/", {"tag": "spears"}, GM_KEY),
    ("GET", "/b/{key}/scenario/", None, GM_KEY),
    ("FORM", "/b/{key}/scenario/ready-made/", {"scenario": "none"}, (400, *GM_KEY[1:])),
    ("GET", "/b/{key}/scenario/goal/", None, GM_KEY),
    ("FORM", "/b/{key}/scenario/goal/remove/", {"goal": "gone"}, (409, *GM_KEY[1:])),
    ("GET", "/b/{key}/scenario/briefings/", None, GM_KEY),
    ("FORM", "/b/{key}/scenario/briefings/", {"briefing": "Hold."}, (204, *GM_KEY[1:])),
    ("GET", "/b/{key}/next/", None, (404,) * 7),
    ("FORM", "/b/{key}/next/make/", {"name": "Next"}, GM_KEY),
    ("FORM", "/b/{key}/next/invite/", {}, GM_KEY),
    ("FORM", "/b/{key}/tags/", {"troop": "pikes", "tags": "spears"}, (204, *GM_KEY[1:])),
    ("GET", "/b/{key}/map/", None, GM_KEY),
    ("JSON", "/b/{key}/map/measure/", {}, (400, *GM_KEY[1:])),
    ("GET", "/b/{key}/map/unknown.webp", None, (404,) * 7),
    ("GET", "/b/{key}/art/unknown.webp", None, (404,) * 7),
    ("GET", "/b/{key}/table/art/unknown.webp", None, (404,) * 7),
    ("GET", "/b/{key}/replay/art/unknown.webp", None, (404,) * 7),
    ("GET", "/b/{key}/armies/", None, GM_KEY),
    ("FORM", "/b/{key}/armies/", {"cells": "Name"}, GM_KEY),
    ("GET", "/b/{key}/view-as/", None, GM_KEY),
    ("GET", "/b/{key}/save/", None, ANY_KEY),
    ("GET", "/b/{key}/save/report/", None, ANY_KEY),
    # These three are not text; files/test_secrets.py and replay/test_film.py try who may get them.
    ("JSON", "/b/{key}/save/film/", {}, (405,) * 7),
    ("JSON", "/b/{key}/save/picture/", {}, (405,) * 7),
    ("JSON", "/b/{key}/save/battle/", {}, (405,) * 7),
    ("GET", "/b/{key}/save/roster/", None, GM_KEY),
    ("GET", "/b/{key}/save/template/", None, GM_KEY),
    ("FORM", "/host/{key}/import/", {}, (404, 404, 404, 404, 404, 400, 404)),
    ("JSON", "/api/battle/roster", {}, (400, *API_GM_KEY[1:])),
    ("JSON", "/api/battle/map", {}, (400, *API_GM_KEY[1:])),
    ("JSON", "/api/battle/art", {}, (400, *API_GM_KEY[1:])),
    ("GET", "/b/{key}/share/", None, GM_KEY),
    ("FORM", "/b/{key}/share/replace/", {"role": "gm"}, GM_KEY),
    ("FORM", "/b/{key}/share/give/", {"player": "Ann", "troop": "pikes"}, GM_KEY),
    ("FORM", "/b/{key}/share/dismiss/", {"player": "Ann"}, GM_KEY),
    ("FORM", "/b/{key}/share/address/", {"host_key": "test-host-key"}, GM_KEY),
    ("GET", "/host/{key}/", None, HOST),
    ("FORM", "/host/{key}/new/", NEW_BATTLE, HOST_OPENS),
    ("FORM", "/host/{key}/samples/ford/", {}, HOST_OPENS),
    ("FORM", "/host/{key}/battles/{id}/", {"action": "duplicate"}, HOST),
    ("GET", "/host/{key}/battles/{id}/thumbnail/", None, HOST),
    ("JSON", "/api/battles", ford(), API_HOST),
    ("GET", "/api/battle", None, API_ANY_KEY),
    ("JSON", "/api/battle/commands", rename("New"), API_GM_KEY),
    ("JSON", "/api/battle/preview", FIGHT, API_ANY_KEY),
]
every_address = pytest.mark.parametrize(
    ("how", "path", "body", "statuses"), ADDRESSES, ids=[row[1] for row in ADDRESSES]
)


def request(client, game, who, how, path, body):
    key = game.keys[who]
    address, headers = path.format(key=key, id=game.id), {"Authorization": f"Bearer {key}"}
    if how == "JSON":
        return client.post(address, body, content_type="application/json", headers=headers)
    return (client.get if how == "GET" else client.post)(address, body, headers=headers)


def routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern)
        yield from routes(entry, route) if isinstance(entry, URLResolver) else [route]


def test_every_route_is_in_the_table():
    some_id = "00000000-0000-0000-0000-000000000000"
    listed = {resolve(path.format(key="KEY", id=some_id)).route for _, path, _, _ in ADDRESSES}
    assert listed == set(routes(get_resolver()))


@every_address
def test_each_role_gets_its_due_under_a_strict_policy(client, game, how, path, body, statuses):
    answers = {who: request(client, game, who, how, path, body) for who in CAST}
    assert {who: answers[who].status_code for who in CAST} == dict(zip(CAST, statuses, strict=True))
    for who, answer in answers.items():
        assert answer["Content-Security-Policy"].startswith("default-src 'self';")
        assert "unsafe" not in answer["Content-Security-Policy"]
        assert (answer["Referrer-Policy"], answer["Cache-Control"]) == ("same-origin", "no-store")
        theirs = {who, "watcher"} | ({*CAST} - {"host"} if who in ("gm", "host") else set())
        assert not [
            other for other in CAST if other not in theirs and game.keys[other] in answer.text
        ]


def test_no_form_is_taken_without_its_csrf_token_and_the_refusal_says_what_to_do(client, game):
    client.handler.enforce_csrf_checks = True
    for how, path, body, _ in (row for row in ADDRESSES if row[0] == "FORM"):
        answer = request(client, game, "host" if "/host/" in path else "gm", how, path, body)
        assert answer.status_code == 403
        assert "Reload" in answer.text
