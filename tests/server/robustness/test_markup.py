"""Random games in which every name, id and note is markup, shown in every way there is."""

import csv
import io
import json
import re
from collections import Counter
from random import Random

import pytest

from battlemap.game import drafts
from battlemap.live import forecast_consumer
from battlemap.live.presence import Person
from battlemap.live.who_is_online import who_is_online_message
from battlemap.models import Key
from battlemap.storage import store
from rules import RandomDice
from rules.forecasting import tally
from tests.rules import random_games as troops
from tests.rules.companies import random_games as companies
from tests.server.cast import WHO_PLAYS, Game
from tests.server.markup import Markup
from tests.server.pushes import Pushes
from tests.server.web.test_urls import ADDRESSES

pytestmark = pytest.mark.usefixtures("unhurried")

MARKUP = "\"' onx=1 ></textarea></title></script><x-evil>"
WORDS = ("name", "reason", "text", "leader", "note", "charm", "briefing")


def marked_up(raw):
    if isinstance(raw, list):
        return [marked_up(item) for item in raw]
    if not isinstance(raw, dict):
        return raw
    is_troop = "hidden" in raw and "squares" in raw
    extra = {"note": MARKUP} | ({"leader": MARKUP} if "talent" in raw else {}) if is_troop else {}
    extra |= {"id": raw["id"] + MARKUP} if is_troop and "id" in raw else {}
    if "kind" in raw and "side" in raw and "troops" in raw:
        extra |= {"troops": [id_.removesuffix(MARKUP) + MARKUP for id_ in raw["troops"]]}
    return {k: MARKUP + v if k in WORDS else marked_up(v) for k, v in raw.items()} | extra


def assert_is_text(html, where):
    for tag, attributes in Markup(html).elements:
        assert tag != "x-evil", where
        assert "onx" not in attributes, where


def played(games, rng, tries):
    """The game, and the HTML that was shown on the way."""
    game = Game(marked_up(games.random_battle_file(rng)), setup=True)
    pushes, shown = Pushes(game), []
    commands = games.random_commands(rng, lambda: store.current(game.id).battle)
    for _ in tries:
        side, command = next(commands)
        command, who = marked_up(command), WHO_PLAYS[side]
        answers = [game.ask(path, command) for path in ("dice/", "sheet/")]
        shown += [answer.text for answer in answers if answer.status_code != 204]
        if command["type"] == "move":
            plan = game.plan({name: command[name] for name in ("troop", "squares")}).json()
            shown += [plan.get("tip", ""), plan.get("fronts", "")]
        if game.send(command, who).status_code == 200 and "troop" in command:
            shown.append(game.get("card/", troop=command["troop"]).text)
    game.do({"type": "undo"})
    messages = [json.loads(text) for texts in pushes.since_last_time().values() for text in texts]
    return game, shown + [message["html"] + message.get("log", "") for message in messages]


def pages(game):
    battle = store.current(game.id).battle
    ids = list(battle.troops)
    for how, path, query, _ in ADDRESSES:
        for who in ("host",) if "/host/" in path else ("gm", "player", "watcher"):
            if how == "GET" and "{key}" in path:
                yield game.client.get(path.format(key=game.keys[who], id=game.id), query)
    for troop in ids:
        yield from (game.get("card/", who, troop=troop) for who in ("gm", "player"))
        yield from (game.get("odds/", troop=troop, target=target) for target in ids[:3])
    yield from (game.get("card/", figure=figure) for figure in battle.figures)
    yield game.get("card/", troop=ids)
    roster = game.get("save/roster/").content.decode("utf-8-sig")
    yield from (game.submit("armies/", cells=cells) for cells in (roster, f"Name,{MARKUP}\n1,2"))
    yield game.submit("armies/?tab=survivors")


def live_fragments(game):
    snapshot, keys = store.current(game.id), Key.objects.filter(battle_id=game.id)
    people = Counter(Person(key=key.pk, name=MARKUP, is_table=False) for key in keys)
    yield json.loads(who_is_online_message(snapshot, keys, people))["html"]
    yield from (m["html"] for m in forecast_consumer._forecast(snapshot.battle, 1))
    for version in range(0, snapshot.version, 4):
        yield game.get(f"replay/{version}/").json()["html"]


@pytest.mark.parametrize("games", [troops, companies], ids=["troops", "companies"])
@pytest.mark.thinned(one_in=2)
def test_markup_stays_text_in_all_that_is_shown_or_downloaded(
    monkeypatch, settings, games, thinned
):
    rng, settings.PUBLIC_URL = Random(1), "http://testserver"
    monkeypatch.setattr(drafts, "DICE", RandomDice(rng))
    monkeypatch.setattr(forecast_consumer, "tallies", lambda b, *_: (tally(b, 0, [n]) for n in [0]))
    game, shown = played(games, rng, thinned(range(100), one_in=4))
    game.give(MARKUP, next(iter(store.current(game.id).battle.troops)))

    answers = (r for r in pages(game) if r.get("Content-Type", "").startswith("text/html"))
    for html, path in {r.text: r.request["PATH_INFO"] for r in answers}.items():
        assert_is_text(html, path)
    for html in (fragments := list(live_fragments(game))):
        assert MARKUP in Markup(html).text
    for html in {*shown, *fragments}:
        if not html.startswith('{"error"'):
            assert_is_text(html, html)

    downloads = {kind: game.get(f"save/{kind}/") for kind in ("report", "roster", "battle")}
    for response in downloads.values():
        assert re.fullmatch(r"attachment; filename=\"[\w' .-]+\"", response["Content-Disposition"])
        assert response["X-Content-Type-Options"] == "nosniff"
    assert "x-evil" in downloads["report"].text
    assert not re.search(r"(?<!\\)<", downloads["report"].text)
    assert MARKUP in {c for row in csv.reader(io.StringIO(downloads["roster"].text)) for c in row}
