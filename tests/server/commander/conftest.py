from random import Random

import pytest

from rules import RandomDice


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr("battlemap.drafts.DICE", RandomDice(Random(1)))
