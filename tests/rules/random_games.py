"""Seeded battles, and commands for them in their JSON form. Many of the commands are illegal."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any, NamedTuple

from rules import Actor, Battle, RandomDice, Refusal, apply, parse_command, read_battle
from rules.common.zones import ZONES
from rules.core.events import Event
from rules.grid.field import TERRAIN
from rules.grid.generation.kinds import KINDS
from rules.parsing import to_plain
from tests.rules.grid.random_ground import random_blob, random_field
from tests.rules.random_areas import area_command
from tests.rules.random_characters import character_command, random_traits
from tests.rules.random_gates import battering, with_gates
from tests.rules.random_goals import goal_command, with_goals, zone_command
from tests.rules.random_house_rules import random_house_rules, random_scenario, random_tags

SIDES = ("blue", "red", "green")
ORDERS = ("advance", "hold", "skirmish", "guard")
OPTIONS = {
    "diagonals": (True, False),
    "contact": ("edges", "corners"),
    "players_place": (True, False),
    "turn_order": ("sides", "free"),
    "bonus": ("each_die", "once"),
    "volley_defence": ("size", "contact"),
    "break_at": (0, 0, 50),
    "pins": ("charge", "contact", "off"),
    "opener": ("alternate", "first", "roll"),
}


class Step(NamedTuple):
    before: Battle
    side: str | None
    command: dict[str, Any]
    after: Battle
    events: list[Event]


def random_battle_file(rng: Random) -> dict[str, Any]:
    """A small, crowded battle, so that troops soon meet."""
    field = random_field(rng, rng.randint(10, 13), rng.randint(10, 13), 0.2, 0.04)
    troops, taken = [], frozenset()
    while len(troops) < 8:
        if squares := random_blob(rng, field, rng.randint(2, 4), taken):
            name = f"Troop {len(troops) + 1}"
            troop = _troop(rng, name, SIDES[len(troops) % len(SIDES)], squares)
            troops.append({"id": name.lower().replace(" ", "-"), **troop})
            taken |= squares
    file = {
        "format": 1,
        "name": "A random battle",
        "rules": "troops",
        "options": {name: rng.choice(values) for name, values in OPTIONS.items()},
        **to_plain(field),
        **random_scenario(rng, SIDES),
        "sides": random_sides(rng),
        "troops": troops,
        "figures": [
            {"id": name.lower(), "name": name, "square": [0, 0], "side": side} | random_traits(rng)
            for name, side in (("Bram", "red"), ("Ayla", "blue"), ("Well", None))
        ],
    }
    return with_goals(rng, with_gates(file))


def in_fog(rng: Random, file: dict[str, Any]) -> dict[str, Any]:
    fog = {
        "fog": True,
        "sight": rng.choice([2, 4, None]),
        "watchers_see": rng.choice([None, "blue"]),
    }
    return file | {"options": file["options"] | fog}


def random_commands(
    rng: Random, current: Callable[[], Battle]
) -> Iterator[tuple[str | None, dict[str, Any]]]:
    """Without end, who speaks (a side's id, or None for the GM) and their command.

    `current` gives the whole battle as it stands, and is asked afresh for every command.
    """
    while True:
        battle = current()
        troop = rng.choice(battle.on_field or [None])
        if battle.in_setup and rng.random() < 0.2:
            yield None, {"type": "start"}
        elif battle.has_fog and battle.is_decided and rng.random() < 0.05:
            yield None, {"type": "lift_fog"}
        elif troop is None or rng.random() < 0.25:
            yield None, _gm_command(rng, battle, troop)
        elif battle.figures and rng.random() < 0.12:
            yield character_command(rng, battle, troop)
        elif battle.field.windows and rng.random() < 0.1:
            yield None, {"type": "windows_to_doors"}
        elif battle.field.backdrop and rng.random() < 0.03:
            yield None, {"type": "align_picture", "square": 52.5, "left": rng.randrange(9)}
        elif rng.random() < 0.06:
            yield None, _preparation(rng, battle)
        elif rng.random() < 0.2:
            friends = [other for other in battle.on_field if other.side == troop.side]
            orders = [_order(rng, battle, rng.choice(friends)) for _ in range(rng.randint(1, 3))]
            yield rng.choice([troop.side, None]), {"type": "batch", "commands": orders}
        else:
            yield rng.choice([troop.side, troop.side, None]), _order(rng, battle, troop)


def random_game(seed: int, tries: int = 150, *, fog: bool = False) -> Iterator[Step]:
    def make_file(rng):
        return in_fog(rng, random_battle_file(rng)) if fog else random_battle_file(rng)

    return play(Random(seed), make_file, random_commands, tries)


def play(rng: Random, make_file: Callable, make_commands: Callable, tries: int) -> Iterator[Step]:
    """Each command that the rules accept, out of so many tries."""
    battle, dice = read_battle(make_file(rng)), RandomDice(rng)
    commands = make_commands(rng, lambda: battle)
    for _ in range(tries):
        side, raw = next(commands)
        try:
            after, events = apply(battle, parse_command(battle, raw), dice, Actor(side))
        except Refusal:
            continue
        yield Step(battle, side, raw, after, events)
        battle = after


def _order(rng, battle, troop):
    if order := battering(battle, troop):
        return order
    if getattr(troop, "owed", 0):
        spread = {"type": "spread", "troop": troop.id, "discipline": troop.owed - 1, "morale": 1}
        return rng.choice([spread, {"type": "spread_suggested"}])
    kind = rng.choices(["move", "attack", "take_back", "end_turn", "word"], [10, 6, 1, 1, 1])[0]
    if kind == "word" and troop.serial % 3 == 0:
        roll = {"type": "roll", "formula": "4d6kh3+1", "secret": rng.random() < 0.5}
        return roll | ({"troop": troop.id} if troop.serial % 2 else {})
    if kind == "word":
        return _word_to_the_commander(rng, battle, troop)
    if kind == "move":
        return random_move(rng, battle, troop, len(troop.squares))
    if kind == "attack":
        target = rng.choice(battle.enemies_touching(troop) or battle.on_field)
        kind = "shoot" if getattr(troop, "is_ranged", False) and rng.random() < 0.8 else "fight"
        return {"type": kind, "troop": troop.id, "target": target.id}
    if kind == "end_turn" and troop.side in battle.turn.done:
        return {"type": "resume_turn", "who": troop.side}
    return {"type": kind, "troop": troop.id} if kind == "take_back" else {"type": kind}


def _word_to_the_commander(rng, battle, troop):
    if rng.random() < 0.3:
        return {"type": "delegate", "side": troop.side}
    post = rng.choice([None, None, list(_square(rng, battle))])
    return {"type": "standing_order", "troop": troop.id, "order": rng.choice(ORDERS), "post": post}


def random_move(rng, battle, troop, size):
    dx, dy = rng.randint(-4, 4), rng.randint(-4, 4)
    squares = [(x + dx, y + dy) for x, y in troop.squares]
    if size != len(squares) or rng.random() < 0.7:
        squares = random_blob(rng, battle.field, size, start=squares[0]) or squares
    if rng.random() < 0.1:
        squares = [*sorted(squares)[1:], _square(rng, battle)]
    return {"type": "move", "troop": troop.id, "squares": [list(s) for s in sorted(squares)]}


def _gm_command(rng, battle, troop):
    option, figure = rng.choice(list(OPTIONS)), rng.choice([*battle.figures, "nobody"])
    squares = random_blob(rng, battle.field, 3) or []
    commands = [
        *[{"type": "end_round"}, {"type": "spread_suggested"}] * 4,
        {"type": "add_troop", "troop": _troop(rng, "Reserves", rng.choice(SIDES), squares)},
        {"type": "add_figure", "name": "Scout", "square": list(_square(rng, battle))},
        {"type": "move_figure", "figure": figure, "square": list(_square(rng, battle))},
        {"type": "edit_figure", "figure": figure, "changes": {"name": "Herald"}},
        {"type": "remove_figure", "figure": figure},
        {"type": "configure", "options": {option: rng.choice(OPTIONS[option])}},
        {"type": "configure", "name": f"Battle {rng.randrange(9)}", "sides": random_sides(rng)},
        new_house_rules(rng, battle),
        goal_command(rng, battle),
        zone_command(rng, battle),
    ]
    if troop:
        deed = {"troop": troop.id, "amount": rng.randint(1, 9), "reason": "A spell"}
        allies = [other.id for other in battle.on_field if other.side == troop.side]
        edits = [{"hidden": not troop.hidden}, {"side": rng.choice(SIDES)}, {"talent": 2}]
        edits.append({"tags": random_tags(rng)})
        edits.append({"modifiers": [{"name": "Cover", "value": rng.randint(-2, 2)}]})
        edits.append({"modifiers": [{"name": "Song", "value": 1, "rounds": rng.randint(1, 2)}]})
        commands += [
            random_move(rng, battle, troop, rng.randint(2, 5)) | {"override": True},
            {"type": "damage", **deed},
            {"type": "heal", **deed},
            {"type": "heal_troops", "troops": allies, "amount": 3, "reason": "Balm"},
            area_command(troop),
            {"type": "attach", "figure": figure, "troop": rng.choice([troop.id, troop.id, None])},
            {"type": "edit_troop", "troop": troop.id, "changes": rng.choice(edits)},
            {"type": "duplicate_troop", "troop": troop.id},
            {"type": "remove_troop", "troop": rng.choice(list(battle.troops))},
        ]
    return rng.choice(commands)


def _preparation(rng, battle):
    field, (x, y) = battle.field, _square(rng, battle)
    edge, door = [[x, y], [x + 1, y]], rng.choice([*field.doors, None])
    recruit = _troop(rng, "Levy", rng.choice(SIDES), []) | {"size": rng.randint(2, 4)}
    picture = {"type": "set_picture", "image": "0" * 32, "pixels": [700, 700]}
    swing = door and {"type": "door", "between": to_plain(door.between), "open": not door.open}
    size = [field.width, field.height]
    walls_file = {"type": "set_walls", "squares": size, "walls": [], "windows": [[edge]]}
    return rng.choice(
        [
            {"type": "paint", "terrain": rng.choice([*TERRAIN, "open"]), "squares": [[x, y]]},
            {"type": "paint", "height": rng.randint(0, 3), "squares": [[x, y]]},
            {"type": "build", "barrier": rng.choice(["wall", "low_wall", "none"]), "edges": [edge]},
            swing or {"type": "build", "barrier": "door", "edges": [edge]},
            walls_file,
            {"type": "clear_walls"} if field.low_walls else walls_file,
            {"type": "label", "square": [x, y], "text": rng.choice(["The Mill", ""])},
            {"type": "resize_map", "width": rng.randint(10, 14), "height": rng.randint(10, 14)},
            picture,
            {"type": "style_map", "grid": rng.randint(0, 100)},
            {"type": "deploy", "troops": [recruit]},
            {"type": "set_art", "side": rng.choice(SIDES), "image": "1" * 32},
            {"type": "generate", "kind": rng.choice(list(KINDS)), "seed": x},
        ]
    )


def _troop(rng, name, side, squares):
    return {
        "name": name,
        "side": side,
        "attack": rng.choice(["melee", "melee", "ranged"]),
        "talent": rng.randint(0, 5),
        "discipline": rng.randint(10, 16),
        "morale": rng.randint(2, 5),
        "hidden": rng.random() < 0.3,
        "tags": random_tags(rng),
        "indirect": rng.random() < 0.2,
        "squares": [list(square) for square in sorted(squares)],
    }


def new_house_rules(rng, battle):
    rules = random_house_rules(rng, SIDES, list(ZONES.of(battle)))
    return {"type": "configure", "house_rules": rules}


def random_sides(rng):
    return [
        {"id": side, "name": side.title(), "team": team, "automatic": rng.random() < 0.3}
        for side, team in zip(SIDES, ("north", None, rng.choice(["north", None])), strict=True)
    ]


def _square(rng, battle):
    return rng.randrange(battle.field.width), rng.randrange(battle.field.height)
