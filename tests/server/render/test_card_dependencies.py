"""In random games, a card that a page would not reload is the same as before."""

from inspect import unwrap
from itertools import cycle
from random import Random
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.test import RequestFactory

from battlemap.access.audience import Audience
from battlemap.render.card import card_context
from battlemap.render.card_dependencies import outdated_cards
from battlemap.storage.history import History
from battlemap.storage.store import Snapshot
from battlemap.web.views import panel
from rules import GM, RandomDice, apply, parse_command, read_battle
from tests.rules import random_games as troops
from tests.rules.companies import random_games as companies

SEEDS = 3
AUDIENCES = [Audience("gm"), Audience("side", "blue"), Audience("gm"), Audience("watch")]


def view_of(audience, battle):
    return audience.view(Snapshot(uuid4(), 1, battle, History()))


def card_html(view, *ids):
    caller = SimpleNamespace(view=view, audience=view.audience)
    return unwrap(panel.card)(RequestFactory().get("/", {"troop": ids}), caller).text


def is_reloaded(push, affected_by):
    """As `mayChangeCard` in card.js decides."""
    if "troop" not in push["cards"]:
        return False
    if not affected_by or "changed_boxes" not in push:
        return True
    changed = push["changed_boxes"].items()
    return any(side in affected_by and not box.gap_to(affected_by[side]) for side, box in changed)


def kept_cards(games, seed, tries):
    """Each card that outlasts a change to troops, with the views before and after it."""
    steps = troops.play(Random(seed), games.random_battle_file, games.random_commands, tries)
    for step, audience in zip(steps, cycle(AUDIENCES)):
        old, new = view_of(audience, step.before), view_of(audience, step.after)
        push = outdated_cards(old.battle, new.battle)
        for troop in old.battle.troops.values() if "changed_boxes" in push else ():
            if not is_reloaded(push, card_context(old, troop).get("affected_by")):
                yield troop.id, old, new


@pytest.mark.parametrize("games", [troops, companies], ids=["troops", "companies"])
@pytest.mark.thinned(one_in=2)
def test_a_card_that_is_not_reloaded_is_unchanged(games):
    kept = [card for seed in range(SEEDS) for card in kept_cards(games, seed, 180)]
    assert sum(not old.battle.in_setup for _, old, _ in kept) > 20
    for troop, old, new in kept:
        assert card_html(old, troop) == card_html(new, troop)


def row(x, y, length=2):
    return [[x + step, y] for step in range(length)]


def move(troop, *place, override=True):
    return {"type": "move", "troop": troop, "squares": row(*place), "override": override}


BOWS = {"attack": "ranged", "range": 20}
EDGES = [[[20, y], [21, y]] for y in range(30)] + [[[x, 25], [x, 26]] for x in range(21, 50)]
WALL = {"type": "build", "barrier": "wall", "edges": EDGES}
FLANKING = {"name": "Flanking", "when": ["flanking"], "bonus": 1}
FROM_AFAR = {
    "the nearest enemy changes direction": ({}, [move("foe", 24, 22), move("foe", 22, 24)]),
    "an enemy comes into range": (BOWS, [move("foe", 10, 13), move("other", 28, 10)]),
    "a friend spots": (
        BOWS | {"indirect": True},
        [WALL, move("friend", 45, 28), move("friend", 45, 22)],
    ),
    "a friend sees through the fog": (
        BOWS,
        [
            {"type": "configure", "options": {"fog": True, "sight": 6}},
            move("friend", 45, 10),
            move("friend", 34, 10),
        ],
    ),
    "a friend flanks": (
        {},
        [
            {"type": "configure", "house_rules": [FLANKING]},
            move("foe", 12, 10, 12),
            move("friend", 26, 10),
            move("friend", 24, 10),
        ],
    ),
    "a friend blocks a way from where it began": (
        {},
        [move("ours", 14, 10, override=False), move("friend", 3, 12), move("friend", 3, 10)],
    ),
}


@pytest.mark.parametrize(("sheet", "commands"), FROM_AFAR.values(), ids=FROM_AFAR)
def test_a_change_beyond_a_troops_move_reloads_a_card_that_it_alters(sheet, commands):
    stats = {"attack": "melee", "talent": 4, "discipline": 4, "morale": 4}
    places = {"ours": (10, 10), "friend": (1, 28), "foe": (28, 10), "other": (47, 28)}
    file = {"format": 1, "name": "Wide", "rules": "troops", "width": 50, "height": 30}
    file["sides"] = [{"id": side, "name": side} for side in ("blue", "red")]
    file["troops"] = [
        {"id": id_, "name": id_, "side": side, "squares": row(*places[id_]), **stats}
        for id_, side in zip(places, ("blue", "blue", "red", "red"), strict=True)
    ]
    file["troops"][0] |= sheet
    battle, views = read_battle(file), []
    for command in ({"type": "start"}, *commands):
        battle, _ = apply(battle, parse_command(battle, command), RandomDice(Random(0)), GM)
        views.append(view_of(Audience("gm"), battle))
    old, new = views[-2:]
    push = outdated_cards(old.battle, new.battle)
    assert "changed_boxes" in push or old.battle.has_fog
    assert card_html(old, "ours") != card_html(new, "ours")
    assert is_reloaded(push, card_context(old, old.battle.troops["ours"])["affected_by"])
