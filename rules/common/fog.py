"""Fog of war: what comes into sight, whom that halts, and lifting it at the end."""

from msgspec.structs import replace

from rules.common.figures import FigureEvent
from rules.common.sightings import update_sightings
from rules.core.battle import AnyBattle
from rules.core.events import Event, TroopEvent
from rules.core.figure import Figure
from rules.core.knowledge import (
    WATCHERS,
    AnyKnowledge,
    each_team,
    knowledge,
    sharing_the_view_of,
)
from rules.core.scene import AnyScene, Command
from rules.core.team_sight import seen_by_figure, seen_by_troop
from rules.core.unit import Unit
from rules.errors import Illegal
from rules.grid.squares import Square


class Sighted(TroopEvent, frozen=True, kw_only=True, tag="sighted"):
    wording = "{by} spotted {name}"
    details = ("by",)
    wording_without_details = "{name} came into sight"
    is_sighting = True
    in_report = False
    effect = "sighting"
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
    cue = "fog_gone"


class LiftFog(Command, frozen=True, tag="lift_fog"):
    """Shows everybody what the fog hid, in the replay too. Hidden troops stay hidden."""

    gm_only = "lift the fog"

    def perform(self, scene: AnyScene) -> None:
        if not scene.battle.has_fog:
            raise Illegal("no_fog", "There is no fog to lift.")
        if not scene.battle.is_decided:
            message = "The fog lifts once the battle is decided. Until then, switch it off instead."
            raise Illegal("not_decided", message)
        scene.change_turn(fog_lifted=True)
        scene.tell(FogLifted())


def note_sight(scene: AnyScene, before: AnyBattle) -> None:
    """Tells each team what has come into its sight since `before`, and records what has left it."""
    battle = scene.battle
    if battle.turn.fog_lifted and battle.options.fog and not before.options.fog:
        scene.change_turn(fog_lifted=False)
        battle = scene.battle
    if battle.has_fog and before.in_setup == battle.in_setup:
        _announce(scene, before)
    update_sightings(scene, before)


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
