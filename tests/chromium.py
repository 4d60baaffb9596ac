"""Finds the browser that the browser tests drive, or installs one."""

import shutil
import subprocess
import sys

from tests import apt

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find_chromium():
    """The path of a Chromium on PATH. None leaves Playwright to use its own download."""
    return next(filter(None, map(shutil.which, NAMES)), None)


def ensure_chromium():
    if not find_chromium():
        apt.install("chromium")
    if find_chromium():
        return
    if subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]):
        sys.exit("The browser tests need Chromium. Install it, put it on PATH and run this again.")
