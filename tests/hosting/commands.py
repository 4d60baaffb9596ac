"""The commands that a host types, other than the one that serves."""

import subprocess
import sys

from tests.running_server import CHECKOUT, COMMAND, PATIENCE_SECONDS, clean_environment


def battlemap(data_dir, *words, status=0, **env):
    """What it printed, once it has ended with that status."""
    return _run([*COMMAND, *words], data_dir, status, env)


def manage(data_dir, *words, status=0, **env):
    return _run([sys.executable, "manage.py", *words], data_dir, status, env)


def _run(command, data_dir, status, env):
    result = subprocess.run(
        list(map(str, command)),
        cwd=CHECKOUT,
        env=clean_environment() | {"BATTLEMAP_DATA_DIR": str(data_dir)} | env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
    )
    assert result.returncode == status, result.stdout
    assert "Traceback" not in result.stdout, result.stdout
    return result.stdout
