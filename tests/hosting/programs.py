"""Finds the programs that the hosting tests run, or installs them."""

import os
import shutil
from pathlib import Path

from tests import apt

PACKAGES = {
    "initdb": "postgresql",
    "nginx": "nginx",
    "openssl": "openssl",
    "redis-server": "redis-server",
}


def find(program):
    """Debian keeps PostgreSQL's own programs, and nginx, off an ordinary user's PATH."""
    postgres = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [*os.get_exec_path(), *map(str, postgres), "/usr/sbin"]
    return shutil.which(program, path=os.pathsep.join(folders))


def ensure_programs():
    apt.install(*(package for program, package in PACKAGES.items() if not find(program)))


def required(program):
    """Its path. Without it, the test is skipped."""
    import pytest  # This module is loaded before pytest is installed.

    if os.name != "posix" or not (path := find(program)):
        pytest.skip(f"Needs {program}, from Debian's package “{PACKAGES[program]}”")
    return Path(path)
