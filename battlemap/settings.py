"""Settings come from the environment, and the defaults need no other service."""

import socket
from pathlib import Path
from typing import Any

import environ
from platformdirs import user_data_path

from battlemap.files.limits import SMALL_FILE
from battlemap.secrets_file import kept_secret

env = environ.Env()

# A wheel carries templates, static files and the rules text inside the package.
_PACKAGE = Path(__file__).resolve().parent
ASSETS_DIR = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

DATA_DIR = Path(env.str("BATTLEMAP_DATA_DIR", "") or user_data_path("battlemap", appauthor=False))
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
SECRET_KEY = kept_secret(DATA_DIR / "secret-key", length=64)
HOST_KEY: str = env.str("BATTLEMAP_HOST_KEY", "") or kept_secret(DATA_DIR / "host-key", length=24)
PUBLIC_URL: str = env.str("BATTLEMAP_PUBLIC_URL", "").rstrip("/")
SERVES_LAN: bool = env.bool("BATTLEMAP_LAN", False)

DEBUG = False
# The public address can change while we run, so `KnownHostMiddleware` checks hosts instead.
ALLOWED_HOSTS = ["*"]
_MACHINE = socket.gethostname().lower()
LOCAL_NAMES = ["localhost", _MACHINE, f"{_MACHINE}.local"]

INSTALLED_APPS = ["django.contrib.staticfiles", "django_htmx", "rules", "battlemap"]
MIDDLEWARE = [
    "battlemap.middleware.TextGZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "battlemap.middleware.PolicyMiddleware",
    "battlemap.middleware.KnownHostMiddleware",
    "django.middleware.common.CommonMiddleware",
    "battlemap.middleware.PublicCsrfMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "battlemap.urls"
ASGI_APPLICATION = "battlemap.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {"builtins": ["battlemap.render.tags"]},
    }
]

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "battlemap.sqlite3"}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # A deferred transaction that starts to write fails at once if another one is writing.
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_REDIS_URL = env.str("REDIS_URL", "")
CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [_REDIS_URL]},
    }
    if _REDIS_URL
    else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}

STATIC_URL = "static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"}}

DATA_UPLOAD_MAX_MEMORY_SIZE = SMALL_FILE
# Keys are in addresses, so no other site may get a Referer. `no-referrer` would break CSRF checks.
SECURE_REFERRER_POLICY = "same-origin"
# Browsers ignore this header, with an error, on a local network's plain http.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
CSRF_COOKIE_NAME = "battlemap_csrf"
CSRF_FAILURE_VIEW = "battlemap.views.problems.csrf_failure"
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"keyless": {"class": "battlemap.logs.KeylessFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "keyless"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
