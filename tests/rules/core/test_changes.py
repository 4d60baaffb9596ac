"""Changes to the ground are stored small, and play either way among whole values."""

import json
from itertools import chain, pairwise
from random import Random
from typing import Annotated

import msgspec
import pytest

from rules import Refusal
from rules.core.changes import changes_between, merged, reversed_changes, with_changes
from rules.core.patches import patch_between, patched
from rules.grid.field import TERRAIN
from rules.parsing import to_plain
from tests.rules.table import Table


def open_ground(side):
    return Table("P P . R R", setup=True, width=side, height=side)


def random_edit(rng, field):
    def square():
        return [rng.randrange(field.width - 1), rng.randrange(1, field.height)]

    def several(make):
        return [make() for _ in range(rng.randint(1, 12))]

    def edge():
        x, y = square()
        return [[x, y], [x + 1, y]]

    door = rng.choice(field.doors).between if field.doors else edge()
    paint = {"type": "paint", "terrain": rng.choice([*TERRAIN, "open"]), "squares": several(square)}
    return rng.choice(
        [
            paint,
            paint,
            {
                "type": "build",
                "barrier": rng.choice(["wall", "door", "none"]),
                "edges": several(edge),
            },
            {"type": "door", "between": door, "open": rng.random() < 0.5},
            {"type": "label", "square": square(), "text": rng.choice(["", "Mill", "Ford"])},
            {"type": "resize_map", "width": rng.randint(5, 8), "height": rng.randint(5, 8)},
        ]
    )


def as_whole_values(before, after):
    """As the log's first schema has it."""
    old, new = to_plain(before.field), to_plain(after.field)
    differing = [name for name in old if old[name] != new[name]]
    return [{"part": "field", "id": n, "before": old[n], "after": new[n]} for n in differing]


def ground(battle):
    """As text, because dicts that differ in order are equal."""
    return msgspec.json.encode(battle.field)


@pytest.mark.parametrize("seed", range(12))
def test_any_stretch_of_a_mixed_log_plays_both_ways_in_order(seed):
    rng, table = Random(seed), open_ground(7)
    states = [table.battle]
    while len(states) < 40:
        edit = random_edit(rng, table.battle.field)
        try:
            table.do(edit.pop("type"), **edit)
        except Refusal:
            continue
        states.append(table.battle)
    writers = [changes_between, changes_between, as_whole_values]
    log = json.loads(json.dumps([rng.choice(writers)(*pair) for pair in pairwise(states)]))
    stretches = [sorted(rng.sample(range(len(states)), 2)) for _ in range(20)]
    for first, last in [*pairwise(range(len(states))), *stretches]:
        leap = merged(chain(*log[first:last]))
        assert ground(with_changes(states[first], leap)) == ground(states[last])
        assert ground(with_changes(states[last], reversed_changes(leap))) == ground(states[first])


class Layers(msgspec.Struct, frozen=True):
    heights: dict[int, tuple[int, ...]]
    marks: Annotated[tuple[int, ...], msgspec.Meta(max_length=8)]
    shade: int


def test_a_patch_is_exact_for_any_shape_with_repeats_shuffles_and_empty_lists():
    rng = Random(0)

    def items():
        return tuple(rng.choices(range(5), k=rng.randint(0, 8)))

    def layers():
        keys = rng.sample(range(4), rng.randint(0, 4))
        return Layers({key: items() for key in keys}, items(), rng.randrange(2))

    for _ in range(300):
        old, new = layers(), layers()
        lost, gained = to_plain(patch_between(old, new, Layers))
        assert repr(patched(old, lost, gained, Layers)) == repr(new)
        assert repr(patched(new, gained, lost, Layers)) == repr(old)


@pytest.mark.parametrize(
    ("lost", "gained", "words"),
    [
        ({"marks": [[0, [9]]]}, {"marks": []}, "not there"),
        ({"marks": []}, {"marks": [[3, [9]]]}, "out of place"),
        ({"marks": []}, {"marks": [[2, [9] * 7]]}, "length <= 8"),
        ({"heights": []}, {"heights": []}, "other keys"),
        ({"heights": [[1, []]]}, {"heights": []}, "other keys"),
    ],
)
def test_a_patch_of_some_other_value_is_refused(lost, gained, words):
    with pytest.raises(ValueError, match=words):
        patched(Layers({1: (4,)}, (1, 2), 0), lost, gained, Layers)


@pytest.mark.parametrize(
    "edit",
    [
        {"kind": "paint", "terrain": "forest", "squares": [[3, 3], [20, 20]]},
        {"kind": "paint", "terrain": "rough", "squares": [[3, 3], [20, 20]]},
        {"kind": "build", "barrier": "door", "edges": [[[4, 4], [5, 4]]]},
        {"kind": "label", "square": [4, 4], "text": "Mill"},
    ],
)
@pytest.mark.thinned(one_in=4)
def test_a_small_edit_of_a_full_map_is_stored_small(edit):
    table = open_ground(40)
    squares = [[x, y] for x in range(39) for y in range(1, 40)]
    table.do("paint", terrain="forest", squares=squares)
    table.do("build", barrier="wall", edges=[[[x, y], [x + 1, y]] for x, y in squares])
    for square in squares[:50]:
        table.do("label", square=square, text="Tree")
    before, fields = table.battle, dict(edit)
    table.do(fields.pop("kind"), **fields)
    assert 0 < len(json.dumps(changes_between(before, table.battle))) < 350
