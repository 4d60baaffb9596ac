"""The ASGI application: Django for HTTP, and one consumer for live pages."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import re_path
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "battlemap.settings")
django_application = get_asgi_application()

from battlemap.body_limit import with_body_limit  # noqa: E402
from battlemap.live.consumer import LiveConsumer  # noqa: E402
from battlemap.live.forecaster import ForecastConsumer  # noqa: E402

# Any other path reaches the consumer without a key, and is turned away like a wrong one.
socket_path = r"^(?:b/(?P<secret>[^/]+)/live/|.*)$"

application = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(
            with_body_limit(django_application),
            root=settings.STATIC_ROOT,
            prefix="static/",
            # File names carry no hash, so browsers must ask again to notice an upgrade.
            max_age=0,
            allow_all_origins=False,
        ),
        "websocket": URLRouter(
            [
                re_path(r"^b/(?P<secret>[^/]+)/forecast/$", ForecastConsumer.as_asgi()),
                re_path(socket_path, LiveConsumer.as_asgi()),
            ]
        ),
    }
)
