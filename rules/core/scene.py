"""The working copy of a battle while one command is carried out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from dataclasses import replace as replace_battle
from typing import Any, ClassVar, Generic

from msgspec import Struct
from msgspec.structs import replace

from rules.core.battle import Battle, Opts, U
from rules.core.dice import Dice, DryRunDice
from rules.core.events import Destroyed, Event, Revealed, TroopEvent
from rules.core.knowledge import knowledge
from rules.core.parts import Part, T
from rules.core.sides import GM, Actor, Side
from rules.core.unit import March, Unit
from rules.core.witnesses import for_those_who_see
from rules.errors import Forbidden, Illegal, Malformed
from rules.grid.work import Work
from rules.parsing import Name


@dataclass
class Scene(Generic[U, Opts]):
    battle: Battle[U, Opts]
    actor: Actor = GM
    dice: Dice = field(default_factory=DryRunDice)
    """The defaults are for trying a change out, or making one that rolls nothing."""
    events: list[Event] = field(default_factory=list)
    work: Work = field(default_factory=Work)

    def troop(self, troop_id: str) -> U:
        """A troop that the actor knows of. A hidden one answers as if it did not exist."""
        troop = self.battle.troops.get(troop_id)
        if not troop or not (
            self.actor.is_gm or knowledge(self.battle, self.actor.side).sees(troop)
        ):
            raise Malformed("unknown_troop", f"There is no troop “{troop_id}”.")
        return troop

    def surviving(self, troop_id: str) -> U:
        """A troop that is on the field, or waiting to enter it."""
        if not (troop := self.troop(troop_id)).waiting:
            check_on_field(troop)
        return troop

    def living(self, troop_id: str) -> U:
        """A troop that is on the field."""
        check_on_field(troop := self.troop(troop_id))
        return troop

    def commanded(self, troop_id: str) -> U:
        """A living troop that takes the actor's orders."""
        troop = self.troop(troop_id)
        if not self.actor.leads(troop):
            raise Forbidden("not_yours", f"You do not command {troop.name}.")
        return self.living(troop_id)

    def side(self, side_id: str) -> Side:
        if side_id not in self.battle.sides_by_id:
            raise Malformed("unknown_side", f"There is no side “{side_id}”.")
        return self.battle.sides_by_id[side_id]

    def require_gm(self, to: str) -> None:
        if not self.actor.is_gm:
            raise Forbidden("gm_only", f"Only the GM can {to}.")

    def require_started(self) -> None:
        if self.battle.in_setup:
            raise Illegal("not_started", "The battle has not started yet.")

    def change(self, **fields: Any) -> None:
        self.battle = replace_battle(self.battle, **fields)

    def change_turn(self, **fields: Any) -> None:
        self.change(turn=replace(self.battle.turn, **fields))

    def set(self, part: Part[T], value: T) -> None:
        self.change(parts={**self.battle.parts, part: value})

    def put(self, *troops: U) -> None:
        if troops:
            self.battle = self.battle.with_troops(*map(self._unexposed_if_moved, troops))

    def _unexposed_if_moved(self, troop: U) -> U:
        if troop.exposed_to and troop.formation != self.battle.troops[troop.id].formation:
            return replace(troop, exposed_to=())
        return troop

    def tell(self, event: Event) -> None:
        """Records an event, for only those who know of every troop that it names."""
        is_open = event.known_to is None
        self.events.append(for_those_who_see(self.battle, event) if is_open else event)

    def reveal(self, troops: Iterable[U], to: Iterable[str] = ()) -> None:
        """Stops hiding these troops. Under fog, those sides then see them until they next move."""
        sides = set(to) if self.battle.has_fog else set()
        for troop in [self.battle.troops[troop.id] for troop in troops]:
            if troop.hidden or not sides.issubset(troop.exposed_to):
                exposed_to = tuple(sorted(sides.union(troop.exposed_to)))
                self.put(replace(troop, hidden=False, exposed_to=exposed_to))
            if troop.hidden:
                self.tell(Revealed.of(troop))

    def halt(self, troop_id: str, *, by_sighting: bool = False) -> None:
        troop = self.battle.troops[troop_id]
        by_sighting = by_sighting or troop.march.halted_by_sighting
        self.put(troop.with_march(halted=True, halted_by_sighting=by_sighting))

    def commit_enemies_of(self, troop: U) -> None:
        """Makes final the moves of the enemies that saw this troop act."""
        acted = self.battle.troops[troop.id]
        self.put(
            *(
                other.with_march(committed=True)
                for other in self.battle.troops.values()
                if other.march.origin
                and not other.march.committed
                and self.battle.are_enemies(troop, other)
                and knowledge(self.battle, other.side).sees(acted)
            )
        )

    def destroy(self, troop: U, told_as: type[TroopEvent] = Destroyed) -> None:
        """Takes a troop off the field. Only one that is told as `Destroyed` leaves a mark."""
        fell_on = troop.squares if told_as is Destroyed else ()
        if (battle := self.battle).has_fog:
            last = battle.troops[troop.id]
            unaware = (s for s in battle.sides_by_id if not knowledge(battle, s).sees(last))
            troop = replace(troop, lost_unseen_by=tuple(unaware))
        self.put(replace(troop, squares=(), fell_on=fell_on, destroyed=True, march=March()))
        self.tell(told_as.of(troop))


AnyScene = Scene[Any, Any]


def check_on_field(troop: Unit) -> None:
    if troop.destroyed:
        raise Illegal("destroyed", f"{troop.name} cannot take part, being destroyed.")
    if troop.waiting:
        message = f"{troop.name} cannot take part before arriving."
        raise Illegal("waiting", message, brief="Not on the field yet")


class Command(
    Struct,
    frozen=True,
    kw_only=True,
    tag_field="type",
    forbid_unknown_fields=True,
    omit_defaults=True,
):
    gm_only: ClassVar[str] = ""
    """Finishes the sentence “Only the GM can …”; empty if players can too."""

    dice: dict[Name, tuple[int, ...]] | None = None
    """Real dice rolled at the table, by troop id."""

    def perform(self, scene: AnyScene) -> None:
        raise NotImplementedError
