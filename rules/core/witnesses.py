"""Who is told of an event."""

from dataclasses import replace as replace_battle

from msgspec.structs import replace

from rules.core.battle import AnyBattle
from rules.core.events import Event, Revealed
from rules.core.knowledge import knowledge, sides_seeing, sides_that


def for_those_who_see(battle: AnyBattle, event: Event) -> Event:
    """The event, for only those who now see every troop and hidden figure that it names."""
    named = [battle.troops[troop] for troop in event.troops]
    known_to = sides_seeing(battle, named)
    if hidden := [f for id_ in event.figures if (f := battle.figures.get(id_)) and f.hidden]:
        see = sides_that(battle, lambda side: all(map(knowledge(battle, side).sees_figure, hidden)))
        both = (side for side in see or () if known_to is None or side in known_to)
        return replace(event, known_to=tuple(both))
    if known_to is None:
        return event
    return replace(event, known_to=known_to, is_in_fog=not any(t.is_secret for t in named))


def as_witnessed(before: AnyBattle, after: AnyBattle, events: list[Event]) -> list[Event]:
    """A step's events, each for only those who saw what it names before or after the step.

    Otherwise a batch that adds a troop and then hides or removes it would give that troop away.
    """
    revealed = {event.troop for event in events if isinstance(event, Revealed)}
    moments = (before, after)
    without_fog = tuple(map(with_fog_lifted, moments))

    def witnessed(side: str, event: Event, battles: tuple[AnyBattle, ...]) -> bool:
        views = [knowledge(battle, side) for battle in battles]
        troops = (troop for troop in event.troops if troop not in revealed)
        return all(
            any(id_ in v.whole.troops and v.sees(v.whole.troops[id_]) for v in views)
            for id_ in troops
        ) and all(
            any(id_ in v.whole.figures and v.sees_figure(v.whole.figures[id_]) for v in views)
            for id_ in event.figures
        )

    def narrowed(event: Event) -> Event:
        if (saw := sides_that(after, lambda side: witnessed(side, event, moments))) is None:
            return event
        was_open = event.known_to is None or event.is_in_fog
        is_open = sides_that(after, lambda side: witnessed(side, event, without_fog)) is None
        told = saw if event.known_to is None else tuple(s for s in event.known_to if s in saw)
        return replace(event, known_to=told, is_in_fog=was_open and is_open)

    return [event if event.is_sighting else narrowed(event) for event in events]


def with_fog_lifted(battle: AnyBattle) -> AnyBattle:
    if not battle.has_fog:
        return battle
    return replace_battle(battle, turn=replace(battle.turn, fog_lifted=True))
