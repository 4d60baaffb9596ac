"""Tells a map file's kind by its contents, whatever it is called."""

import codecs
from pathlib import Path
from typing import IO, Any

from battlemap.files.images import Picture, convert
from battlemap.files.uvtt import read_uvtt


def read_map(path: Path) -> tuple[Picture, dict[str, Any]]:
    """The picture, and whatever else the file says about the map."""
    with path.open("rb") as file:
        return read_uvtt(file.read()) if looks_like_json(file) else (convert(file), {})


def looks_like_json(file: IO[bytes]) -> bool:
    opening = file.read(1024).removeprefix(codecs.BOM_UTF8)
    file.seek(0)
    return opening.lstrip().startswith(b"{")
