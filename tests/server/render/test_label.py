from itertools import product
from random import Random

import pytest

from battlemap.render.label import fit_label
from battlemap.render.outline import UNIT
from rules.grid.shapes import ranks
from tests.server.render.shapes import random_formation

ALPHABETS = ["abcdefghij klmnop ", "W", "il. ", "騎兵隊 ", "🐺 Ж", "é\u0301\u200b "]
# Of a font size: how far letters reach above and below their baseline.
ASCENT, DESCENT = 0.8, 0.2


def random_name(rng):
    length = rng.choice([rng.randint(1, 15), rng.randint(1, 80)])
    return "".join(rng.choices(rng.choice(ALPHABETS), k=length)).strip() or "x"


def boxes(label):
    """Left, top, right and bottom of each part, before the label is turned and placed."""
    for text in label.texts:
        half = text.length / 2
        yield (
            text.x - half,
            text.y - ASCENT * text.size,
            text.x + half,
            text.y + DESCENT * text.size,
        )
    bar = label.bar
    yield bar.x, bar.y, bar.x + bar.width, bar.y
    yield bar.mark_x, bar.mark_y, bar.mark_x + bar.mark_size, bar.mark_y + bar.mark_size


def squares_under(label, box):
    left, top, right, bottom = box
    if label.angle:
        assert label.angle == -90
        left, top, right, bottom = top, -right, bottom, -left
    columns = range(int((label.x + left) // UNIT), int((label.x + right) // UNIT) + 1)
    rows = range(int((label.y + top) // UNIT), int((label.y + bottom) // UNIT) + 1)
    return set(product(columns, rows))


@pytest.mark.parametrize("seed", range(5))
def test_a_labels_texts_and_bar_lie_inside_any_formation_whatever_the_name(seed):
    rng = Random(seed)
    for _ in range(60):
        formation, name = random_formation(rng), random_name(rng)
        numbers = " · ".join(str(rng.choice([0, 4, 16, 999])) for _ in range(3))
        label = fit_label(formation, name, numbers)
        for box in boxes(label):
            assert box[0] <= box[2]
            assert squares_under(label, box) <= formation, (sorted(formation), name, box)
        assert label.covers <= formation
        assert label.texts[-1].words == numbers
        assert label.texts[0].words[0] == name[0]


def test_a_name_is_cut_short_only_where_it_could_not_be_read():
    def shown(formation):
        return " ".join(text.words for text in fit_label(formation, name, "4").texts[:-1])

    name = "The Honourable Company of Pikemen of the Lower River"
    assert shown(ranks(81, 9)) == name
    assert shown(ranks(2, 2)).endswith("…")
