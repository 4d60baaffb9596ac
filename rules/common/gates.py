"""Battering gates."""

from abc import ABC, abstractmethod
from typing import Generic

from rules.common.attacking import commit_to_attack, field_of_fire
from rules.common.doors import doorway_at
from rules.common.rounds import play_on
from rules.core.battle import AnyBattle, Battle, Opts, U
from rules.core.events import Event, TroopEvent
from rules.core.scene import AnyScene, Command, Scene
from rules.core.unit import Unit
from rules.errors import Illegal, objection
from rules.grid.doors import Doorway
from rules.grid.squares import Box, Edge
from rules.parsing import Name


class Battering(ABC, Generic[U, Opts]):
    """What a rule set that lists `Batter` among its commands must also have."""

    @abstractmethod
    def check_can_batter(self, battle: Battle[U, Opts], troop: U, *, from_range: bool) -> None:
        """Refuses a troop that has no attack to make now."""

    @abstractmethod
    def use_attack(self, scene: Scene[U, Opts], troop: U) -> None:
        """Uses up the troop's attack for the round."""


class Battered(TroopEvent, frozen=True, kw_only=True, tag="battered"):
    wording = "{name} battered the gate"
    is_roll = True
    gate: Edge
    dice: tuple[int, ...]
    damage: int
    health: int
    """What the gate has left."""
    result: str
    rule: str

    @property
    def purpose(self) -> str:
        return "battering"

    @property
    def account(self) -> str:
        return f"{self.damage} ({', '.join(map(str, self.dice))}). {self.result}."


class GateBroken(Event, frozen=True, kw_only=True, tag="gate_broken"):
    wording = "The gate broke open"
    is_major = True
    cue = "announcement"
    gate: Edge


class Batter(Command, frozen=True, kw_only=True, tag="batter"):
    troop: Name
    between: Edge

    def perform(self, scene: AnyScene) -> None:
        battle, troop = scene.battle, scene.commanded(self.troop)
        scene.require_started()
        if not scene.actor.is_gm:
            battle.rules.check_turn(battle, troop)
        gate = doorway_at(battle.field, self.between)
        check_batter(battle, troop, gate)

        play_on(scene)
        _battering(battle).use_attack(scene, troop)
        commit_to_attack(scene, troop, [gate.side] if gate.side else [])
        dice = scene.dice.roll(troop.id, dice_against(battle, troop, gate))
        damage = sum(dice)
        health = max((gate.health or 0) - damage, 0)
        left = f", and has {health} left" if health else ""
        counted = "of a siege troop" if troop.siege else "at the gate"
        scene.change(field=battle.field.with_doorway(gate._replace(health=health, open=not health)))
        scene.tell(
            Battered.of(
                troop,
                gate=gate.edges[0],
                dice=dice,
                damage=damage,
                health=health,
                result=f"The gate took {damage}{left}",
                rule=f"Battering: a d10 for each square {counted} comes off its health.",
            )
        )
        if not health:
            scene.tell(GateBroken(gate=gate.edges[0]))


def gates_in_reach(battle: AnyBattle, troop: Unit) -> list[Edge]:
    """An edge of each gate that the troop can batter now, from where it stands."""
    gates = battle.field.gates
    return [gate.edges[0] for gate in gates if not objection(check_batter, battle, troop, gate)]


def dice_against(battle: AnyBattle, troop: Unit, gate: Doorway) -> int:
    """How many dice the troop would roll from where it stands; 0 if it cannot reach the gate."""
    touching = len(troop.formation & gate.squares)
    if not troop.siege:
        return touching
    return len(troop.squares) if touching or _can_shoot_at(battle, troop, gate) else 0


def check_can_be_battered(battle: AnyBattle, troop: Unit, gate: Doorway) -> None:
    if gate.health is None:
        raise Illegal("no_health", "That door has no health, so it cannot be battered.")
    if gate.open:
        raise Illegal("gate_open", f"That gate is already {'open' if gate.health else 'broken'}.")
    if gate.side in battle.teams[troop.side]:
        raise Illegal("own_gate", f"That gate belongs to the team of {troop.name}.")


def check_batter(battle: AnyBattle, troop: Unit, gate: Doorway) -> None:
    check_can_be_battered(battle, troop, gate)
    if troop.waiting or not dice_against(battle, troop, gate):
        ranged = ", or have it in range and sight" if troop.siege else ""
        raise Illegal("out_of_reach", f"{troop.name} must stand against the gate{ranged}.")
    from_range = troop.formation.isdisjoint(gate.squares)
    _battering(battle).check_can_batter(battle, troop, from_range=from_range)


def _can_shoot_at(battle: AnyBattle, troop: Unit, gate: Doorway) -> bool:
    reach = battle.rules.range_of(battle, troop)
    if not troop.squares or troop.box.gap_to(Box.around(gate.squares)) > reach:
        return False
    return field_of_fire(battle, troop).overlaps(gate.squares)


def _battering(battle: Battle[U, Opts]) -> Battering[U, Opts]:
    if not isinstance(battle.rules, Battering):
        raise Illegal("no_battering", "These rules have no battering.")
    return battle.rules
