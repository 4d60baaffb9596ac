"""Exports are written and read in pieces, and an import is still all or nothing."""

import io
import json
import tracemalloc
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from battlemap import models
from battlemap.files import archive
from battlemap.files.exporting import write_export
from battlemap.storage import store
from tests.server.files.test_archive import changed, copy_of, open_file, parts, zipped_up


@pytest.fixture
def painted(game):
    for x, terrain in enumerate(["rough", "forest", "rough"]):
        game.do({"type": "paint", "terrain": terrain, "squares": [[x, 0], [x + 1, 0]]})
    for kind in ("undo", "undo", "redo"):
        game.do({"type": kind})
    return game


def export_of(game):
    return game.get("save/battle/").getvalue()


def peak_of(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_an_export_is_marked_so_that_a_reader_of_format_1_refuses_it(painted):
    assert json.loads(parts(export_of(painted))["battle.json"])["format"] == 2


def test_a_log_saved_in_many_batches_keeps_its_links(painted, monkeypatch):
    monkeypatch.setattr(archive, "BATCH_BYTES", 1)
    copy = copy_of(painted)
    assert parts(export_of(copy)) == parts(export_of(painted))
    rewind = {"type": "rewind", "version": 2}
    for command in ({"type": "redo"}, rewind, *[{"type": "undo"}] * 4):
        assert copy.do(command) == painted.do(command)
        assert copy.state() == painted.state()


@pytest.mark.parametrize("format_", [1, 2])
@pytest.mark.thinned(one_in=2)
def test_neither_import_nor_export_holds_the_log_in_memory(game, tmp_path, format_):
    index = json.loads(parts(export_of(game))["battle.json"])
    step = index["log"][-1] | {"changes": [], "command_id": ""}
    step["events"][0]["text"] = "x" * 20_000
    index["log"] = [step | {"version": n, "undo_top": n} for n in range(1, 501)]
    index["battle"]["version"] = 500
    text = json.dumps(index | {"format": format_, "images": []}, sort_keys=True)
    file = io.BytesIO(zipped_up({"battle.json": text}))
    battle_id, importing = peak_of(lambda: archive.import_battle(file))
    with (tmp_path / "export").open("wb") as export:
        _, exporting = peak_of(lambda: write_export(battle_id, export))
    assert models.LogEntry.objects.filter(battle_id=battle_id).count() == 500
    assert max(importing, exporting) < len(text) / 3


def test_an_import_that_fails_at_its_last_step_leaves_nothing(painted, monkeypatch):
    def fail(row, battle):
        assert (row.log.count(), row.keys.count()) == (entries, 0)
        raise OperationalError("database or disk is full")

    entries = models.LogEntry.objects.count()
    monkeypatch.setattr(store, "fill_in", fail)
    monkeypatch.setattr(store, "ERASED_AT_ONCE", 2)
    assert open_file(painted, export_of(painted)).status_code >= 500
    assert (models.Battle.objects.count(), models.LogEntry.objects.count()) == (1, entries)


def test_an_import_clears_away_one_that_was_killed_but_not_one_under_way(painted):
    long_ago = timezone.now() - timedelta(days=2)
    models.Battle.objects.update(played_at=long_ago)
    models.Battle.objects.create(name="Killed", played_at=long_ago)
    under_way = models.Battle.objects.create(name="Under way")
    copy = copy_of(painted)
    assert {row.pk for row in models.Battle.objects.all()} == {painted.id, copy.id, under_way.pk}


def test_a_patch_that_does_not_fit_its_map_is_refused(painted):
    spoilt = changed(export_of(painted), "log", -1, "changes", 0, "after", to=[["rock", []]])
    response = open_file(painted, spoilt)
    assert (response.status_code, "damaged" in response.text) == (400, True)


@pytest.mark.parametrize(
    "text",
    ["", "[]", '{"log": [', '{"log": [' + "[" * 100_000, '{"a": 1e99999999999999999999}', "{} {}"],
    ids=["empty", "a list", "cut", "deep", "huge number", "two"],
)
def test_an_index_that_cannot_be_read_is_refused(game, text):
    response = open_file(game, zipped_up({"battle.json": text}))
    assert (response.status_code, "damaged" in response.text) == (400, True)
