"""Seeded Companies battles, and commands for them in their JSON form. Many are illegal."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from rules import Battle
from rules.companies.derived_stats import VIRTUES, value
from rules.parsing import to_plain
from tests.rules.grid.random_ground import random_blob, random_field
from tests.rules.random_games import (
    SIDES,
    Step,
    in_fog,
    new_house_rules,
    play,
    random_move,
    random_sides,
)
from tests.rules.random_gates import battering, with_gates
from tests.rules.random_goals import goal_command, with_goals
from tests.rules.random_house_rules import random_scenario, random_tags

KINDS = ("company", "company", "oversized", "oversized", "mob", "hero")
OPTIONS = {
    "diagonals": (True, False),
    "contact": ("edges", "corners"),
    "players_place": (True, False),
    "fast": (False, False, True),
    "yards_per_square": (None, None, 4),
    "frontage": ("unlimited", "touching"),
    "valor_trigger": ("squad_falls", "whole_squad"),
}


def random_battle_file(rng: Random) -> dict[str, Any]:
    """A small, crowded battle, so that units soon meet."""
    field = random_field(rng, rng.randint(9, 11), rng.randint(9, 11), 0.15, 0.03)
    troops, taken = [], frozenset()
    while len(troops) < 8:
        if squares := random_blob(rng, field, rng.randint(1, 4), taken):
            name = f"Unit {len(troops) + 1}"
            unit = _unit(rng, name, SIDES[len(troops) % len(SIDES)], squares)
            troops.append({"id": name.lower().replace(" ", "-"), **unit})
            taken |= squares
    file = {
        "format": 1,
        "name": "A random battle",
        "rules": "companies",
        "options": {name: rng.choice(values) for name, values in OPTIONS.items()},
        **to_plain(field),
        **random_scenario(rng, SIDES),
        "sides": random_sides(rng),
        "troops": troops,
    }
    return with_goals(rng, with_gates(file))


def random_commands(
    rng: Random, current: Callable[[], Battle]
) -> Iterator[tuple[str | None, dict[str, Any]]]:
    """Without end, who speaks (a side's id, or None for the GM) and their command.

    `current` gives the whole battle as it stands, and is asked afresh for every command.
    """
    while True:
        battle = current()
        unit = rng.choice(battle.on_field or [None])
        if battle.turn.active and rng.random() < 0.3:
            unit = battle.troops[battle.turn.active]
        if battle.in_setup and rng.random() < 0.2:
            yield None, {"type": "start"}
        elif unit is None or rng.random() < 0.25:
            yield None, _gm_command(rng, battle, unit)
        elif rng.random() < 0.1:
            orders = [_order(rng, battle, unit) for _ in range(rng.randint(1, 3))]
            yield rng.choice([unit.side, None]), {"type": "batch", "commands": orders}
        else:
            yield rng.choice([unit.side, None]), _order(rng, battle, unit)


def random_game(seed: int, tries: int = 150, *, fog: bool = False) -> Iterator[Step]:
    def make_file(rng):
        return in_fog(rng, random_battle_file(rng)) if fog else random_battle_file(rng)

    return play(Random(seed), make_file, random_commands, tries)


def _order(rng, battle, unit):
    if order := battering(battle, unit):
        return order
    if unit.status != "organized" and rng.random() < 0.4:
        return {"type": "rally", "troop": unit.id}
    if rng.random() < 0.3:
        return random_move(rng, battle, unit, len(unit.squares))
    if rng.random() < 0.6:
        near = [battle.troops[found.target] for found in battle.rules.targets(battle, unit)]
        most = max(value(unit, battle.options, "attacks") // 2, 1)
        shares = {rng.choice(near or battle.on_field).id: rng.randint(1, most) for _ in range(2)}
        return {"type": "attack", "troop": unit.id, "targets": shares}
    later = range(1, len(unit.living_squads))
    switch = {"troop": unit.id, "active": rng.random() < 0.7}
    return rng.choice(
        [
            {"type": "end_turn"},
            {"type": "end_turn", "who": unit.id},
            {"type": "take_back", "troop": unit.id},
            {"type": "charm", "charm": "Gift", **switch},
            {"type": "anima", **switch},
            {
                "type": "order_squads",
                "troop": unit.id,
                "order": [0, *rng.sample(later, len(later))],
            },
        ]
    )


def _gm_command(rng, battle, unit):
    option, squares = rng.choice(list(OPTIONS)), random_blob(rng, battle.field, 2) or []
    commands = [
        *[{"type": "end_round"}] * 6,
        {"type": "add_troop", "troop": _unit(rng, "Reserves", rng.choice(SIDES), squares)},
        {"type": "configure", "options": {option: rng.choice(OPTIONS[option])}},
        {"type": "configure", "sides": random_sides(rng)},
        new_house_rules(rng, battle),
        goal_command(rng, battle),
    ]
    for left in (troop for troop in battle.troops.values() if troop.commander_at):
        commands += [{"type": "commander", "troop": left.id, "fights_on": rng.random() < 0.7}] * 3
    if unit:
        deed = {"troop": unit.id, "amount": rng.randint(1, 20), "reason": "A spell"}
        edits = [{"hidden": not unit.hidden}, {"side": rng.choice(SIDES)}, _sheet(rng)]
        status = rng.choice(["organized", "disorganized", "routing"])
        commands += [
            random_move(rng, battle, unit, rng.randint(1, 5)) | {"override": True},
            {"type": "damage", **deed},
            {"type": "heal", **deed},
            {"type": "edit_troop", "troop": unit.id, "changes": rng.choice(edits)},
            {"type": "duplicate_troop", "troop": unit.id},
            {"type": "remove_troop", "troop": rng.choice(list(battle.troops))},
            {"type": "set_status", "troop": unit.id, "status": status},
            {
                "type": "roll_virtue",
                "troop": unit.id,
                "virtue": rng.choice(VIRTUES),
                "difficulty": 2,
            },
            {"type": "group_work", "troop": unit.id, "pool": 3, "quality": 1},
        ]
    return rng.choice(commands)


def _unit(rng, name, side, squares):
    return {
        "name": name,
        "side": side,
        "hidden": rng.random() < 0.25,
        "squares": [list(square) for square in sorted(squares)],
        **_sheet(rng),
    }


def _sheet(rng):
    """It has the fields of every kind, and mustering keeps those that its own kind needs."""
    flags = ("extras", "fearless", "slow", "anima", "celestial", "indirect")
    gift = {
        "name": "Gift",
        "stat": rng.choice(["attack", "damage", "defense", "soak", "valor"]),
        "value": rng.randint(-3, 3),
        "extended": rng.random() < 0.5,
    }
    return {
        "kind": rng.choice(KINDS),
        "captain": {"name": "The Captain", "war": 4, "presence": rng.randint(0, 4)},
        "drill": rng.randint(0, 2),
        "squads": [
            {"name": f"Squad {n + 1}", "members": rng.randint(2, 7), **_profile(rng)}
            for n in range(rng.randint(1, 5))
        ],
        "count": rng.randint(1, 60),
        "profile": _profile(rng),
        "range": rng.choice([None, 10, 200]),
        "charms": [gift],
        "tags": random_tags(rng),
        **{flag: rng.random() < 0.2 for flag in flags},
    }


def _profile(rng):
    return {
        "health": rng.choice([1, 3, 7, 12, 45]),
        "attack": rng.randint(0, 9),
        "damage": rng.randint(0, 7),
        "defense": rng.randint(0, 3),
        "soak": rng.randint(0, 5),
        "initiative": rng.randint(0, 8),
        "run": rng.randint(0, 14),
        "sprint": rng.randint(0, 20),
        "valor": rng.randint(0, 5),
    }
