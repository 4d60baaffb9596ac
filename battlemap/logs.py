"""Keeps keys out of the server's log."""

import logging
import re

from django.conf import settings

_KEY_IN_PATH = re.compile(r"(?<![\w/])/(b|host|tv)/[^/\s]+")


class KeylessFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # A host key from the environment may hold a slash or a space.
        text = super().format(record).replace(f"/host/{settings.HOST_KEY}", "/host/KEY")
        return _KEY_IN_PATH.sub(r"/\1/KEY", text)
