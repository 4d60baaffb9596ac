"""Installs Debian packages, on a machine where that needs no password."""

import os
import shutil
import subprocess


def install(*packages):
    """Does nothing where apt cannot be used, so look again for what was wanted."""
    if not packages or not shutil.which("apt-get"):
        return
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if as_root and not shutil.which("sudo"):
        return
    print(f"Installing {', '.join(packages)} with apt, for the tests.", flush=True)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet", "--yes"]
    subprocess.call([*apt, "update"])
    subprocess.call([*apt, "install", *packages])
