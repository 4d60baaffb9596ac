"""Finds the browser that the browser tests drive, or installs one."""

import os
import shutil
import subprocess
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find_chromium():
    """The path of a Chromium on PATH. None leaves Playwright to use its own download."""
    return next(filter(None, map(shutil.which, NAMES)), None)


def ensure_chromium():
    if find_chromium() or _install_from_apt():
        return
    if subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]):
        sys.exit("The browser tests need Chromium. Install it, put it on PATH and run this again.")


def _install_from_apt():
    if not shutil.which("apt-get"):
        return False
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if as_root and not shutil.which("sudo"):
        return False
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet", "--yes"]
    subprocess.call([*apt, "update"])
    subprocess.call([*apt, "install", "chromium"])
    return find_chromium() is not None
