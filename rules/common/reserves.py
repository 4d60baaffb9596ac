"""Troops that wait off the field, until their round begins or the GM brings them on."""

from msgspec.structs import replace

from rules.common.placing import free_spots, is_free
from rules.core.battle import AnyBattle
from rules.core.events import TroopEvent
from rules.core.scene import AnyScene, Command
from rules.core.unit import Unit
from rules.errors import Illegal
from rules.grid.formation import is_connected
from rules.grid.squares import Formation
from rules.parsing import Name


class Arrived(TroopEvent, frozen=True, tag="arrived"):
    wording = "{name} arrived"
    is_major = True
    cue = "announcement"


class BlockedByArrival(TroopEvent, frozen=True, tag="blocked_by_arrival"):
    wording = "{name} did not move, because reserves arrived in the way"
    in_report = in_gif = False


class BringOn(Command, frozen=True, kw_only=True, tag="bring_on"):
    gm_only = "bring reserves on"
    troop: Name

    def perform(self, scene: AnyScene) -> None:
        troop = scene.surviving(self.troop)
        if not troop.waiting:
            raise Illegal("not_waiting", f"{troop.name} cannot be brought on, being on the field.")
        bring_on(scene, troop)


def is_due(battle: AnyBattle, troop: Unit) -> bool:
    """Whether nothing keeps the troop off the field any longer."""
    arrives = troop.arrives
    return arrives is None or (isinstance(arrives, int) and arrives <= battle.turn.round)


def enter_due(scene: AnyScene) -> None:
    """Brings on the troops whose round has come. One that finds no room waits for the next."""
    for troop in [t for t in scene.battle.troops.values() if t.waiting and is_due(scene.battle, t)]:
        if spot := _entry_spot(scene.battle, troop):
            _enter(scene, troop, spot)


def bring_on(scene: AnyScene, troop: Unit) -> None:
    if not (spot := _entry_spot(scene.battle, troop)):
        raise Illegal("no_room", f"There is no free ground for {troop.name}.")
    # In set-up it joins the starting army, and so is not a reserve when the battle is played again.
    _enter(scene, replace(troop, arrives=None) if scene.battle.in_setup else troop, spot)


def _entry_spot(battle: AnyBattle, troop: Unit) -> Formation | None:
    field, own = battle.field, troop.formation
    if all(is_free(battle, square) for square in own) and is_connected(field, own):
        return own
    return next(free_spots(battle, own, own, max(field.width, field.height)), None)


def _enter(scene: AnyScene, troop: Unit, spot: Formation) -> None:
    squares = troop.squares if spot == troop.formation else tuple(sorted(spot))
    scene.put(replace(troop, squares=squares, waiting=False))
    scene.tell(Arrived.of(troop))
