"""Roads, houses, crops and the keep."""

from itertools import pairwise

from rules.grid.doors import Door
from rules.grid.generation.draft import Draft, block, grown, shrunk
from rules.grid.squares import Square

HOUSES = ((2, 2), (3, 2), (2, 2), (2, 3), (3, 2), (4, 2))
PLOTS = ((5, 3), (4, 3), (3, 4), (6, 3), (4, 4))
PLACES_TRIED = 40


def add_main_road(draft: Draft, straight: range, row: int | None = None) -> None:
    """A road two squares wide from left to right, which runs level at `row` along `straight`."""
    chance, last_row = draft.chance, draft.height - 2
    if row is None:
        row = round(last_row * chance.between(0.36, 0.64))
    bend = 15 * draft.scale * draft.scale
    offsets = chance.winding(draft.width, straight, min(bend / 4, draft.height / 6), bend)
    draft.road_rows = rows = [min(max(row + offset, 0), last_row) for offset in offsets]
    for x, (here, ahead) in enumerate(pairwise(rows)):
        # At a bend both columns hold both pairs of rows, so two abreast can follow it.
        draft.main_road |= block(x, min(here, ahead), 2, abs(here - ahead) + 2)
    draft.terrain |= dict.fromkeys(draft.main_road, "road")
    draft.taken |= draft.main_road


def add_lane(draft: Draft, column: int, direction: int) -> list[Square]:
    """A lane from the main road up (-1) or down (1) to the field's edge."""
    rows = range(draft.road_rows[column], draft.height if direction > 0 else -1, direction)
    straight, bend = range(round(5 * draft.scale)), 11 * draft.scale
    offsets = draft.chance.winding(len(rows), straight, bend / 4, bend)
    lane: set[Square] = set()
    for y, offset, last in zip(rows, offsets, [0, *offsets], strict=False):
        lane |= block(column + min(offset, last), y, abs(offset - last) + 1, 1)
    draft.paint("road", lane, margin=False)
    return sorted(lane)


def add_houses(draft: Draft, centre: Square, reach: float, count: int) -> None:
    """Houses that front on a road, as near to `centre` as there is room."""
    x0, y0 = centre
    fronts = sorted(
        (distance, x, y)
        for (x, y), kind in draft.terrain.items()
        if kind == "road" and (distance := abs(x - x0) + abs(y - y0)) <= reach
    )
    for _, x, y in fronts:
        width, height = draft.chance.pick(HOUSES) if draft.scale > 0.65 else (1, 1)
        back = draft.chance.whole(0, 1) if draft.scale > 0.65 else 0
        corners = [(x, y - height - back), (x, y + 1 + back), (x - width - 1, y), (x + 2, y)]
        for left, top in corners:
            if count and _is_level_and_free(draft, house := block(left, top, width, height)):
                draft.paint("building", house)
                count -= 1


def add_crops(draft: Draft, centre: Square, count: int) -> None:
    """Plots near `centre`. Some have a low wall along one side, as cover that can be gone round."""
    chance = draft.chance
    for _ in range(count):
        width, height = (max(1, round(side * min(draft.scale, 1.5))) for side in chance.pick(PLOTS))
        for tried in range(PLACES_TRIED):
            reach = round((3 + tried / 4) * draft.scale)
            left = centre[0] - width // 2 + chance.whole(-reach, reach)
            top = centre[1] - height // 2 + chance.whole(-reach, reach)
            if _is_level_and_free(draft, plot := block(left, top, width, height)):
                draft.paint("crops", plot)
                if chance.whole(0, 2) == 0 and width > 2:
                    x, y = chance.pick((left, left + width - 1)), chance.pick((top, top + height))
                    fence = draft.border(plot) - draft.border(draft.main_road)
                    draft.low_walls |= {(a, b) for a, b in fence if a[1] < y == b[1]}
                    draft.low_walls |= {
                        (a, b) for a, b in fence if a[1] == b[1] and x in (a[0], b[0])
                    }
                break


def add_farm(draft: Draft, column: int) -> None:
    centre = (column, draft.road_rows[column])
    add_houses(draft, centre, 6 * draft.scale, draft.chance.whole(2, 3))
    add_crops(draft, centre, 2)


def add_keep(draft: Draft) -> None:
    """A walled court on the left, where the first side forms up, with the main road through it.

    The walk inside the wall is at height 1, so troops on it see over. Towers are at height 2
    behind a parapet.
    """
    chance = draft.chance
    width = max(3, min(round(draft.width * chance.between(0.34, 0.4)), 34))
    height = max(4, min(round(draft.height * chance.between(0.58, 0.68)), 34))
    left = max(1, round(draft.width * 0.27 - width / 2))
    top = round((draft.height - height) * chance.between(0.4, 0.6))
    gate = top + height // 2 - 1
    add_main_road(draft, range(left - 1, left + width + 2), gate)

    court = block(left, top, width, height)
    size = 1 if min(width, height) < 8 else 3 if min(width, height) < 20 else 4
    out = size // 3
    east, south = left + width - size + out, top + height - size + out
    towers = {
        s for x in (left - out, east) for y in (top - out, south) for s in block(x, y, size, size)
    }
    if size > 1 and height >= 13:
        towers |= block(left + width - 1, gate - 2, 2, 2) | block(left + width - 1, gate + 2, 2, 2)
    yard = shrunk(court) if size < 4 else shrunk(shrunk(court))
    draft.heights |= dict.fromkeys(court - yard - draft.main_road, 1)
    draft.heights |= {square: 2 for square in towers if square in draft}

    outline = draft.border(court | towers)
    gates = {edge for edge in outline if draft.main_road.issuperset(edge)}
    draft.doors += [Door(edge, group=1 if edge[0][0] < left else 2) for edge in sorted(gates)]
    draft.low_walls |= outline & draft.border(towers)
    draft.walls |= outline - gates - draft.low_walls

    draft.taken |= grown(towers) | (court - yard)
    hall_width, hall_height = width // 3, height // 6
    for y in (gate - 1 - hall_height, gate + 3)[:: chance.pick((1, -1))]:
        if draft.is_free(hall := block(left + size, y, hall_width, hall_height)):
            draft.paint("building", hall)
        hall_width = hall_width * 2 // 3
    draft.taken |= grown(grown(court | towers))


def _is_level_and_free(draft: Draft, squares: set[Square]) -> bool:
    return draft.is_free(squares) and draft.heights.keys().isdisjoint(squares)
