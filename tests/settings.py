"""The real settings, kept away from the developer's own battles and environment."""

import os
import tempfile

_data_dir = tempfile.TemporaryDirectory(prefix="battlemap-tests-")
for _name in ("BATTLEMAP_PUBLIC_URL", "BATTLEMAP_LAN", "DATABASE_URL", "REDIS_URL"):
    os.environ.pop(_name, None)
os.environ.update(BATTLEMAP_DATA_DIR=_data_dir.name, BATTLEMAP_HOST_KEY="test-host-key")

from battlemap.settings import *  # noqa: E402, F403

# A file, as in production: threads cannot share SQLite's in-memory database safely.
DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir.name}/test.sqlite3"}  # noqa: F405
LOCAL_NAMES = [*LOCAL_NAMES, "testserver"]  # noqa: F405
