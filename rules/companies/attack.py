"""One roll for the whole unit, applied to every target that it names."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.common.attacking import commit_to_attack
from rules.companies.attack_damage import AttackDamage
from rules.companies.defense import Defense
from rules.companies.derived_stats import value
from rules.companies.orders import ordered
from rules.companies.pools import PoolResult, PoolRoll
from rules.companies.targeting import check_can_attack, check_sharing, check_target
from rules.companies.unit import Company, CompanyBattle, CompanyScene, Declaration
from rules.companies.wounds import harm
from rules.core.events import TroopEvent
from rules.core.knowledge import knowledge
from rules.core.scene import Command
from rules.errors import Malformed
from rules.parsing import Name
from rules.wording import counted

RULE = "One roll for all targets. It hits if it reaches their defense."


class Hit(Struct, frozen=True):
    target: str
    attacks: int
    damage: int


class Attacked(PoolRoll, frozen=True, kw_only=True, tag="attack"):
    wording = "{name} attacked {victims}"
    victims: str
    hits: tuple[Hit, ...]
    flights: tuple[tuple[str, str], ...]
    """The ids of shooter and target, for each target that is not touched."""

    @property
    def blows(self) -> dict[str, int]:
        return {hit.target: hit.damage for hit in self.hits if hit.damage}

    @property
    def troops(self) -> tuple[str, ...]:
        return (self.troop, *(hit.target for hit in self.hits))


class Declared(TroopEvent, frozen=True, kw_only=True, tag="declared"):
    wording = "{name} declared {plan}"
    in_report = in_gif = False
    plan: str
    targets: tuple[str, ...]

    @property
    def troops(self) -> tuple[str, ...]:
        return (self.troop, *self.targets)


class AttackedUnseen(TroopEvent, frozen=True, tag="attacked_unseen"):
    wording = "{name} attacked an enemy that had left sight, and could not see the result"
    in_report = in_gif = False


class Attack(Command, frozen=True, kw_only=True, tag="attack"):
    troop: Name
    targets: dict[Name, Annotated[int, Meta(ge=0, le=1_000_000)]]
    override: bool = False

    def perform(self, scene: CompanyScene) -> None:
        battle, unit = scene.battle, ordered(scene, self.troop)
        if self.override:
            scene.require_gm("override the limits on close attacks")
        shares = {scene.living(id_).id: count for id_, count in self.targets.items() if count}
        if not shares:
            raise Malformed("invalid", f"Put at least one of {unit.name}'s attacks on a target.")
        check_can_attack(battle, unit)
        for target in shares:
            check_target(battle, unit, battle.troops[target])
        check_sharing(battle, unit, shares, override=self.override)

        pool, is_fast = value(unit, battle.options, "attack"), battle.options.fast
        dice = scene.dice.typed(unit.id, pool) if is_fast else scene.dice.roll(unit.id, pool)
        declaration = Declaration(tuple(shares.items()), dice)
        scene.put(unit.with_turn(attacked=True, declared=declaration if is_fast else None))
        commit_to_attack(scene, unit, [battle.troops[target].side for target in shares])
        if is_fast:
            for told in _as_told(battle, declaration):
                targets = tuple(dict(told.targets))
                scene.tell(Declared.of(unit, plan=describe(battle, told), targets=targets))
        else:
            _resolve(scene, [(unit, declaration)])


def roll_declared_in_advance(scene: CompanyScene) -> None:
    """Rolls declared attacks in secret, so the GM can be asked for the dice of the Valor checks.

    A pool that has grown since gets more dice, and one that has shrunk uses the first of them.
    """
    for unit in scene.battle.on_field:
        if (declared := unit.turn.declared) is None or declared.dice is not None:
            continue
        if (missing := value(unit, scene.battle.options, "attack") - len(declared.unseen)) > 0:
            unseen = declared.unseen + scene.dice.roll(None, missing)
            scene.put(unit.with_turn(declared=replace(declared, unseen=unseen)))


def without_unseen_dice(troop: Company) -> Company:
    declared = troop.turn.declared
    return troop.with_turn(declared=replace(declared, unseen=())) if declared else troop


def resolve_declared(scene: CompanyScene) -> None:
    roll_declared_in_advance(scene)  # A declaration stored by release 0.1 has no dice yet.
    attacks = [(u, u.turn.declared) for u in scene.battle.on_field if u.turn.declared]
    for unit, declaration in attacks if scene.battle.has_fog else ():
        _land_in_fog(scene, unit, [t for t, _ in _targets(scene.battle, declaration)])
    _resolve(scene, attacks)


def _land_in_fog(scene: CompanyScene, unit: Company, targets: list[Company]) -> None:
    """Either may have left the other's sight since the attack was declared."""
    if not unit.hidden:
        scene.reveal([unit], to=[target.side for target in targets])
    sees = knowledge(scene.battle, unit.side).sees
    if not all(map(sees, targets)):
        scene.tell(AttackedUnseen.of(unit, known_to=scene.battle.teams[unit.side]))


