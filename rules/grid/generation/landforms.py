"""Rivers, hills, woods and mountains."""

import math

from rules.grid.field import TerrainKind
from rules.grid.generation.draft import Draft, above, block, grown, shrunk, without_slivers
from rules.grid.squares import Point, Square

FOOT = 0.1
"""Where a mound's outline is drawn, as a share of its height."""
ANYWHERE = (0.0, 1.0)
FLANKS = ((0.0, 0.16), (0.84, 1.0))
"""The top and bottom of the field, where a feature leaves the armies room to form up."""


def add_river(draft: Draft, left: int, breadth: int) -> None:
    """A river from top to bottom, bridged where the main road crosses column `left`."""
    chance, bridge = draft.chance, draft.road_rows[left]
    sway = min(3.6 * draft.scale * draft.scale, draft.width / 7)
    straight = range(bridge - 1, bridge + 3)
    offsets = chance.winding(draft.height, straight, sway, 8 * draft.scale * draft.scale)
    rows = []
    for y, offset in enumerate(offsets):
        # Each row reaches across to the next, so that the river stays whole at a bend.
        first, last = sorted((offset, offsets[min(y + 1, draft.height - 1)]))
        rows.append(block(left + first, y, breadth + last - first, 1))
    river = {square for row in rows for square in row}
    draft.paint("water", river)
    draft.terrain |= dict.fromkeys(river & draft.main_road, "bridge")

    depth = max(1, min(round(3 * draft.scale), draft.height // 5))
    longer, shorter = sorted((rows[:bridge][::-1], rows[bridge + 2 :]), key=len, reverse=True)
    for stretch in (longer, shorter) if len(shorter) >= 16 else (longer,):
        start = round((len(stretch) - depth) * chance.between(0.55, 0.8))
        ford = {square for row in stretch[start : start + depth] for square in row}
        draft.paint("shallows", ford)
        draft.taken |= grown(grown(ford))


def add_stream(draft: Draft) -> None:
    """Shallow water from top to bottom, which slows troops and stops none."""
    left = round(draft.width * draft.chance.between(0.4, 0.55))
    known = set(draft.terrain)
    add_river(draft, left, 1)
    draft.paint("shallows", set(draft.terrain) - known)


def add_hill(
    draft: Draft, radius: float, top: int, across: Point = ANYWHERE, down: Point = (0.1, 0.9)
) -> set[Square]:
    """Returns its summit. Each contour lies inside the one below."""
    radius = max(radius * draft.scale, 2)
    mound = draft.chance.mound(draft.site(radius, across, down), radius)
    built = {s for s in mound if draft.terrain.get(s, "road") != "road"}
    room = set(mound) - grown(built)
    summit: set[Square] = set()
    for height in range(1, top + 1):
        level = without_slivers(above(mound, FOOT + 0.85 * (height - 1) / top) & room)
        summit = {square for square in level if square in draft} or summit
        draft.heights |= {s: max(height, draft.heights.get(s, 0)) for s in summit & level}
        room = shrunk(level)
    draft.taken |= summit
    return summit


def add_patch(
    draft: Draft, kind: TerrainKind, radius: float, across: Point = ANYWHERE, down: Point = ANYWHERE
) -> set[Square]:
    radius = max(radius * draft.scale * draft.chance.between(0.8, 1.2), 1.5)
    mound = draft.chance.mound(draft.site(radius, across, down), radius)
    patch = without_slivers(above(mound, FOOT) - draft.taken)
    draft.paint(kind, patch)
    return patch


def add_woods_on_flanks(draft: Draft, usual: int) -> None:
    for index in range(draft.count(usual)):
        down = FLANKS[index % 2] if index < usual else ANYWHERE
        add_patch(draft, "forest", 3.3, down=down)


def add_pond(draft: Draft) -> None:
    draft.paint("water", without_slivers(shrunk(add_patch(draft, "shallows", 2.8))))


def add_crag(draft: Draft) -> None:
    """Rock, with broken ground round it."""
    core = sorted(shrunk(add_patch(draft, "rough", 2.1)))
    draft.paint("rock", core[: round(4 * draft.scale * draft.scale)])


def add_mountains(draft: Draft, middle: int) -> None:
    """Rock from the top and bottom, closing in on the main road at column `middle`."""
    chance, spread = draft.chance, max(1.2, draft.width * 0.2)
    banks = [(-1, draft.road_rows[middle], -1), (1, draft.road_rows[middle] + 1, draft.height)]
    rock: set[Square] = set()
    for direction, road, edge in banks:
        gap = min(chance.whole(1, 2) * draft.scale, draft.height / 12)
        rows = range(road + direction * (1 + round(gap)), edge, direction)
        west, east = (chance.winding(len(rows), range(1), spread / 4, 4) for _ in range(2))
        for step, y in enumerate(rows):
            half = spread * (0.2 + 0.9 * math.sqrt(step / len(rows)))
            first, last = round(middle - half + west[step]), round(middle + half + east[step])
            rock |= block(first, y, last - first + 1, 1)
    slopes = grown(rock)
    foothills = grown(slopes)
    for x, y in sorted(slopes - rock)[:: max(9, draft.height // 2)]:
        foothills |= above(chance.mound((x, y), 2.6 * draft.scale), FOOT)
    foothills = without_slivers(foothills - grown(draft.main_road)) | rock
    draft.heights |= {square: 1 for square in foothills if square in draft}
    for x, y in sorted(slopes - rock)[3::11]:
        draft.paint("rough", above(chance.mound((x, y), 1.5), FOOT) & foothills, margin=False)
    draft.paint("rock", rock, margin=False)

    # A slow track over one shoulder, so that the pass can be turned.
    _, road, edge = max(banks, key=lambda bank: abs(bank[1] - bank[2]))
    if abs(edge - road) >= 9:
        row = round(road + (edge - road) * 0.6)
        offsets = chance.winding(draft.width, range(middle, middle + 1), 1.2, 6)
        track = {s for x, dy in enumerate(offsets) for s in block(x, row + dy - 1, 2, 2)}
        draft.paint("rough", track & rock)
