"""Adds a whole army at once."""

import dataclasses
from contextlib import suppress
from itertools import product
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rules.common.deployment import Deployment
from rules.common.naming import new_troop_id
from rules.common.placing import check_size, deployment_area
from rules.common.roster import next_serial
from rules.common.troop_json import draft_troop
from rules.core.battle import MAX_TROOPS, AnyBattle
from rules.core.events import Event
from rules.core.knowledge import knowledge
from rules.core.scene import AnyScene, Command
from rules.core.unit import Unit
from rules.errors import Illegal
from rules.parsing import parse
from rules.wording import counted


class Deployed(Event, frozen=True, kw_only=True, tag="deployed"):
    names_its_step = True
    side: str
    name: str
    added: tuple[str, ...]
    hidden: bool
    waiting: bool = False

    @property
    def text(self) -> str:
        kind = "reserve" if self.waiting else "troop"
        troops = counted(len(self.added), f"hidden {kind}" if self.hidden else kind)
        return f"{self.name} given {troops} by the GM"

    @property
    def troops(self) -> tuple[str, ...]:
        return self.added


class Deploy(Command, frozen=True, kw_only=True, tag="deploy"):
    gm_only = "add troops"
    troops: Annotated[tuple[dict[str, Any], ...], Meta(min_length=1, max_length=MAX_TROOPS)]
    """As in a battle file, with a `size` in place of an id and squares."""

    def perform(self, scene: AnyScene) -> None:
        if len(scene.battle.troops) + len(self.troops) > MAX_TROOPS:
            raise Illegal("too_many", f"A battle holds at most {MAX_TROOPS} troops.")
        recruits = self._recruits(scene.battle)
        # Secret troops are placed last and logged separately, so the rest show no sign of them.
        for waiting, hidden, side in product((False, True), (False, True), scene.battle.sides):
            group = side.id, hidden, waiting
            if own := [(t, size) for t, size in recruits if (t.side, t.hidden, t.waiting) == group]:
                placed = _placed_in_zone(_ground_for(scene.battle, side.id), side.id, own)
                troops = _with_ids(scene.battle, placed)
                scene.put(*troops)
                ids = tuple(troop.id for troop in troops)
                scene.tell(
                    Deployed(
                        side=side.id, name=side.name, added=ids, hidden=hidden, waiting=waiting
                    )
                )
        in_order = sorted(scene.battle.troops.values(), key=lambda troop: troop.serial)
        scene.change(troops={troop.id: troop for troop in in_order})

    def _recruits(self, battle: AnyBattle) -> list[tuple[Unit, int]]:
        recruits = []
        for serial, raw in enumerate(self.troops, next_serial(battle)):
            troop = draft_troop(battle, raw, battle.rules.layout.damage_fields)
            size = parse(raw.get("size"), int, f"The size of {troop.name}")
            check_size(battle, troop.name, size)
            recruits.append((replace(troop, serial=serial), size))
        return recruits


def _ground_for(battle: AnyBattle, side: str) -> AnyBattle:
    """The battle with rock in place of hidden troops, and of the squares round hidden enemies.

    Newcomers then keep off them, but do not line up on them or leave a gap round them.
    """
    hidden = [troop for troop in battle.on_field if troop.hidden]
    barred = {square for troop in hidden for square in troop.squares}
    barred.update(*(t.surroundings for t in hidden if not knowledge(battle, side).sees(t)))
    rock = tuple(barred | battle.field.impassable)
    field = replace(battle.field, terrain={"rock": rock})
    return dataclasses.replace(battle.without(*(troop.id for troop in hidden)), field=field)


def _with_ids(battle: AnyBattle, troops: list[Unit]) -> list[Unit]:
    taken, named = set(battle.troops), []
    for troop in sorted(troops, key=lambda troop: troop.serial):
        taken.add(troop_id := new_troop_id(troop, taken, in_fog=battle.has_fog))
        named.append(replace(troop, id=troop_id))
    return named


def _placed_in_zone(battle: AnyBattle, side: str, recruits: list[tuple[Unit, int]]) -> list[Unit]:
    """Inside the side's deployment zones if they all fit there, and otherwise anywhere."""
    if area := deployment_area(battle, side):
        outside = set(product(range(battle.field.width), range(battle.field.height))) - area
        field = replace(battle.field, terrain={"rock": tuple(outside | battle.field.impassable)})
        with suppress(Illegal):
            return _placed(dataclasses.replace(battle, field=field), side, recruits)
    return _placed(battle, side, recruits)


def _placed(battle: AnyBattle, side: str, recruits: list[tuple[Unit, int]]) -> list[Unit]:
    """The front line goes first, and the largest of each line while there is most room."""
    deployment, placed = Deployment(battle, side), []
    in_order = sorted(recruits, key=lambda r: (battle.rules.range_of(battle, r[0]) > 0, -r[1]))
    for troop, size in in_order:
        if (there := deployment.placed(troop, size)) is None:
            message = f"There is no free ground for the {size} squares of {troop.name}."
            raise Illegal("no_room", f"{message} Make the map larger first.")
        placed.append(there)
    return placed
