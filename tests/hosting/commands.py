"""The commands that a host types, other than the one that serves."""

import sys

from tests.running_server import run_to_end


def battlemap(data_dir, *words, status=0, **env):
    """What it printed, once it has ended with that status."""
    return _run(None, words, data_dir, status, env)


def manage(data_dir, *words, status=0, **env):
    return _run([sys.executable, "manage.py"], words, data_dir, status, env)


def _run(command, words, data_dir, status, env):
    ended_with, output = run_to_end(words, {"BATTLEMAP_DATA_DIR": str(data_dir)} | env, command)
    assert ended_with == status, output
    assert "Traceback" not in output, output
    return output
