"""A ranged troop shoots once a round, with a die for every square that it has."""

from msgspec.structs import replace

from rules.common.attacking import check_enemies, check_line_of_fire, commit_to_attack
from rules.common.house_rules import adjusted, bonuses
from rules.common.rounds import play_on
from rules.core.knowledge import knowledge
from rules.core.scene import Command
from rules.errors import Illegal
from rules.parsing import Name
from rules.troops.damage import check_owes_nothing, harm
from rules.troops.rolls import Exchange, Pool
from rules.troops.troop import Troop, TroopBattle, TroopScene
from rules.troops.turns import check_takes_orders


class Volley(Exchange, frozen=True, kw_only=True, tag="volley"):
    verb = "shot at"
    flights: tuple[tuple[str, str], ...]
    """The ids of the shooter and the target."""


class Shoot(Command, frozen=True, kw_only=True, tag="shoot"):
    troop: Name
    target: Name

    def perform(self, scene: TroopScene) -> None:
        battle = scene.battle
        troop, target = scene.commanded(self.troop), scene.living(self.target)
        scene.require_started()
        if not scene.actor.is_gm:
            check_takes_orders(battle, troop)
        check_can_shoot(battle, troop)
        check_target(battle, troop, target)

        play_on(scene)
        scene.put(replace(troop, has_shot=True))
        commit_to_attack(scene, troop, [target.side])
        shot, defence = (pool.roll(scene) for pool in volley_pools(battle, troop, target))
        damage = max(shot.total - defence.total, 0)
        volley = Volley(
            rolls=(shot, defence),
            flights=((troop.id, target.id),),
            loser=target.id if damage else None,
            damage=damage,
            result=f"{target.name} took {damage}" if damage else f"{target.name} unharmed",
            rule="Volley: a d10 for every square of the shooter; only the target can be hurt.",
        )
        scene.tell(volley)
        if damage:
            harm(scene, scene.battle.troops[target.id], damage, [volley.loss_summary])


def range_of(battle: TroopBattle, troop: Troop) -> int:
    return adjusted(battle, troop, "range", troop.range) if troop.is_ranged else 0


def check_can_shoot(battle: TroopBattle, troop: Troop) -> None:
    if not troop.is_ranged:
        raise Illegal("not_ranged", f"As a melee troop, {troop.name} cannot shoot.")
    check_owes_nothing(troop)
    if troop.has_shot:
        raise Illegal("already_shot", f"{troop.name} already shot this round.")
    if troop.has_battered:
        raise Illegal("already_acted", f"{troop.name} already battered a gate this round.")
    for enemy in battle.enemies_touching(troop):
        if not enemy.is_ranged:
            raise Illegal("engaged", f"{troop.name} cannot shoot while touching {enemy.name}.")


def check_target(battle: TroopBattle, troop: Troop, target: Troop) -> None:
    check_enemies(battle, troop, target)
    if not knowledge(battle, troop.side).sees(target):
        raise Illegal("no_sight", f"{troop.name} cannot see {target.name}.")
    check_owes_nothing(target)
    check_line_of_fire(battle, troop, target, range_of(battle, troop))


def volley_pools(battle: TroopBattle, troop: Troop, target: Troop) -> tuple[Pool, Pool]:
    by_size = battle.options.volley_defence == "size"
    defence = len(target.squares) if by_size else len(battle.front(target, troop))
    return (
        Pool.of(battle, troop, len(troop.squares), bonuses(battle, troop, target, "shooting")),
        Pool.of(battle, target, defence, bonuses(battle, target, troop, "shot_at")),
    )
