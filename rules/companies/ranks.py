"""Commands that reorder a unit's Squads, set its status or field its Commander."""

from msgspec.structs import replace

from rules.common.placing import nearest_free_spot
from rules.common.roster import AddTroop
from rules.companies.orders import check_not_routing
from rules.companies.strength import strength_of
from rules.companies.unit import CompanyScene, Status
from rules.companies.unit_checks import TITLES
from rules.core.events import TroopEvent
from rules.core.scene import Command
from rules.errors import Illegal, Malformed
from rules.parsing import Name, to_plain


class Reordered(TroopEvent, frozen=True, tag="reordered"):
    wording = "{name} changed the order of the Squads"


class StatusSet(TroopEvent, frozen=True, kw_only=True, tag="status_set"):
    wording = "{name} made {status} by the GM"
    status: Status


class CommanderGone(TroopEvent, frozen=True, tag="commander_gone"):
    wording = "{name}: the Commander takes no further part"


class OrderSquads(Command, frozen=True, kw_only=True, tag="order_squads"):
    troop: Name
    order: tuple[int, ...]
    """The current indexes of the living Squads, in their new order."""

    def perform(self, scene: CompanyScene) -> None:
        unit = scene.commanded(self.troop)
        if not scene.actor.is_gm:
            check_not_routing(scene.battle, unit)
        living = unit.living_squads
        if not living or sorted(self.order) != list(range(len(living))):
            message = f"Give the place, from 0, of each of {unit.name}'s {len(living)} Squads once."
            raise Malformed("invalid", message)
        if self.order[0]:
            raise Illegal("captain_first", "The Captain's Squad stays first, and falls last.")
        squads = (*(living[place] for place in self.order), *unit.squads[len(living) :])
        scene.put(replace(unit, squads=squads))
        scene.tell(Reordered.of(unit))


class SetStatus(Command, frozen=True, kw_only=True, tag="set_status"):
    gm_only = "set a unit's status"
    troop: Name
    status: Status

    def perform(self, scene: CompanyScene) -> None:
        unit = scene.living(self.troop)
        if unit.kind == "hero" or (unit.kind, self.status) == ("mob", "disorganized"):
            raise Illegal("no_such_status", f"A {TITLES[unit.kind]} has no order to lose.")
        lost = strength_of(unit, scene.battle.options).squads_lost
        failed_at = 0 if self.status == "organized" else unit.failed_at or max(lost, 1)
        routed = self.status == "routing" and (unit.turn.routed or unit.status != "routing")
        scene.put(replace(unit.with_turn(routed=routed), status=self.status, failed_at=failed_at))
        scene.tell(StatusSet.of(unit, status=self.status))


class FieldCommander(Command, frozen=True, kw_only=True, tag="commander"):
    """Decides whether a destroyed Oversized Company's Commander fights on as a hero."""

    gm_only = "decide a Commander's fate"
    troop: Name
    fights_on: bool

    def perform(self, scene: CompanyScene) -> None:
        unit = scene.troop(self.troop)
        if unit.commander_at is None or unit.captain is None:
            raise Illegal("no_commander", f"{unit.name} left no Commander on the field.")
        scene.put(replace(unit, commander_at=None))
        if not self.fights_on:
            scene.tell(CommanderGone.of(unit))
            return
        square, name = frozenset([unit.commander_at]), unit.captain.name
        hero = {"name": name, "side": unit.side, "kind": "hero", "hidden": unit.hidden}
        squares = sorted(nearest_free_spot(scene.battle, square, square, name, unit.side))
        hero |= {"profile": to_plain(unit.profile), "squares": squares}
        AddTroop(troop=hero).perform(scene)
