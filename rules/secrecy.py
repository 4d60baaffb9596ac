"""Who knows of a hidden troop: its own team and the GM."""

from dataclasses import replace

import msgspec

from rules.battle import AnyBattle, Battle, Opts, U
from rules.unit import Unit


def is_known_to(battle: AnyBattle, troop: Unit, side: str | None) -> bool:
    """Whether that side knows of the troop. No side stands for the public."""
    return not troop.hidden or side in battle.teams[troop.side]


def as_known_to(battle: Battle[U, Opts], side: str | None) -> Battle[U, Opts]:
    """The battle without the GM's notes, or the troops that are hidden from that side."""
    hidden = (troop for troop in battle.troops.values() if troop.hidden)
    known = battle.without(*(troop.id for troop in hidden if not is_known_to(battle, troop, side)))
    if known is not battle:
        known = replace(known, turn=battle.rules.known_turn(known))
    noted = [msgspec.structs.replace(t, note="") for t in known.troops.values() if t.note]
    return known.with_troops(*noted) if noted else known
