"""What each team knows of a battle. Nothing else decides who sees what."""

from collections.abc import Callable
from dataclasses import replace as replace_battle
from functools import cached_property
from typing import Any, Generic

from msgspec.structs import replace

from rules.core.battle import AnyBattle, Battle, Opts, U
from rules.core.figure import Figure
from rules.core.figure_records import record_of
from rules.core.known_troops import as_known_to
from rules.core.team_sight import seen_by_team
from rules.core.unit import Unit
from rules.grid.area import Area
from rules.grid.contact import contact_between

WATCHERS = ""
"""Stands for the watchers in a list of the sides that know something."""


class Knowledge(Generic[U, Opts]):
    def __init__(self, whole: Battle[U, Opts], team: tuple[str, ...]) -> None:
        self.whole = whole
        """The true battle, for a part's `seen` to judge by. It must not be shown."""
        self.team = team
        """The ids of the team's sides; none for what every team knows."""

    def sees(self, troop: Unit) -> bool:
        if troop.side in self.team:
            return True
        return not troop.is_secret and (not self.whole.has_fog or self._sees_through_fog(troop))

    @cached_property
    def troops_seen(self) -> frozenset[str]:
        """The ids of all the troops that it sees, its own included."""
        whole = self.whole
        if whole.has_fog and not self.team:
            by_all = frozenset.intersection(*(team.troops_seen for team in each_team(whole)))
            return frozenset(id_ for id_ in by_all if not whole.troops[id_].is_secret)
        return frozenset(id_ for id_, troop in whole.troops.items() if self.sees(troop))

    def sees_figure(self, figure: Figure) -> bool:
        """An attached figure is seen only with its troop. Fog hides none that has no side."""
        if figure.hidden and figure.side not in self.team:
            return False
        if figure.troop:
            troop = self.whole.troops.get(figure.troop)
            return troop is not None and self.sees(troop)
        if not self.whole.has_fog or figure.side is None or figure.side in self.team:
            return True
        if not self.team:
            return all(team.sees_figure(figure) for team in each_team(self.whole))
        if any(side in self.team for side in record_of(self.whole, figure).exposed_to):
            return True
        return not self.whole.in_setup and (figure.square in self._ground or self._touches(figure))

    @property
    def ground_in_sight(self) -> Area | None:
        """None without fog, or without a team: what all have in sight would show where each is."""
        return self._ground if self.whole.has_fog and self.team else None

    @cached_property
    def _ground(self) -> Area:
        return seen_by_team(self.whole, self.team)

    @cached_property
    def battle(self) -> Battle[U, Opts]:
        """The battle as the team may be shown it. Only what is listed here gets in."""
        whole, seen = self.whole, self.troops_seen
        troops = {id_: troop for id_, troop in whole.troops.items() if id_ in seen}
        enemies = frozenset(whole.sides_by_id if whole.has_fog else ()).difference(self.team)
        wiped_out = enemies and enemies & whole.wiped_out
        known = Battle(
            name=whole.name,
            rules=whole.rules,
            options=whole.options,
            field=whole.field,
            sides=tuple(side.seen_by(self.team) for side in whole.sides),
            troops=as_known_to(troops, self.team, in_fog=whole.has_fog),
            parts={part: part.seen(value, self) for part, value in whole.parts.items()},
            turn=whole.turn,
            in_the_fog=enemies - wiped_out,
            wiped_out_in_the_fog=wiped_out,
            occupancy_cache=whole.occupancy_cache.of_team(self.team if whole.has_fog else None),
        )
        if len(known.troops) < len(whole.troops):
            ready = tuple(troop for troop in known.turn.ready if troop in known.troops)
            return replace_battle(known, turn=replace(known.rules.known_turn(known), ready=ready))
        # With no secrets, share the battle itself and all that it has cached.
        return whole if known == whole else known

    def _sees_through_fog(self, troop: Unit) -> bool:
        whole, team = self.whole, self.team
        if not team:
            return all(each.sees(troop) for each in each_team(whole))
        if troop.exposed_to and any(side in troop.exposed_to for side in team):
            return True
        if whole.in_setup:
            return False
        if troop.destroyed:
            return any(side not in troop.lost_unseen_by for side in team)
        # Contact is asked first, or a great melee would work the ground out again at each loss.
        is_touched = any(enemy.side in team for enemy in whole.enemies_touching(troop))
        return is_touched or self._ground.overlaps_formation(troop.formation)

    def _touches(self, figure: Figure) -> bool:
        whole, square = self.whole, figure.square
        near = (t for t in whole.on_field if t.side in self.team and square in t.surroundings)
        corners, alone = whole.options.contact == "corners", frozenset([square])
        return any(contact_between(whole.field, t.formation, alone, corners=corners) for t in near)


AnyKnowledge = Knowledge[Any, Any]


def knowledge(battle: Battle[U, Opts], side: str | None) -> Knowledge[U, Opts]:
    """What that side's team knows. With no side, what watchers know."""
    return _of_team(battle, battle.teams.get(side or battle.options.watchers_see or "", ()))


def common_knowledge(battle: Battle[U, Opts]) -> Knowledge[U, Opts]:
    """What every team knows, and so what may be said to everybody."""
    return _of_team(battle, ())


def each_team(battle: Battle[U, Opts]) -> list[Knowledge[U, Opts]]:
    return [_of_team(battle, team) for team in dict.fromkeys(battle.teams.values())]


def sharing_the_view_of(battle: AnyBattle, side: str) -> tuple[str, ...]:
    """The side's team, and `WATCHERS` if they have its view."""
    team = battle.teams[side]
    return (*team, WATCHERS) if battle.options.watchers_see in team else team


def sides_that(battle: AnyBattle, know: Callable[[str], bool]) -> tuple[str, ...] | None:
    """The sides, and `WATCHERS`, of which `know` holds; None if that is all of them."""
    everybody = (*battle.sides_by_id, WATCHERS)
    knowing = tuple(filter(know, everybody))
    return None if knowing == everybody else knowing


def sides_seeing(battle: AnyBattle, troops: list[Any]) -> tuple[str, ...] | None:
    """The sides that see all of these troops; None if everybody does."""
    if all(map(common_knowledge(battle).sees, troops)):
        return None
    return sides_that(battle, lambda side: all(map(knowledge(battle, side).sees, troops)))


def _of_team(battle: Battle[U, Opts], team: tuple[str, ...]) -> Knowledge[U, Opts]:
    if team not in battle.knowledge_by_team:
        battle.knowledge_by_team[team] = Knowledge(battle, team)
    found: Knowledge[U, Opts] = battle.knowledge_by_team[team]
    return found
