from collections import Counter
from random import Random

import pytest

from rules import Dice, Malformed, RandomDice
from rules.core.dice import DryRunDice, TableDice
from rules.core.formula import parse_formula
from tests.rules.table import refused


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+3", [4, 5], 12),
        ("4d6kh3", [2, 6, 1, 3], 11),
        ("8d10>=7", [7, 1, 10, 6, 8, 2, 3, 9], 4),
        (" D20 − 1d4 + 2 ", [15, 3], 14),
        ("3d10kh2 ≥ 5 + 1", [9, 8, 7], 3),
        ("-2", [], -2),
    ],
)
def test_a_formula_totals_its_faces(text, faces, total):
    result = parse_formula(text).roll(TableDice({"gm": faces}, DryRunDice()), "gm")
    assert (list(result.faces), result.total) == (faces, total)


def test_a_result_marks_the_dice_that_do_not_count():
    result = parse_formula("3d6kh2+2d8>=5").result([3, 3, 6, 4, 5])
    assert [die.counts for die in result.dice] == [True, False, True, False, True]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is empty"),
        ("2d6*3", "from “*3” on"),
        ("2d6 3", "from “3” on"),
        ("2d6+", "from “+” on"),
        ("٢d6", "cannot be read"),
        ("60d6+41d6", "101 dice"),
        ("9" * 40 + "d6", "the most is 100"),
        ("0d6", "no dice"),
        ("d0", "0 sides"),
        ("d1001", "1,001 sides"),
        ("2d6kh3", "keeps 3 of 2"),
        ("2d6>=7", "not on a d6"),
        ("d6+10000", "more than 9,999"),
        ("1+" * 10**6, "longer than 80"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_formula_is_refused_with_its_cause(text, words):
    with refused("bad_formula", words, Malformed):
        parse_formula(text)


def test_a_typed_face_must_be_on_its_own_die():
    with refused("bad_dice", "1 to 4", Malformed):
        parse_formula("d20+d4").roll(TableDice({"gm": [20, 5]}, DryRunDice()), "gm")


class OnlyTens(Dice):
    """As a program written against the first release would have it."""

    generator = Random(1)

    def roll(self, troop, count):
        return tuple(self.generator.randint(1, 10) for _ in range(count))


@pytest.mark.parametrize("dice", [RandomDice(Random(1)), OnlyTens()])
def test_every_face_comes_up_about_as_often(dice):
    formula = parse_formula("100d6")
    faces = Counter(face for _ in range(30) for face in formula.roll(dice, None).faces)
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(430 < count < 570 for count in faces.values())
