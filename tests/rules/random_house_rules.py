"""Seeded tags, heights, zones and house rules, for random games under any rules."""

from itertools import product

from rules.common.house_rule_definition import ADJUSTED

TAGS = ("spears", "Cavalry", "cavalry", "levy")
CORNER = 9
"""No random map is narrower than this, even after resizing."""


def random_tags(rng):
    return rng.sample(TAGS, rng.randint(0, 2))


def random_scenario(rng, sides):
    """Fields for a battle file. One battle in four has none of them."""
    if rng.random() < 0.25:
        return {}
    hill = _patch(rng)
    return {
        "heights": {"1": hill[::2], "2": hill[1::2]},
        "zones": [{"id": "green", "name": "The Green", "squares": _patch(rng)}],
        "house_rules": random_house_rules(rng, sides, ["green"]),
    }


def random_house_rules(rng, sides, zones):
    rules = [_rule(rng, f"Custom {n + 1}", sides, zones) for n in range(rng.randint(3, 8))]
    return [*rules, {"name": "Stuck fast", "tags": ["levy"], "speed": -999}]


def _rule(rng, name, sides, zones):
    conditions = [
        {"side": rng.choice(sides)},
        {"tags": [rng.choice(TAGS)]},
        {"terrain": [rng.choice(["open", "forest"]), "rough"]},
        {"zone": rng.choice(zones or [None])},
        {"when": [rng.choice(["unmoved", "led"])]},
    ]
    effect = rng.choice(["bonus"] * 4 + list(ADJUSTED))
    if effect == "bonus":
        conditions += [
            {"against": [rng.choice(TAGS)]},
            {"when": [rng.choice(["melee", "shooting", "shot_at"])]},
            *({"when": [word]} for word in ("higher", "flanking", "charging")),
        ]
    chosen = {k: v for each in rng.sample(conditions, rng.randint(1, 2)) for k, v in each.items()}
    return {"name": name, **chosen, effect: rng.choice([-3, -1, 1, 2])}


def _patch(rng):
    left, top = (rng.randint(0, CORNER - 5) for _ in "xy")
    return [[left + x, top + y] for x, y in product(range(5), repeat=2)]
