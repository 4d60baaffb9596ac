"""The tray of reserves, and the outlines of where they will come on."""

from typing import NamedTuple

from battlemap.access.audience import View
from battlemap.render.outline import middle_of
from battlemap.render.palette import SIDES
from battlemap.render.region import Region
from battlemap.render.troops import body_path
from rules.core.battle import AnyBattle
from rules.core.unit import MAX_ARRIVAL, Arrival, Unit
from rules.grid.squares import Square

ROUNDS_OFFERED = 20


class Reserve(NamedTuple):
    id: str
    name: str
    colour: str
    when: str
    squares: tuple[Square, ...]

    @property
    def outline(self) -> str:
        return body_path(frozenset(self.squares))

    @property
    def fill(self) -> str:
        return SIDES[self.colour][0]

    @property
    def middle(self) -> tuple[float, float]:
        return middle_of(*self.squares)


def reserve_regions(view: View) -> dict[str, Region]:
    battle = view.battle
    colours = {side.id: str(side.colour) for side in battle.sides}
    waiting = (troop for troop in battle.troops.values() if troop.waiting)
    reserves = [
        Reserve(t.id, t.name, colours[t.side], arrival_of(battle, t), t.squares)
        for t in sorted(waiting, key=lambda troop: (troop.arrives == "called", troop.arrives))
    ]
    regions = {"entries": Region("board/entries.html", {"reserves": reserves})}
    if view.audience.actor:
        tray = {"reserves": reserves, "may_bring_on": view.audience.is_gm and not battle.in_setup}
        regions["reserves"] = Region("battle/reserves.html", tray)
    return regions


def arrival_choices(
    battle: AnyBattle, troop: Unit | None = None
) -> list[tuple[Arrival | None, str]]:
    """The values of a form's Arrives field, with their labels."""
    now = battle.turn.round
    rounds = set(range(now + 1, min(now + ROUNDS_OFFERED, MAX_ARRIVAL) + 1))
    if troop and isinstance(troop.arrives, int):
        rounds.add(troop.arrives)
    return [
        (None, "From the start" if battle.in_setup else "Now"),
        ("called", "When called"),
        *((number, f"{battle.rules.round_name} {number}") for number in sorted(rounds)),
    ]


def arrival_of(battle: AnyBattle, troop: Unit) -> str:
    """When a waiting troop is to enter, as it is spelt within a sentence."""
    if not isinstance(troop.arrives, int):
        return "when called"
    if troop.arrives <= battle.turn.round:
        return "when there is room"
    return f"{battle.rules.round_word} {troop.arrives}"
