"""How much memory a battle in play takes. Measuring it would take longer than a move."""

from rules.core.battle import AnyBattle

# In bytes, with all that is worked out from each and cached with it.
BATTLE = 60_000
TROOP = 6000
TROOP_SQUARE = 600
MAP_SQUARE = 20
GROUND_ITEM = 300
"""A painted or raised square, or an edge of a wall or door."""
FOGGY_SQUARE = 200
"""What the viewsheds add, for each square of the map."""


def size_of(battle: AnyBattle) -> int:
    field, troops = battle.field, battle.troops.values()
    edges = field.walls, field.low_walls, field.doors, field.objects
    ground = sum(map(len, (*field.terrain.values(), *field.heights.values(), *edges)))
    return (
        BATTLE
        + TROOP * len(troops)
        + TROOP_SQUARE * sum(len(troop.squares) for troop in troops)
        + GROUND_ITEM * ground
        + (MAP_SQUARE + FOGGY_SQUARE * battle.has_fog) * field.width * field.height
    )