def drop_lost_targets(scene: CompanyScene) -> None:
    """Drops declared targets that the GM has removed, or moved to the attacker's team."""
    battle = scene.battle
    for unit in battle.on_field:
        if (declared := unit.turn.declared) is None:
            continue
        kept = tuple(
            (id_, attacks)
            for id_, attacks in declared.targets
            if id_ in battle.troops and battle.are_enemies(unit, battle.troops[id_])
        )
        if kept != declared.targets:
            scene.put(unit.with_turn(declared=replace(declared, targets=kept) if kept else None))


def describe(battle: CompanyBattle, declaration: Declaration) -> str:
    """Given what a team knows, it names only the targets that the team sees."""
    shares = _targets(battle, declaration)
    return " and ".join(f"{counted(count, 'attack')} on {target.name}" for target, count in shares)


def _targets(battle: CompanyBattle, declaration: Declaration) -> list[tuple[Company, int]]:
    """The declared targets that are still on the field, each with its number of attacks."""
    shares = dict(declaration.targets)
    return [(unit, shares[unit.id]) for unit in battle.on_field if unit.id in shares]


def _as_told(battle: CompanyBattle, declaration: Declaration) -> list[Declaration]:
    """Under fog, one for each team attacked, which may not see the others' troops."""
    if not battle.has_fog:
        return [declaration]
    by_team: dict[tuple[str, ...], list[tuple[str, int]]] = {}
    for target, attacks in _targets(battle, declaration):
        by_team.setdefault(battle.teams[target.side], []).append((target.id, attacks))
    return [replace(declaration, targets=tuple(shares)) for shares in by_team.values()]


def _resolve(scene: CompanyScene, attacks: Iterable[tuple[Company, Declaration]]) -> None:
    """Resolves the attacks at once, so a unit that one of them destroys still makes its own."""
    before, damage, facing_anima = scene.battle, Counter[str](), set()
    for unit, declaration in attacks:
        if not (targets := _targets(before, declaration)):
            continue
        dice = declaration.dice
        if dice is None:
            dice = declaration.unseen[: value(unit, before.options, "attack")]
        throw = PoolResult.of(dice, extras=unit.extras)
        for told in _as_told(before, declaration):
            event = _attack(before, unit, _targets(before, told), throw)
            scene.tell(event)
            damage.update({hit.target: hit.damage for hit in event.hits})
        for target, _ in targets:
            facing_anima |= {a.id for a, b in ((unit, target), (target, unit)) if b.anima}
    for unit in before.on_field:
        if unit.id in facing_anima:
            scene.put(unit := unit.with_turn(faced_anima=True))
        if damage[unit.id]:
            harm(scene, unit, damage[unit.id])


def _attack(
    battle: CompanyBattle, unit: Company, targets: list[tuple[Company, int]], throw: PoolResult
) -> Attacked:
    options, hits, outcomes, sums = battle.options, [], [], []
    for target, attacks in targets:
        defense = Defense.of(battle, unit, target)
        blow = AttackDamage.of(options, unit, target, attacks, defense.advantage)
        total, working = blow.total(throw.successes), blow.how(throw.successes)
        why = f" ({defense.how})" if defense.how else ""
        hits.append(Hit(target.id, attacks, total))
        outcomes.append(f"{total} damage to {target.name}" if total else f"Missed {target.name}")
        sums.append(f"{target.name}, defense {blow.defense}{why}: {working}.")
    return Attacked.of(
        unit,
        throws=(throw,),
        victims=" and ".join(target.name for target, _ in targets),
        hits=tuple(hits),
        flights=tuple((unit.id, t.id) for t, _ in targets if not battle.contact(unit, t)),
        against=" ".join(sums),
        outcomes=tuple(outcomes),
        is_grim=any(hit.damage for hit in hits),
        rule=RULE,
    )
