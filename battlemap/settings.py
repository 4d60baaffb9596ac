"""Settings come from the environment, and the defaults need no other service."""

import os
import re
import socket
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from battlemap.util.data_folder import make_private, private_database, read_or_create_secret
from battlemap.util.limits import SMALL_FILE


def _variable(name: str) -> str:
    """Not django-environ's, which takes a value that begins with $ for another variable's name."""
    return os.environ.get(name, "")


_SHAPE = re.compile(
    r"https?://(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?((?:/[\w.~-]+)*)", re.ASCII | re.I
)


def path_of_public_url(url: str) -> str:
    """The sub-path that the server is hosted under; empty if none."""
    if not url:
        return ""
    if match := _SHAPE.fullmatch(url):
        return match[1]
    raise ImproperlyConfigured(
        f"BATTLEMAP_PUBLIC_URL is “{url}”. It should look like https://club.example "
        "or https://club.example/battlemap"
    )


def _service_url(name: str, usual_scheme: str, *other_schemes: str) -> str:
    url = _variable(name)
    if url and not url.startswith(tuple(f"{s}://" for s in (usual_scheme, *other_schemes))):
        # It is not quoted, since it may hold a password.
        raise ImproperlyConfigured(f"{name} should begin with {usual_scheme}://")
    return url


# A wheel carries templates, static files and the rules text inside the package.
_PACKAGE = Path(__file__).resolve().parent
ASSETS_DIR = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

DATA_DIR = Path(_variable("BATTLEMAP_DATA_DIR") or user_data_path("battlemap", appauthor=False))
make_private(DATA_DIR)
SECRET_KEY = read_or_create_secret(DATA_DIR / "secret-key", length=64)
HOST_KEY = _variable("BATTLEMAP_HOST_KEY") or read_or_create_secret(
    DATA_DIR / "host-key", length=24
)
PUBLIC_URL = _variable("BATTLEMAP_PUBLIC_URL").rstrip("/")
FORCE_SCRIPT_NAME = path_of_public_url(PUBLIC_URL) or None
SERVES_LAN: bool = environ.Env().bool("BATTLEMAP_LAN", False)

DEBUG = False
# The public address can change while we run, so `KnownAddressMiddleware` checks hosts instead.
ALLOWED_HOSTS = ["*"]
_MACHINE = socket.gethostname().lower()
LOCAL_NAMES = ["localhost", _MACHINE, f"{_MACHINE}.local"]

INSTALLED_APPS = ["django.contrib.staticfiles", "rules", "battlemap"]
MIDDLEWARE = [
    "battlemap.web.middleware.TextGZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "battlemap.web.middleware.PolicyMiddleware",
    "battlemap.web.middleware.KnownAddressMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "battlemap.web.middleware.StorageFailureMiddleware",
]
ROOT_URLCONF = "battlemap.urls"
ASGI_APPLICATION = "battlemap.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {"builtins": ["battlemap.render.tags", "battlemap.render.art"]},
    }
]

_DATABASE_URL = _service_url("DATABASE_URL", "postgres", *environ.Env.DB_SCHEMES)
DATABASES: dict[str, dict[str, Any]] = {
    "default": environ.Env.db_url_config(_DATABASE_URL)
    if _DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": private_database(DATA_DIR)}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # A deferred transaction that starts to write fails at once if another one is writing.
        "transaction_mode": "IMMEDIATE",
        "timeout": 5,
        "init_command": (
            # On macOS, a sync without fullfsync stops at the drive's cache.
            "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            # In kB. Each thread has a cache, and empties it whenever another has written.
            "PRAGMA cache_size=-256"
        ),
    }
else:
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
DATABASES["default"]["CONN_MAX_AGE"] = None
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = _service_url("REDIS_URL", "redis", "rediss", "unix")
CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
    if REDIS_URL
    else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}

STATIC_URL = f"{FORCE_SCRIPT_NAME or ''}/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATIC_ROOT = DATA_DIR / "static"
FILE_UPLOAD_PERMISSIONS = 0o600
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"}}

DATA_UPLOAD_MAX_MEMORY_SIZE = SMALL_FILE
# Keys are in addresses, so no other site may get a Referer. `no-referrer` would break CSRF checks.
SECURE_REFERRER_POLICY = "same-origin"
# Browsers ignore this header, with an error, on a local network's plain http.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
CSRF_COOKIE_NAME = "battlemap_csrf"
CSRF_FAILURE_VIEW = "battlemap.web.views.problems.csrf_failure"
if PUBLIC_URL.lower().startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    # The proxy redirects http, and binding the domain's other sites to https is for its owner.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W008", "security.W021"]

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"keyless": {"class": "battlemap.util.logs.KeylessFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "keyless"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # It logs a traceback every second while Redis is away. Our own warnings take one line.
        "channels_redis": {"level": "CRITICAL"},
    },
}
