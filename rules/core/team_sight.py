"""The ground that a team has in sight under fog."""

from collections.abc import Container

from rules.core.battle import AnyBattle
from rules.core.figure import Figure
from rules.core.unit import Unit
from rules.grid.area import Area
from rules.grid.viewshed import visible_from, visible_from_any


def seen_by_troop(battle: AnyBattle, troop: Unit) -> Area:
    """The troop is taken as given, since a plan may have it somewhere else than the battle does."""
    return visible_from(battle.field, troop.formation, battle.rules.sight_of(battle, troop))


def seen_by_figure(battle: AnyBattle, figure: Figure) -> Area:
    return visible_from(battle.field, frozenset([figure.square]), battle.options.sight)


def seen_by_team(battle: AnyBattle, team: Container[str]) -> Area:
    troops, sight_of = (t for t in battle.on_field if t.side in team), battle.rules.sight_of
    viewpoints = [(troop.formation, sight_of(battle, troop)) for troop in troops]
    viewpoints += (
        (frozenset([figure.square]), battle.options.sight)
        for figure in battle.figures.values()
        if figure.speed is not None and figure.side and figure.side in team and not figure.troop
    )
    return visible_from_any(battle.field, tuple(viewpoints))
