"""A battle exported as one file, and opened again."""

import io
import json
import zipfile

import pytest
from django.apps import apps
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile

from battlemap import models
from battlemap.files import records
from battlemap.game import battles
from battlemap.storage import store
from tests.rules.boards import battle_file
from tests.rules.companies.table import CAST
from tests.server.cast import AT_THE_TABLE, FIGHT, RAIDERS_LOSE_BY_9, Game, keys_by_role, rename
from tests.server.files.fixtures import plain, send_map, xlsx

LEFT_BEHIND = {"Key", "DiceRequest", "Installation", "Pairing", "Receipt"}
NOT_IN_THE_RECORD = {
    "LogEntry": ["start"],
    "Battle": {"deleted_at", "staging"},
    "MapImage": {"webp"},
}


@pytest.fixture
def played(game):
    for colour in ("olive", "navy"):
        assert send_map(game, plain(colour)).status_code == 200
    game.do({"type": "edit_troop", "troop": "guards", "changes": {"note": "Wait", "emblem": "axe"}})
    game.do({"type": "add_figure", "name": "Well", "square": [9, 1]})
    game.do(FIGHT | {"dice": RAIDERS_LOSE_BY_9, "id": "first blood"})
    game.do(rename("Second thoughts"))
    game.do({"type": "undo"})
    return game


def open_file(game, data):
    file = SimpleUploadedFile("The Ford.battlemap", data)
    return game.client.post(f"/host/{settings.HOST_KEY}/import/", {"file": file})


def copy_of(game):
    response = open_file(game, game.get("save/battle/").getvalue())
    assert response.status_code == 302, response.text
    copy = Game.__new__(Game)
    copy.id = models.Key.objects.get(secret=response.url.split("/")[2]).battle_id
    copy.keys, copy.client = keys_by_role(battles.keys_of(copy.id), settings.HOST_KEY), game.client
    store._cache.clear()
    return copy


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def zipped_up(contents):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as zipped:
        for name, data in contents.items():
            zipped.writestr(name, data)
    return file.getvalue()


def changed(data, *path, to):
    contents = parts(data)
    place = index = json.loads(contents["battle.json"])
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = to
    return zipped_up(contents | {"battle.json": json.dumps(index)})


def test_every_field_of_every_model_is_in_the_file():
    for model in apps.get_app_config("battlemap").get_models():
        if (name := model.__name__) not in LEFT_BEHIND:
            fields = {field.name for field in model._meta.concrete_fields} - {"id", "battle"}
            recorded = getattr(records, f"{name}Record").__struct_fields__
            assert fields == {*recorded, *NOT_IN_THE_RECORD.get(name, ())}, name


def test_the_copy_is_the_same_battle_with_none_of_the_keys(played):
    copy, exported = copy_of(played), parts(played.get("save/battle/").getvalue())
    assert parts(copy.get("save/battle/").getvalue()) == exported
    for who in AT_THE_TABLE:
        assert copy.state(who) == played.state(who)
        assert copy.keys[who] != played.keys[who]
        assert played.keys[who].encode() not in b"".join(exported.values())


def test_the_copy_is_redone_and_undone_like_the_original_with_each_picture(played):
    copy, pictures = copy_of(played), set()
    for kind in ["redo", *["undo"] * 7]:
        assert copy.do({"type": kind}) == played.do({"type": kind})
        assert copy.state() == played.state()
        if backdrop := copy.state()["backdrop"]:
            path = f"map/{backdrop['image']}.webp"
            assert copy.get(path).content == played.get(path).content
            pictures.add(path)
    assert (len(pictures), copy.state()["round"]) == (2, 0)


def test_a_companies_battle_comes_back_in_the_middle_of_its_turn(db):
    game = Game(
        battle_file(
            "W W R R .\n. . . . .\n. . . . .\n. . . . .\nH . . M M", CAST, rules="companies"
        )
    )
    game.do({"type": "damage", "troop": "reavers", "amount": 12, "reason": "A spell"})
    assert copy_of(game).state() == game.state()


def without_pictures(data):
    return zipped_up({"battle.json": parts(data)["battle.json"]})


BAD_FILES = {
    "newer": (lambda data: changed(data, "format", to=3), "format 3"),
    "newer log": (lambda data: changed(data, "log", 0, "schema", to=7), "format 7"),
    "other rules": (lambda data: changed(data, "battle", "rules", to="fleets"), "fleets"),
    "cut": (lambda data: data[: len(data) // 2], "cut short"),
    "a picture": (lambda _: plain(), "not an exported battle"),
    "a spreadsheet": (lambda _: xlsx([["Name"]]), "not an exported battle"),
    "missing picture": (without_pictures, "damaged"),
    "unlisted picture": (lambda data: changed(data, "images", to=[]), "damaged"),
    "gap in the log": (lambda data: changed(data, "log", 1, "version", to=9), "damaged"),
    "unknown side": (lambda data: changed(data, "troops", 0, "side", to="x"), "damaged"),
    "id used twice": (
        lambda data: changed(data, "log", 0, "command_id", to="first blood"),
        "damaged",
    ),
    "off the map": (
        lambda data: changed(data, "troops", 0, "squares", to=[[99, 0], [98, 0]]),
        "map",
    ),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_is_refused_and_makes_no_battle(played, case):
    spoil, words = BAD_FILES[case]
    response = open_file(played, spoil(played.get("save/battle/").getvalue()))
    assert response.status_code == 400
    assert words in response.text
    assert models.Battle.objects.count() == 1
