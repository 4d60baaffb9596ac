"""Seeded characters, and orders for them."""

DEEDS = [
    {"name": "Bolt", "kind": "harm", "amount": "1d4", "reach": 8, "uses": 3},
    {"name": "Mend", "kind": "heal", "amount": "2d4"},
    {"name": "Bless", "kind": "boost", "amount": "1d2", "rounds": 2},
]


def random_traits(rng):
    return {
        "bonus": rng.choice([0, 1]),
        "hidden": rng.random() < 0.3,
        "speed": rng.choice([None, 3, 6]),
        "deeds": DEEDS,
    }


def character_command(rng, battle, troop):
    """Who speaks, and their command."""
    figure = rng.choice(list(battle.figures.values()))
    square = [at + rng.randint(-2, 3) for at in figure.square]
    if rng.random() < 0.15:
        return None, {"type": "edit_figure", "figure": figure.id, "changes": random_traits(rng)}
    orders = [
        *({"type": "deed", "deed": deed["name"], "target": troop.id} for deed in DEEDS),
        {"type": "move_figure", "square": square},
        {"type": "attach", "troop": troop.id},
    ]
    return figure.side, rng.choice(orders) | {"figure": figure.id}
