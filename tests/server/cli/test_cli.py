"""The real command."""

import os

import pytest

from tests.running_server import COMMAND, RunningServer, run_to_end
from tests.server.cast import FIGHT, ford, keys_by_role, slingers_to
from tests.server.sockets import heard, is_let_in, live


def complaint(*flags, **env):
    result = run_to_end([*COMMAND, *flags], env)
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    return result.stderr


def test_a_busy_port_is_explained(server, tmp_path):
    message = complaint("--port", server.port, "--data-dir", tmp_path)
    assert f"port {server.port}: it is in use" in message


def test_a_data_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    assert "--data-dir" in complaint("--port", 0, "--data-dir", tmp_path / "file" / "data")


def test_a_damaged_database_is_explained(tmp_path):
    (tmp_path / "battlemap.sqlite3").write_text("This was never a database. " * 99)
    assert "Cannot use the database" in complaint("--port", 0, "--data-dir", tmp_path)


@pytest.mark.parametrize(
    ("package", "setting", "extra"),
    [
        ("channels_redis", {"REDIS_URL": "redis://127.0.0.1:1"}, "“redis” extra"),
        ("psycopg", {"DATABASE_URL": "postgres://127.0.0.1:1/unused"}, "“postgres” extra"),
    ],
)
def test_a_service_without_its_package_is_explained(tmp_path, package, setting, extra):
    # The tests install the package, so this stands before it on the path.
    (tmp_path / f"{package}.py").write_text("raise ImportError(f'No module named {__name__}')")
    flags = ("--port", 0, "--data-dir", tmp_path / "data")
    assert extra in complaint(*flags, PYTHONPATH=str(tmp_path), **setting)


def test_it_prints_the_hosts_link_and_how_to_let_others_in(server):
    assert server.fetch(f"/host/{server.host_key}/")[0] == 200
    assert "--lan" in server.output


@pytest.mark.skipif(os.name != "posix", reason="Other systems have no such file modes")
def test_generated_secrets_are_for_their_owners_eyes_only(server):
    assert (server.data_dir / "host-key").read_text().strip() == server.host_key
    modes = {(server.data_dir / name).stat().st_mode & 0o777 for name in ("host-key", "secret-key")}
    assert modes == {0o600}


def test_no_battles_key_reaches_the_output(server, keys):
    for key in keys.values():
        server.fetch(f"/b/{key}/nothing/")
        server.fetch(f"/b/{key}/share/replace/", b"role=gm")
        server.fetch(f"/b/{key}/", headers={"Host": "not a host"})
        server.command(key, {"type": "parley"})
        is_let_in(server, key)
        is_let_in(server, key, origin="https://elsewhere.example")
    assert [who for who, key in keys.items() if key in server.output] == ["host"]
    assert server.output.count(server.host_key) == 1


def test_the_environment_can_give_the_host_key_and_the_public_address(tmp_path):
    env = {"BATTLEMAP_HOST_KEY": "my-own-key", "BATTLEMAP_PUBLIC_URL": "https://ford.example/"}
    with RunningServer(tmp_path, env=env) as server:
        keys = server.create(ford())
        assert server.host_key == "my-own-key"
        _, dialog = server.fetch(f"/b/{keys['gm']}/share/", headers={"Host": "ford.example"})
        assert f"https://ford.example/b/{keys['watch']}/" in dialog


def test_everything_survives_ctrl_c_and_a_kill(tmp_path):
    with RunningServer(tmp_path, shortcuts=False) as server:
        keys = keys_by_role(server.create(ford()), server.host_key)
        server.command(keys["gm"], {"type": "start"})
        for version, end, command in [(2, server.stop, slingers_to(1)), (3, server.kill, FIGHT)]:
            command = command | {"id": version}
            answer, state = server.command(keys["player"], command), server.state(keys["gm"])
            with live(server, keys["watcher"]) as socket:
                heard(socket)
                end()
            server.start()
            assert (server.host_key, server.state(keys["gm"])) == (keys["host"], state)
            assert server.command(keys["player"], command) == answer
            with live(server, keys["watcher"]) as socket:
                assert heard(socket)["version"] == version
        assert server.command(keys["gm"], {"type": "undo"})[1]["events"][0]["step"] == 3
        assert server.stop() == 0 or os.name != "posix"
    assert "Traceback" not in server.output


def test_a_backup_of_a_mistyped_data_folder_is_refused(tmp_path):
    assert "never run" in complaint("backup", "--data-dir", tmp_path / "typo")
