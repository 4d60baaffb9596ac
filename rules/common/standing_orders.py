"""Commands that give the commander standing orders, or a side to play."""

from msgspec.structs import replace

from rules.core.events import Event, TroopEvent
from rules.core.scene import AnyScene, Command
from rules.core.unit import Order
from rules.errors import Forbidden, Illegal, Malformed
from rules.grid.squares import Square
from rules.parsing import Name


class Instructed(TroopEvent, frozen=True, kw_only=True, tag="instructed"):
    wording = "{name} given the standing order to {order}"
    in_report = in_gif = False
    order: Order


class Delegated(Event, frozen=True, kw_only=True, tag="delegated"):
    wording = "The commander plays {name} this {called}"
    in_report = in_gif = False
    side: str
    name: str
    called: str


class StandingOrder(Command, frozen=True, kw_only=True, tag="standing_order"):
    troop: Name
    order: Order
    post: Square | None = None
    """The place to guard; by default, where the troop stands."""

    def perform(self, scene: AnyScene) -> None:
        troop = scene.commanded(self.troop)
        post = (self.post or troop.central_square) if self.order == "guard" else None
        if self.post and not post:
            raise Malformed("invalid", "Only the order to guard takes a post.")
        if post and post not in scene.battle.field:
            raise Illegal("off_map", "That post is off the map.")
        scene.put(replace(troop, order=self.order, post=post))
        team = scene.battle.teams[troop.side]
        scene.tell(Instructed.of(troop, order=self.order, known_to=team))


class Delegate(Command, frozen=True, kw_only=True, tag="delegate"):
    """Hands a side to the commander until the round ends. The caller runs the commander."""

    side: Name

    def perform(self, scene: AnyScene) -> None:
        battle, side = scene.battle, scene.side(self.side)
        if not scene.actor.commands(side.id) or scene.actor.troops is not None:
            raise Forbidden("not_yours", f"You cannot hand all of {side.name} to the commander.")
        if not battle.rules.has_commander:
            raise Illegal("no_commander", "These rules have no commander.")
        scene.require_started()
        called = battle.rules.round_word
        # Not `winners`: in a player's dry run, hidden enemies are missing and would seem beaten.
        if battle.turn.won_in or not battle.rules.doctrine.has_more_to_do(battle, side.id):
            raise Illegal(
                "already_done", f"There is nothing left to do for {side.name} this {called}."
            )
        delegated = tuple(dict.fromkeys([*battle.turn.delegated, side.id]))
        scene.change_turn(delegated=delegated)
        scene.tell(Delegated(side=side.id, name=side.name, called=called))
