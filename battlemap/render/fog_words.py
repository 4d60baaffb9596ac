"""Fog in words: who has come into sight, who is unseen, and the GM's controls."""

from collections.abc import Sequence
from typing import Any

from battlemap.access.audience import View
from battlemap.render.region import Region
from battlemap.storage.log_events import LoggedEvent
from rules.common.fog import FigureSighted, Sighted
from rules.common.moves import Moved
from rules.core.battle import AnyBattle
from rules.core.knowledge import knowledge
from rules.core.unit import Unit
from rules.wording import joined_with_and, shortened

MAX_NAMED = 4
QUARTER_MOVES_SEEN = {"Mist": 6, "Night": 3}


def sighting_news(view: View, events: Sequence[LoggedEvent], spoken: str) -> dict[str, Any]:
    """A push's one announcement of all that came into sight, and of whom that halted."""
    by_spotter: dict[str | None, list[str]] = {}
    for event in events:
        if event.kind in (Sighted, FigureSighted):
            by_spotter.setdefault(event.stored["by"], []).append(event.name)
    sentences = [
        f"{by} spotted {_listed(names)}." if by else f"{_listed(names)} came into sight."
        for by, names in by_spotter.items()
    ]
    if not sentences:
        return {}
    moved = _own_troops_moved(view, events)
    if halted := [troop.name for troop in moved if troop.march.halted_by_sighting]:
        called = view.battle.rules.round_word
        sentences.append(f"The sighting halted {_listed(halted)} until the next {called}.")
        spoken = f"{spoken} {sentences[-1]}"
    news: dict[str, Any] = {"sighted": " ".join(sentences), "spoken": spoken}
    if moved and not view.audience.is_gm:
        # The page pans to these. Nobody else's move shifts a player's map.
        news["found"] = [event.stored["troop"] for event in events if event.kind is Sighted]
    return news


def _own_troops_moved(view: View, events: Sequence[LoggedEvent]) -> list[Unit]:
    ids = dict.fromkeys(event.stored["troop"] for event in events if event.kind is Moved)
    return [t for t in map(view.battle.troops.get, ids) if t and view.audience.leads(t)]


def _listed(names: list[str]) -> str:
    return joined_with_and(shortened(names, MAX_NAMED))


def unseen_by(view: View, troop: Unit) -> str:
    """For the GM, the sides from which only the fog keeps a troop, as words."""
    battle = view.battle
    if not (view.audience.is_gm and battle.has_fog) or battle.in_setup or troop.is_secret:
        return ""
    return _listed([s.name for s in battle.sides if not knowledge(battle, s.id).sees(troop)])


def fog_facts(view: View, troop: Unit) -> dict[str, str]:
    """For a troop's card."""
    battle, rules = view.battle, view.battle.rules
    if not (battle.has_fog and troop.held_squares):
        return {}
    sight = rules.sight_of(battle, troop)
    words = "" if sight is None else rules.distance_in_words(battle.options, sight)
    return {"sight": words, "unseen_by": unseen_by(view, troop)}


def fog_bar_region(view: View) -> Region:
    """The watchers' side is named even without fog, since they then see its hidden troops."""
    battle = view.battle
    context = {
        "sides": battle.sides if battle.has_fog else (),
        "watchers_side": battle.sides_by_id.get(battle.options.watchers_see or ""),
        "can_lift": battle.has_fog and view.is_decided,
    }
    return Region("fog/bar.html", context)


def fog_hint(view: View) -> str:
    """Says to all but the GM why troops are missing."""
    battle, audience = view.battle, view.audience
    if audience.is_gm or not battle.has_fog:
        return ""
    if not (audience.side or battle.options.watchers_see):
        return "only troops that every team sees are shown."
    if battle.in_setup:
        return "no enemy is shown until the battle starts."
    return "dimmed ground is out of sight. A dashed outline is where an enemy was last seen."


def fog_note_region(view: View) -> Region:
    """The table screen needs the hint only while it has no dimmed ground."""
    words = fog_hint(view) if view.ground_in_sight is None else ""
    return Region("fog/hint.html", {"fog_hint": words})


def sight_choices(battle: AnyBattle) -> dict[str, Any]:
    """The ready choices in Battle settings, in squares. None is any distance."""
    quarter_move = battle.rules.small_distance(battle.options)
    return {"Day": None} | {name: n * quarter_move for name, n in QUARTER_MOVES_SEEN.items()}
