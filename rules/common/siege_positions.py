"""Puts a siege's defenders inside the walls, and everybody else outside."""

from rules.common.deployment import Deployment
from rules.common.scenario_places import Stronghold
from rules.core.battle import AnyBattle
from rules.core.unit import Unit
from rules.grid.squares import Point, centre


def siege_positions(battle: AnyBattle, defender: str, walls: Stronghold) -> list[Unit]:
    """The troops that must change places, where they go. One that finds no room stays."""
    if not (battle.in_setup and walls.inside):
        return []
    garrison, moved = battle.teams[defender], list[Unit]()
    # Besiegers leave first, to make room.
    for side in sorted(battle.sides_by_id, key=garrison.__contains__):
        troops = [troop for troop in battle.troops.values() if troop.side == side]
        if side in garrison:
            # The defenders' reserves may be a relief force, so they come on where they would have.
            misplaced = [t for t in troops if not (t.waiting or t.formation <= walls.inside)]
            ground, home = walls.inside, centre(walls.inside)
        else:
            misplaced = [troop for troop in troops if troop.formation & walls.inside]
            ground, home = walls.outside, _opposite(battle, centre(walls.inside))
        deployment = Deployment(battle, side, ground, home)
        for troop in sorted(misplaced, key=lambda troop: -len(troop.squares)):
            if there := deployment.placed(troop, len(troop.squares)):
                moved.append(there)
        battle = battle.with_troops(*moved)
    return moved


def _opposite(battle: AnyBattle, point: Point) -> Point:
    return battle.field.width - 1 - point[0], battle.field.height - 1 - point[1]
