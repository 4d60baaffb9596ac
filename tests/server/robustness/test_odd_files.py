"""A spoilt file is refused, or else gives a battle that can be shown."""

import csv
import io
import json
import zipfile
from random import Random

import pytest

from battlemap.models import Key
from tests.rules import random_games as troops
from tests.rules.companies import random_games as companies
from tests.server.cast import FIGHT, RAIDERS_LOSE_BY_9, Game, rename
from tests.server.companies_cast import TWO_SQUADS_FALL, started
from tests.server.files import fixtures
from tests.server.files.test_archive import open_file
from tests.server.robustness.spoiling import TEXTS, Faults, spoil_bytes, spoilt_json

pytestmark = pytest.mark.usefixtures("unhurried")

TRIES = 50
DOOR = {"bounds": fixtures.line((1, 1), (1, 2)), "closed": True}
UVTT = fixtures.uvtt(line_of_sight=[fixtures.line((2, 1), (2, 4), (5, 4))], portals=[DOOR])


def fought(rules):
    game = Game() if rules == "troops" else started()
    game.do(FIGHT | {"dice": RAIDERS_LOSE_BY_9} if rules == "troops" else TWO_SQUADS_FALL)
    for command in (rename("Second thoughts"), {"type": "undo"}):
        game.do(command)
    return game


def open_and_look(faults, game, data, example):
    response = faults.attempt(example, open_file, game, data)
    if response is None or response.status_code != 302:
        return
    game.keys["gm"] = response.url.split("/")[2]
    troop = Key.objects.get(secret=game.keys["gm"]).battle.troops.values_list("slug").first()
    for path in ("", "replay/", "replay/2/", "save/report/"):
        faults.attempt((path, example), game.get, path)
    faults.attempt(("card", example), game.get, "card/", troop=troop or "")
    for kind in ("redo", "end_round", "undo", "undo", "undo"):
        faults.attempt((kind, example), game.send, {"type": kind})


def index_of(export):
    return json.loads(zipfile.ZipFile(io.BytesIO(export)).read("battle.json"))


def zipped(index):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("battle.json", index)
    return file.getvalue()


@pytest.mark.parametrize("games", [troops, companies], ids=["troops", "companies"])
def test_a_spoilt_battle_file(game, games, thinned):
    rng, faults = Random(0), Faults()
    file = games.random_battle_file(rng)
    for attempt in thinned(range(TRIES), one_in=5):
        open_and_look(faults, game, spoilt_json(rng, file), attempt)
    assert not faults


@pytest.mark.parametrize("rules", ["troops", "companies"])
def test_a_spoilt_export(rules, thinned):
    rng, faults, game = Random(0), Faults(), fought(rules)
    export = game.get("save/battle/").getvalue()
    index = index_of(export)
    for attempt in thinned(range(TRIES), one_in=5):
        part = rng.choice(["battle", "sides", "troops", "log", "log"])
        spoilt = index | {part: json.loads(spoilt_json(rng, index[part]))}
        open_and_look(faults, game, zipped(json.dumps(spoilt)), (part, attempt))
    for attempt in thinned(range(TRIES), one_in=5):
        faults.attempt(attempt, open_file, game, spoil_bytes(Random(attempt), export))
    assert not faults


@pytest.mark.parametrize(("entry", "change"), [(1, {"rolls": ["many"]}), (3, {"first": "one"})])
def test_an_export_whose_log_could_not_be_shown_is_refused(entry, change):
    game = fought("troops")
    index = index_of(game.get("save/battle/").getvalue())
    index["log"][entry]["events"][0] |= change
    assert open_file(game, zipped(json.dumps(index))).status_code == 400


def test_a_spreadsheet_in_a_kind_of_zip_that_nobody_reads_is_refused(game):
    file = bytearray(fixtures.xlsx([["Name"]]))
    file[file.index(b"PK\x01\x02") + 6] = 71  # The version that is needed to unpack it.
    assert fixtures.send_roster(game, bytes(file)).status_code == 400


@pytest.mark.parametrize("rules", ["troops", "companies"])
def test_a_spoilt_roster(rules, thinned):
    rng, faults, game = Random(0), Faults(), fought(rules)
    text = game.get("save/roster/").content.decode("utf-8-sig")
    table = list(csv.reader(io.StringIO(text)))
    files = [write(table) for write in (fixtures.separated, fixtures.xlsx, fixtures.ods)]
    for attempt in thinned(range(TRIES), one_in=5):
        cells = [row.copy() for row in table[:3]]
        row = rng.choice(cells)
        row[rng.randrange(len(row))] = odd = rng.choice([t for t in TEXTS if t != "\ud83d"])
        faults.attempt(odd, fixtures.send_roster, game, fixtures.separated(cells))
        faults.attempt(attempt, fixtures.send_roster, game, spoil_bytes(rng, rng.choice(files)))
    assert not faults


def test_a_spoilt_map(game, thinned):
    rng, faults = Random(0), Faults()
    pictures = [fixtures.plain(kind=kind) for kind in ("PNG", "JPEG", "WEBP")]
    pictures.append(fixtures.plain(size=(5, 5), kind="TIFF"))
    for attempt in thinned(range(2 * TRIES), one_in=5):
        faults.attempt(attempt, fixtures.send_map, game, spoil_bytes(rng, rng.choice(pictures)))
        faults.attempt(attempt, fixtures.send_map, game, spoilt_json(rng, json.loads(UVTT)))
    assert not faults
    assert game.get().status_code == game.get("save/picture/").status_code == 200
