"""Keeps keys out of the server's log."""

import logging
import re

_KEY_IN_PATH = re.compile(r"(?<![\w/])/(b|host)/[^/\s]+")


class KeylessFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _KEY_IN_PATH.sub(r"/\1/KEY", super().format(record))
