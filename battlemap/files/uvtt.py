"""Universal VTT files (.dd2vtt, .df2vtt, .uvtt): a picture with its grid, walls and doors."""

import base64
import io
import json
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from battlemap.files.images import Picture, convert
from battlemap.util.limits import TooLarge
from rules import Malformed
from rules.common.map_picture import size_covering
from rules.grid.doors import Door
from rules.grid.squares import Edge, Point
from rules.grid.tracing import doorway, edges_crossed
from rules.parsing import parse

MAX_POINTS = 200_000
EXPORT_IT = "Export the map as Universal VTT (.dd2vtt or .uvtt), or use its picture."
OTHER_FORMATS = (
    ({"sides"}, "That is a battle file. Open it from the host's page, with “Open a file”."),
    ({"walls", "grid"}, f"That is a Foundry scene, which Battlemap does not read. {EXPORT_IT}"),
    ({"header", "world"}, f"That is a map as Dungeondraft saves it for itself. {EXPORT_IT}"),
)
"""JSON files that users mistake for map files, by their identifying keys."""

Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]


class _Point(Struct):
    x: Coordinate
    y: Coordinate


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point = msgspec.field(default_factory=lambda: _Point(0, 0))


class _Portal(Struct):
    bounds: list[_Point]
    closed: bool = True
    """False for a window from Dungeondraft, but for an open door from Arkenforge."""


class _File(Struct):
    """`format` and `pixels_per_grid` are not read: real files cannot be trusted on either."""

    resolution: _Resolution
    image: str | None = None
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None


def read_uvtt(data: bytes) -> tuple[Picture | None, dict[str, Any]]:
    """Returns the embedded picture, if any, and the other fields of the map command."""
    raw = _decoded_json(data)
    _refuse_other_formats(raw)
    file = parse(raw, _File, "A Universal VTT file", strict=False)
    size, origin = file.resolution.map_size, file.resolution.map_origin
    width, height = size_covering(size.x, size.y)
    walls, objects = file.line_of_sight or [], file.objects_line_of_sight or []
    portals = file.portals or []
    if sum(map(len, [*walls, *objects, *(portal.bounds for portal in portals)])) > MAX_POINTS:
        raise TooLarge("too_large", f"A map's walls may have at most {MAX_POINTS:,} points.")

    def from_origin(line: list[_Point]) -> list[Point]:
        return [(point.x - origin.x, point.y - origin.y) for point in line]

    def on_picture(edges: set[Edge]) -> set[Edge]:
        """Drops walls outside the picture, which cropped exports contain."""
        return {edge for edge in edges if edge[0][0] < size.x and edge[0][1] < size.y}

    def traced(lines: list[list[_Point]]) -> set[Edge]:
        return on_picture(edges_crossed(map(from_origin, lines), width, height))

    # The last portal on a shared edge wins, so sort the closed ones last.
    portal_at = {
        edge: number
        for number, portal in sorted(enumerate(portals), key=lambda pair: pair[1].closed)
        for edge in on_picture(doorway(from_origin(portal.bounds), width, height))
    }
    doors: list[Door] = []
    windows: dict[int, list[Edge]] = {}
    for edge, number in sorted(portal_at.items()):
        if portals[number].closed:
            doors.append(Door(edge, group=number + 1))
        else:
            windows.setdefault(number, []).append(edge)
    wall_edges = traced(walls) - portal_at.keys()
    return _picture(file.image), {
        "squares": (size.x, size.y),
        "walls": sorted(wall_edges),
        "doors": doors,
        "windows": list(windows.values()),
        "objects": sorted(traced(objects) - wall_edges - portal_at.keys()),
    }


def _decoded_json(data: bytes) -> Any:
    try:
        # The file's text fields are unused, so decoding errors are harmless.
        return json.loads(data.decode(json.detect_encoding(data), "replace"), strict=False)
    except (ValueError, RecursionError) as error:
        message = "That Universal VTT file is damaged or cut short"
        if isinstance(error, json.JSONDecodeError):
            message += f": it stops being JSON at line {error.lineno:,}, column {error.colno:,}"
        raise Malformed("bad_file", f"{message}. Export it again.") from None


def _refuse_other_formats(raw: Any) -> None:
    if isinstance(raw, dict) and "resolution" not in raw:
        for keys, message in OTHER_FORMATS:
            if keys <= raw.keys():
                raise Malformed("bad_file", message)


def _picture(image: str | None) -> Picture | None:
    encoded = (image or "").rpartition(",")[2].strip()
    # Base64 has no dots, so a dot means the name or URL of an external picture.
    if not encoded or "." in encoded:
        return None
    try:
        return convert(io.BytesIO(base64.b64decode(f"{encoded}==")))
    except ValueError:
        raise Malformed("bad_file", "The image in that Universal VTT file is damaged.") from None
