"""Adds a whole army at once."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rules.army.deployment import Deployment
from rules.battle import MAX_TROOPS, AnyBattle
from rules.command import Command
from rules.common.placing import check_size
from rules.common.roster import draft_troop, next_serial, unused_id
from rules.errors import Illegal
from rules.events import Event
from rules.parsing import parse
from rules.scene import AnyScene
from rules.unit import Unit


class Deployed(Event, frozen=True, kw_only=True, tag="deployed"):
    side: str
    name: str
    added: tuple[str, ...]
    hidden: bool

    @property
    def text(self) -> str:
        what = f"{'hidden ' * self.hidden}troop{'s' * (len(self.added) > 1)}"
        return f"{self.name} given {len(self.added)} {what} by the GM"

    @property
    def troops(self) -> tuple[str, ...]:
        """Its words name nobody, so it may stay in the log if one of them hides later."""
        return self.added if self.hidden else ()


class Deploy(Command, frozen=True, kw_only=True, tag="deploy"):
    gm_only = "add troops"
    troops: Annotated[tuple[dict[str, Any], ...], Meta(min_length=1, max_length=MAX_TROOPS)]
    """As in a battle file, with a `size` in place of an id and squares."""

    def perform(self, scene: AnyScene) -> None:
        if len(scene.battle.troops) + len(self.troops) > MAX_TROOPS:
            raise Illegal("too_many", f"A battle holds at most {MAX_TROOPS} troops.")
        recruits = self._recruits(scene.battle)
        placed: list[Unit] = []
        for side in scene.battle.sides:
            if own := [(troop, size) for troop, size in recruits if troop.side == side.id]:
                placed += _placed(scene.battle.with_troops(*placed), side.id, own)
        scene.put(*sorted(placed, key=lambda troop: troop.serial))
        for side in scene.battle.sides:
            # The hidden are counted apart, for only those who may know of them.
            for hidden in (False, True):
                if ids := tuple(t.id for t in placed if (t.side, t.hidden) == (side.id, hidden)):
                    scene.tell(Deployed(side=side.id, name=side.name, added=ids, hidden=hidden))

    def _recruits(self, battle: AnyBattle) -> list[tuple[Unit, int]]:
        ids, recruits = set(battle.troops), []
        for serial, raw in enumerate(self.troops, next_serial(battle)):
            troop = draft_troop(battle, raw, battle.rules.layout.scars)
            size = parse(raw.get("size"), int, f"The size of {troop.name}")
            check_size(battle, troop.name, size)
            ids.add(troop_id := unused_id(troop.name, ids))
            recruits.append((replace(troop, id=troop_id, serial=serial), size))
        return recruits


def _placed(battle: AnyBattle, side: str, recruits: list[tuple[Unit, int]]) -> list[Unit]:
    """The largest first, while there is most room; those who shoot stand behind."""
    deployment, placed = Deployment(battle, side), []
    shoots = {troop.id: battle.rules.glance(battle, troop).ranged for troop, _ in recruits}
    for troop, size in sorted(recruits, key=lambda pair: (shoots[pair[0].id], -pair[1])):
        if (spot := deployment.place(size, behind=shoots[troop.id])) is None:
            message = f"There is no free ground for the {size} squares of {troop.name}."
            raise Illegal("no_room", f"{message} Make the map larger first.")
        placed.append(replace(troop, squares=tuple(sorted(spot))))
    return placed
