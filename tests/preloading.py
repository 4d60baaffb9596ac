"""The part of starting Battlemap that is the same under any settings. The launcher does it once."""

import os
import sys
import tempfile
from importlib import import_module
from secrets import token_hex

import django
from django.conf import settings
from django.db import connections
from django.db.migrations.loader import MigrationLoader
from django.template.loader import get_template
from django.urls import reverse
from django.utils.functional import empty

import battlemap
from battlemap.samples import samples

# Not battlemap.asgi, which keeps some settings as it is imported.
MODULES = """
    battlemap.cli battlemap.live.compression battlemap.live.consumer
    battlemap.live.forecast_consumer battlemap.web.handler battlemap.web.middleware
    channels.routing channels_redis.pubsub
    django.contrib.staticfiles.management.commands.collectstatic
    django.core.management.commands.migrate django.db.backends.postgresql.base
    django.views.debug PIL.PngImagePlugin servestatic.storage uvicorn.loops.auto
    uvicorn.protocols.http.auto uvicorn.protocols.websockets.auto
"""


def preload():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="battlemap.settings", BATTLEMAP_DATA_DIR=folder)
        django.setup()
        for module in MODULES.split():
            import_module(module)
        MigrationLoader(None)
        reverse("rules")
        templates = settings.ASSETS_DIR / "templates"
        for path in templates.rglob("*.html"):
            get_template(path.relative_to(templates).as_posix())
        samples()
        _forget_settings()
    os.register_at_fork(after_in_child=_name_this_process)


def _name_this_process():
    """Servers that shared a name would each take the other's messages for its own."""
    import_module("battlemap.storage.notices").THIS_PROCESS = token_hex(8)


def _forget_settings():
    """Each fork then reads them from its own environment, and opens its own database."""
    del connections["default"], connections.settings
    connections._settings = None
    del sys.modules["battlemap.settings"], battlemap.settings
    settings._wrapped = empty
    tempfile.tempdir = None
