"""Secrets that are made once and kept in the data folder."""

from pathlib import Path

from django.utils.crypto import get_random_string


def kept_secret(path: Path, length: int) -> str:
    path.touch(mode=0o600)
    if not path.read_text(encoding="utf-8").strip():
        path.write_text(get_random_string(length) + "\n", encoding="utf-8")
    return path.read_text(encoding="utf-8").strip()
