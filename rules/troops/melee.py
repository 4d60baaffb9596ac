"""Enemies that touch fight once a round, and the lower total takes the difference."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from rules.common.attacking import check_enemies
from rules.common.house_rules import bonuses
from rules.common.rounds import play_on
from rules.core.scene import Command
from rules.errors import Illegal
from rules.parsing import Name
from rules.troops.damage import check_owes_nothing, harm
from rules.troops.rolls import Exchange, Pool
from rules.troops.troop import Troop, TroopBattle, TroopScene


class Melee(Exchange, frozen=True, tag="melee"):
    verb = "fought"


class Fight(Command, frozen=True, kw_only=True, tag="fight"):
    troop: Name
    target: Name

    def perform(self, scene: TroopScene) -> None:
        if not scene.actor.leads(scene.troop(self.target)):
            scene.commanded(self.troop)
        troop, target = scene.living(self.troop), scene.living(self.target)
        scene.require_started()
        check_can_fight(scene.battle, troop, target)
        play_on(scene)
        resolve(scene, [(troop, target)])


def check_can_fight(battle: TroopBattle, troop: Troop, enemy: Troop) -> None:
    both = f"{troop.name} and {enemy.name}"
    check_enemies(battle, troop, enemy)
    if not battle.contact(troop, enemy):
        raise Illegal("not_touching", f"{both} do not touch.")
    if troop.is_ranged and enemy.is_ranged:
        message = f"{both} are both ranged, so they have no melee; each may shoot."
        raise Illegal("no_melee", message, brief="No melee: each may shoot")
    if _have_fought(troop, enemy):
        message = f"{both} have already fought this round."
        raise Illegal("already_fought", message, brief="Already fought this round")
    check_owes_nothing(troop)
    check_owes_nothing(enemy)


def has_melee_pending(troop: Troop, enemy: Troop) -> bool:
    """Whether two touching enemies still have to fight this round."""
    return not _have_fought(troop, enemy) and not (troop.is_ranged and enemy.is_ranged)


def pending_melees(battle: TroopBattle) -> list[tuple[Troop, Troop]]:
    return [front for front in battle.fronts if has_melee_pending(*front)]


def pinned_by(battle: TroopBattle, troop: Troop) -> Troop | None:
    """The enemy must have yet to fight it, owe no damage and, by default, have charged it."""
    pins = battle.options.pins
    if pins == "off" or battle.in_setup:
        return None
    for enemy in battle.enemies_touching(troop):
        holds = pins == "contact" or troop.id in enemy.march.charged
        if holds and has_melee_pending(troop, enemy) and not enemy.owed:
            return enemy
    return None


def melee_pools(battle: TroopBattle, troop: Troop, enemy: Troop) -> tuple[Pool, Pool]:
    def pool(ours: Troop, theirs: Troop) -> Pool:
        dice = len(battle.front(ours, theirs))
        return Pool.of(battle, ours, dice, bonuses(battle, ours, theirs, "melee"))

    return pool(troop, enemy), pool(enemy, troop)


def resolve(scene: TroopScene, melees: Iterable[tuple[Troop, Troop]]) -> None:
    """Rolls every melee from the same stats, and only then deals the damage."""
    before = scene.battle
    lost: dict[str, list[Melee]] = defaultdict(list)
    for troop, enemy in melees:
        melee = _roll(scene, *melee_pools(before, troop, enemy))
        scene.tell(melee)
        if melee.loser:
            lost[melee.loser].append(melee)
        for ours, theirs in ((troop, enemy), (enemy, troop)):
            now = scene.battle.troops[ours.id]
            scene.put(replace(now, fought=(*now.fought, theirs.id)))
            scene.reveal([ours], to=[theirs.side])
            if ours.has_moved:
                scene.halt(ours.id)
            if not ours.is_ranged:
                scene.commit_enemies_of(ours)
    for loser, defeats in lost.items():
        amount = sum(melee.damage for melee in defeats)
        harm(scene, scene.battle.troops[loser], amount, [melee.loss_summary for melee in defeats])


def _have_fought(troop: Troop, enemy: Troop) -> bool:
    # Check both lists, because a new troop may reuse the id of a removed one.
    return enemy.id in troop.fought and troop.id in enemy.fought


def _roll(scene: TroopScene, ours: Pool, theirs: Pool) -> Melee:
    rolls = ours.roll(scene), theirs.roll(scene)
    margin = rolls[0].total - rolls[1].total
    winner, loser = (ours.troop, theirs.troop) if margin > 0 else (theirs.troop, ours.troop)
    rule = "Melee: a d10 for each touching square; the lower total takes the difference."
    if margin == 0:
        return Melee(rolls=rolls, loser=None, damage=0, result="A tie: no damage", rule=rule)
    if winner.only_defends:
        who = "ranged troops" if winner.is_ranged else "troops that battered a gate this round"
        rule = f"Melee: {who} only defend, and deal nothing if they win."
        return Melee(rolls=rolls, loser=None, damage=0, result=f"{winner.name} held", rule=rule)
    result = f"{loser.name} took {abs(margin)}"
    return Melee(rolls=rolls, loser=loser.id, damage=abs(margin), result=result, rule=rule)
