"""The environment of a permanent server."""

import pytest

from tests.hosting.commands import battlemap, manage
from tests.running_server import free_port


@pytest.mark.parametrize("url", ["https://club.example", "https://club.example/battlemap"])
def test_djangos_deployment_check_is_clean(tmp_path, url):
    words = ("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues" in manage(tmp_path, *words, BATTLEMAP_PUBLIC_URL=url)


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("BATTLEMAP_PUBLIC_URL", "club.example"),
        ("BATTLEMAP_PUBLIC_URL", "https://club.example/battle map?"),
        ("DATABASE_URL", "127.0.0.1/battlemap"),
        ("REDIS_URL", "127.0.0.1"),
    ],
)
def test_a_malformed_setting_is_named(tmp_path, setting, value):
    assert setting in battlemap(tmp_path, "--port", 0, status=1, **{setting: value})


def test_a_database_that_is_not_there_is_explained_without_its_password(tmp_path):
    url = f"postgres://battlemap:sesame@127.0.0.1:{free_port()}/battlemap"
    message = battlemap(tmp_path, "--port", 0, status=1, DATABASE_URL=url)
    assert "Cannot use the database" in message
    assert "sesame" not in message
