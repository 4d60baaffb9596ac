"""The commands that a host types, other than the one that serves."""

import sys

from tests.running_server import COMMAND, run_to_end


def battlemap(data_dir, *words, status=0, shortcuts=True, **env):
    """What it printed, once it has ended with that status."""
    return _run([*COMMAND, *words], data_dir, status, env, shortcuts)


def manage(data_dir, *words, status=0, **env):
    return _run([sys.executable, "manage.py", *words], data_dir, status, env)


def _run(command, data_dir, status, env, shortcuts=True):
    result = run_to_end(command, {"BATTLEMAP_DATA_DIR": str(data_dir)} | env, shortcuts=shortcuts)
    output = result.stdout + result.stderr
    assert result.returncode == status, output
    assert "Traceback" not in output, output
    return output
