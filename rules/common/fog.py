"""Fog of war: what comes into sight, what is remembered of the rest, and lifting it at the end."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.common.figures import FigureEvent
from rules.common.house_rules import adjusted
from rules.core.battle import AnyBattle
from rules.core.events import Event, TroopEvent
from rules.core.knowledge import WATCHERS, Knowledge, each_team, knowledge, sharing_the_view_of
from rules.core.parts import KeyedPart
from rules.core.scene import AnyScene, Command
from rules.core.team_sight import seen_by_figure, seen_by_troop
from rules.core.unit import Figure, Unit
from rules.errors import Illegal
from rules.grid.squares import Square
from rules.parsing import Name

AnyKnowledge = Knowledge[Any, Any]
STATED = ("troop", "name", "side", "squares", "round")


class Sighting(Struct, frozen=True):
    """An enemy troop as it was when last seen."""

    id: str
    by: str
    """The side that remembers it. Empty in a team's known battle, where it is the team's."""
    troop: Name
    name: Name
    side: Name
    squares: tuple[Square, ...]
    round: int
    is_vacated: bool = False
    """The team has since had those squares in sight, and the troop was not there."""


Sightings = Mapping[str, Sighting]


class SightingsPart(KeyedPart[Sighting]):
    name, noun = "sightings", "sighting"
    shape = list[Sighting]
    set_by = "play"

    def seen(self, value: Sightings, knowledge: AnyKnowledge) -> Sightings:
        if not knowledge.whole.has_fog:
            return {}
        ours = (sighting for sighting in value.values() if sighting.by in ("", *knowledge.team))
        oldest_first = sorted(ours, key=lambda sighting: (sighting.round, sighting.id))
        return {s.troop: replace(s, id=s.troop, by="") for s in oldest_first}

    def state(self, battle: AnyBattle) -> dict[str, Any]:
        return {self.name: [{f: s[f] for f in STATED} for s in self.to_json(last_seen(battle))]}


SIGHTINGS = SightingsPart()


def last_seen(known: AnyBattle) -> Sightings:
    """A team's sightings by troop id, given its known battle. The GM has none, seeing all."""
    return {id_: s for id_, s in sorted(SIGHTINGS.of(known).items()) if not s.by}


def sight_of(battle: AnyBattle, troop: Unit) -> int | None:
    sight = battle.options.sight
    return None if sight is None else adjusted(battle, troop, "sight", sight)


class Sighted(TroopEvent, frozen=True, kw_only=True, tag="sighted"):
    wording = "{by} spotted {name}"
    details = ("by",)
    wording_without_details = "{name} came into sight"
    is_sighting = True
    in_report = False
    by: str
    """The names of the team's sides."""


class FigureSighted(FigureEvent, frozen=True, kw_only=True, tag="figure_sighted"):
    wording, details = Sighted.wording, Sighted.details
    wording_without_details = Sighted.wording_without_details
    is_sighting = True
    in_report = False
    by: str


class FogLifted(Event, frozen=True, tag="fog_lifted"):
    wording = "The GM lifted the fog"
    in_report = in_gif = False
    effect = "overview"


class LiftFog(Command, frozen=True, tag="lift_fog"):
    """Shows everybody what the fog hid, in the replay too. Hidden troops stay hidden."""

    gm_only = "lift the fog"

    def perform(self, scene: AnyScene) -> None:
        if not scene.battle.has_fog:
            raise Illegal("no_fog", "There is no fog to lift.")
        if not scene.battle.is_decided:
            message = "The fog lifts once the battle is decided. Until then, switch it off instead."
            raise Illegal("not_decided", message)
        scene.change(turn=replace(scene.battle.turn, fog_lifted=True))
        scene.tell(FogLifted())


def note_sight(scene: AnyScene, before: AnyBattle) -> None:
    """Tells each team what has come into its sight since `before`, and records what has left it."""
    battle = scene.battle
    if battle.turn.fog_lifted and battle.options.fog and not before.options.fog:
        scene.change(turn=replace(battle.turn, fog_lifted=False))
        battle = scene.battle
    old = SIGHTINGS.of(battle)
    if not battle.has_fog:
        if old and not battle.options.fog:
            scene.set(SIGHTINGS, {})
        return
    if before.in_setup == battle.in_setup:
        _announce(scene, before)
    kept = {id_: sighting for id_, sighting in old.items() if _is_still_unseen(battle, sighting)}
    new = {s.id: s for side in battle.sides_by_id for s in _lost_sight_of(before, battle, side)}
    current = kept | new
    vacated = {
        id_: replace(s, is_vacated=True) for id_, s in current.items() if _is_seen_empty(battle, s)
    }
    if new or vacated or len(kept) < len(old):
        scene.set(SIGHTINGS, current | vacated)


