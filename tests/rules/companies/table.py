"""A Companies battle on the table, and its cast.

    Blue  W  Watch    a Company of three unlike Squads: War 2, Presence 3, Drill 2
          A  Archers  a Company of two Squads, with a range of 12 yards
          H  Hero     a hero of health 27
    Red   R  Reavers  a Company of five like Squads: War 4, Presence 3, Drill 1
          L  Legion   an Oversized Company of 130 with health 3: War 3, Presence 2, Drill 1
          M  Mob      a Mob of 60 with health 2
          K  Knight   a hero of health 40

Every die that is not given shows 5, so units act in the order of their initiative values.
"""

from tests.rules import table

FAST = {"fast": True}
SOLDIER = {
    "health": 10,
    "attack": 5,
    "damage": 5,
    "defense": 2,
    "soak": 2,
    "initiative": 3,
    "run": 12,
    "sprint": 20,
    "valor": 3,
}


def profile(**numbers):
    return SOLDIER | numbers


def squad(name, members=5, **numbers):
    return {"name": name, "members": members, **profile(**numbers)}


def squads(count, **numbers):
    return [squad(f"Squad {n + 1}", **numbers) for n in range(count)]


def captain(war, presence=3, name="Ayla"):
    return {"name": name, "war": war, "presence": presence}


def charm(name, stat, value, **flags):
    return {"name": name, "stat": stat, "value": value, **flags}


def dice(pool, successes):
    """Sevens for the successes, and fives for the rest."""
    assert successes <= pool
    return [7] * successes + [5] * (pool - successes)


def _unit(name, side, kind, **sheet):
    return {"name": name, "side": side, "kind": kind, **sheet}


WATCH = [
    squad("First", 3, health=9, attack=8, damage=7, defense=3, soak=5, initiative=6, valor=4),
    squad("Second", 5, health=6, attack=6, damage=6, defense=3, soak=4, initiative=5, valor=3),
    squad("Third", 7, health=5, attack=5, damage=4, defense=2, soak=2, initiative=4, valor=1),
]
WATCH = [each | {"run": run} for each, run in zip(WATCH, (14, 14, 12), strict=True)]
TROOPER = profile(health=3, initiative=1)
RABBLE = profile(health=2, defense=1, soak=3, initiative=0)
CAST = {
    "W": _unit("Watch", "blue", "company", captain=captain(2), drill=2, squads=WATCH),
    "A": _unit(
        "Archers", "blue", "company", captain=captain(1), squads=squads(2, initiative=6), range=12
    ),
    "H": _unit("Hero", "blue", "hero", profile=profile(health=27, attack=10, initiative=11)),
    "R": _unit("Reavers", "red", "company", captain=captain(4), drill=1, squads=squads(5)),
    "L": _unit(
        "Legion", "red", "oversized", captain=captain(3, 2, "Varro"), count=130, profile=TROOPER
    ),
    "M": _unit("Mob", "red", "mob", count=60, profile=RABBLE),
    "K": _unit("Knight", "red", "hero", profile=profile(health=40, initiative=9)),
}


class Table(table.Table):
    cast = CAST

    def __init__(self, picture, **changes):
        super().__init__(picture, rules="companies", **changes)

    def now(self, unit, *names):
        """One of a unit's current values, or several."""
        current = self[unit]["current"]
        return tuple(current[name] for name in names) if names[1:] else current[names[0]]

    def attack(self, unit, roll=None, by=None, override=False, **targets):
        """`roll` is the faces, or a number of successes."""
        faces = dice(self.now(unit, "attack"), roll) if isinstance(roll, int) else roll
        typed = None if faces is None else {unit: faces}
        return self.do("attack", by, troop=unit, targets=targets, dice=typed, override=override)

    def rally(self, unit, roll=None, by=None):
        faces = dice(self[unit]["rally"]["pool"], roll) if isinstance(roll, int) else roll
        return self.do("rally", by, troop=unit, dice=None if faces is None else {unit: faces})

    def end_the_turn(self, **valor):
        """Each keyword gives a unit's Valor dice, as faces or a number of successes."""
        faces = {
            unit: dice(self.now(unit, "valor_pool"), roll) if isinstance(roll, int) else roll
            for unit, roll in valor.items()
        }
        return self.do("end_round", dice=faces or None)

    def make(self, unit, status):
        return self.do("set_status", troop=unit, status=status)

    def switch(self, unit, name, active=True, by=None):
        return self.do("charm", by, troop=unit, charm=name, active=active)

    def heal(self, unit, amount):
        return self.do("heal", troop=unit, amount=amount, reason="A physician")


def damage(events):
    """What the attacks among the events dealt, by target."""
    hits = [hit for event in events for hit in getattr(event, "hits", ())]
    return {hit.target: sum(h.damage for h in hits if h.target == hit.target) for hit in hits}


def checks(events):
    """The difficulty of each Valor check that was rolled, with who made it."""
    return [(e.troop, e.difficulty) for e in events if e.text.endswith("checked Valor")]
