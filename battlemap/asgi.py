"""The ASGI application: static files, Django for HTTP, and consumers for the sockets."""

import gc
import os
import sys
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import re_path

from battlemap.util.allocator import share_one_heap

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "battlemap.settings")
django.setup()
# Switch threads often, or a busy request delays the others after each of their queries.
sys.setswitchinterval(0.0002)
share_one_heap()

from battlemap.live.consumer import LiveConsumer  # noqa: E402
from battlemap.live.forecast_consumer import ForecastConsumer  # noqa: E402
from battlemap.storage import notices  # noqa: E402
from battlemap.web.body_limit import with_body_limit  # noqa: E402
from battlemap.web.handler import PooledHandler  # noqa: E402
from battlemap.web.static_files import StaticFiles  # noqa: E402

_pages = StaticFiles(
    with_body_limit(PooledHandler()),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    # File names have no hash, so browsers must revalidate to notice an upgrade.
    max_age=0,
    allow_all_origins=False,
)
_sockets = URLRouter(
    [
        re_path(r"^b/(?P<secret>[^/]+)/forecast/$", ForecastConsumer.as_asgi()),
        # Any other path has no key, and is refused like a wrong key.
        re_path(r"^(?:b/(?P<secret>[^/]+)/live/|.*)$", LiveConsumer.as_asgi()),
    ]
)
# Objects loaded so far are permanent. Freezing them shortens garbage collection pauses.
gc.freeze()
# A move makes thousands of short-lived objects, so young ones are collected less often than usual.
# Old battles are cycles that only a full collection frees, so those stay as frequent.
gc.set_threshold(10_000, 2, 2)
_router = ProtocolTypeRouter({"http": _pages, "websocket": _sockets})


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """Accepts paths with or without the sub-path prefix, because some proxies strip it."""
    notices.use_this_loop()
    if prefix := settings.FORCE_SCRIPT_NAME:
        path = f"{scope['path']}/" if scope["path"] == prefix else scope["path"]
        path = path if path.startswith(f"{prefix}/") else prefix + path
        scope = {**scope, "path": path, "root_path": prefix}
    await _router(scope, receive, send)