def halt_on_sighting(scene: AnyScene, knew: AnyKnowledge, movers: list[str]) -> None:
    """Halts each of these troops that now sees an enemy which its team did not."""
    battle = scene.battle
    if not battle.has_fog:
        return
    troops, figures = _newly_seen(knew, knowledge(battle, knew.team[0]))
    squares = _squares_of(troops, figures)
    for mover in (battle.troops[id_] for id_ in movers if squares):
        is_touching = any(enemy in troops for enemy in battle.enemies_touching(mover))
        if is_touching or seen_by_troop(battle, mover).overlaps(squares):
            scene.halt(mover.id, by_sighting=True)


def has_sighted_an_enemy(battle: AnyBattle, knew: AnyKnowledge, scout: Figure) -> bool:
    """Whether the figure now sees an enemy which its team did not."""
    troops, figures = _newly_seen(knew, knowledge(battle, knew.team[0]))
    return seen_by_figure(battle, scout).overlaps(_squares_of(troops, figures))


def _squares_of(troops: list[Unit], figures: list[Figure]) -> list[Square]:
    return [*(s for troop in troops for s in troop.squares), *(f.square for f in figures)]


def _newly_seen(was: AnyKnowledge, now: AnyKnowledge) -> tuple[list[Unit], list[Figure]]:
    """The enemy troops, and the enemy figures by themselves, that only `now` sees."""
    old, new, team = was.whole, now.whole, now.team
    ids = (now.troops_seen - was.troops_seen) & old.troops.keys()
    troops = [troop for troop in new.on_field if troop.id in ids and troop.side not in team]
    figures = [
        figure
        for id_, figure in new.figures.items()
        if figure.side not in team
        and not figure.troop
        and id_ in old.figures
        and now.sees_figure(figure)
        and not was.sees_figure(old.figures[id_])
    ]
    return troops, figures


def _announce(scene: AnyScene, before: AnyBattle) -> None:
    battle = scene.battle
    troops, figures = _newly_seen(knowledge(before, None), knowledge(battle, None))
    for_watchers: set[object] = {*(troop.id for troop in troops), *figures}
    for now in each_team(battle):
        if not (side := next((s for s in now.team if s in before.sides_by_id), None)):
            continue
        troops, figures = _newly_seen(knowledge(before, side), now)
        by = " and ".join(battle.sides_by_id[side].name for side in now.team)
        # Whoever arrives or comes out of hiding has an event of its own.
        events: dict[object, Event] = {
            **{t.id: Sighted.of(t, by=by) for t in troops if not before.troops[t.id].is_secret},
            **{f: FigureSighted.of(f, by=by) for f in figures if not before.figures[f.id].hidden},
        }
        watchers_share = knowledge(battle, None).team in ((), now.team)
        for key, event in events.items():
            told = (*now.team, WATCHERS) if watchers_share and key in for_watchers else now.team
            for_watchers -= {key} if watchers_share else set()
            scene.tell(replace(event, known_to=told, details_for=sharing_the_view_of(battle, side)))


def _is_still_unseen(battle: AnyBattle, sighting: Sighting) -> bool:
    """A troop that the GM removes out of sight keeps its sighting, or its removal would show."""
    if not {sighting.by, sighting.side} <= battle.sides_by_id.keys():
        return not sighting.by
    return sighting.troop not in knowledge(battle, sighting.by).troops_seen


def _is_seen_empty(battle: AnyBattle, sighting: Sighting) -> bool:
    """Whether its squares are in sight for the first time since the troop was lost."""
    if sighting.is_vacated or not sighting.by:
        return False
    ground = knowledge(battle, sighting.by).ground_in_sight
    return ground is not None and ground.overlaps_formation(frozenset(sighting.squares))


def _lost_sight_of(before: AnyBattle, battle: AnyBattle, side: str) -> Iterator[Sighting]:
    if before.in_setup or side not in before.sides_by_id:
        return
    was, now = knowledge(before, side), knowledge(battle, side)
    lost = (was.troops_seen - now.troops_seen) & battle.troops.keys()
    for troop in before.on_field if lost else ():
        if troop.id in lost:
            id_, round_ = json.dumps([side, troop.id]), before.turn.round
            yield Sighting(id_, side, troop.id, troop.name, troop.side, troop.squares, round_)
