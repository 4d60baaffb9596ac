"""How much memory a battle in play takes. Measuring it would take longer than a move."""

from rules.core.battle import AnyBattle

# In bytes, with all that is worked out from each and cached with it.
BATTLE = 60_000
TROOP = 6000
TROOP_SQUARE = 600
MAP_SQUARE = 20
GROUND_ITEM = 300
"""A painted or raised square, or an edge of a wall or door."""
FOG, FOGGY_SQUARE = 200_000, 100
"""What the viewsheds add: to any map, and for each of its squares."""


def size_of(battle: AnyBattle) -> int:
    field, troops = battle.field, battle.troops.values()
    edges = field.walls, field.low_walls, field.doors, field.objects
    ground = sum(map(len, (*field.terrain.values(), *field.heights.values(), *edges)))
    squares = field.width * field.height
    return (
        BATTLE
        + TROOP * len(troops)
        + TROOP_SQUARE * sum(len(troop.squares) for troop in troops)
        + GROUND_ITEM * ground
        + MAP_SQUARE * squares
        + (FOG + FOGGY_SQUARE * squares if battle.has_fog else 0)
    )
