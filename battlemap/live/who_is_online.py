"""For the GM: who is connected, and whom the game is waiting for."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.template.loader import render_to_string

from battlemap.access.audience import Audience
from battlemap.live.presence import Person
from battlemap.models import Key, Role
from battlemap.render.turn import is_awaited, turn_status_of
from battlemap.storage.store import Snapshot
from battlemap.util.json_text import json_text
from rules.core.sides import Side

MAX_NAMES = 12


class Seat(NamedTuple):
    """A side's or player's link, and the people who have it open."""

    side: Side
    player: str
    names: list[str]
    is_awaited: bool


def who_is_online_message(snapshot: Snapshot, keys: Iterable[Key], pages: Counter[Person]) -> str:
    seats, watching, sides = [], 0, snapshot.battle.sides_by_id
    for key in keys:
        people = [person for person in pages if person.key == key.pk and not person.is_table]
        if key.role == Role.WATCH:
            watching = sum(pages[person] for person in people)
        elif key.role == Role.SIDE and (people or key.player) and key.side in sides:
            view = Audience.of(key).view(snapshot)
            names = sorted({person.name or key.player or "Unnamed" for person in people})
            side = sides[key.side]
            seats.append(
                Seat(side, key.player, names[:MAX_NAMES], is_awaited(view, turn_status_of(view)))
            )
    tables = sum(count for person, count in pages.items() if person.is_table)
    context = {"seats": seats, "watching": watching, "tables": tables}
    html = render_to_string("battle/who_is_online.html", context)
    return json_text({"type": "who_is_online", "html": html, "tables": tables})
