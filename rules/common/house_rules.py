"""The battle's house rules, and which of them apply to a troop."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.common.boosts import BOOSTS
from rules.common.house_rule_definition import (
    ADJUSTED,
    FIGHT_KINDS,
    OPEN_GROUND,
    Adjusted,
    FightKind,
    HouseRule,
    check_rule,
)
from rules.common.zones import ZONES
from rules.core.battle import AnyBattle, Battle, Opts, U
from rules.core.knowledge import AnyKnowledge, knowledge
from rules.core.named_numbers import NamedNumber, NamedNumbers, total_of
from rules.core.parts import Part, Reference
from rules.core.unit import Unit
from rules.grid.squares import Square

MAX_HOUSE_RULES = 40

HouseRules = tuple[HouseRule, ...]


class HouseRulesPart(Part[HouseRules]):
    name = "house_rules"
    shape = Annotated[HouseRules, Meta(max_length=MAX_HOUSE_RULES)]
    default = ()
    set_by = "configure"

    def seen(self, value: HouseRules, knowledge: AnyKnowledge) -> HouseRules:
        return value

    def check(self, value: HouseRules, battle: AnyBattle) -> None:
        for rule in value:
            check_rule(rule, battle)

    def added_sight(self, battle: AnyBattle, troop: Unit) -> int:
        return total_of(adjustments(battle, troop, "sight"))

    def change_in_words(self, before: HouseRules, after: HouseRules) -> str:
        old, new = ({rule.name: rule for rule in rules} for rules in (before, after))
        words = [f"added {name}" for name in new if name not in old]
        words += [f"removed {name}" for name in old if name not in new]
        words += [f"edited {name}" for name in new if old.get(name, new[name]) != new[name]]
        return f"the house rules ({', '.join(words)})" if 0 < len(words) <= 4 else "the house rules"

    def references(self, value: HouseRules) -> Iterator[Reference]:
        for rule in value:
            for kind, id_ in (("side", rule.side), ("zone", rule.zone)):
                if id_:
                    yield Reference(f"House rule “{rule.name}”", kind, id_)


HOUSE_RULES = HouseRulesPart()


def bonuses(battle: AnyBattle, troop: Unit, opponent: Unit, fight: FightKind) -> NamedNumbers:
    """The troop's bonuses in that fight. Either troop may be one from `imagined_at`."""
    if not (rules := _rules_for(battle, troop, "bonus")):
        return from_characters(battle, troop)
    situation = _Situation(battle, troop, opponent)
    return from_characters(battle, troop) + tuple(
        NamedNumber(rule.name, rule.bonus)
        for rule in rules
        if rule.fight in (None, fight) and situation.meets(rule)
    )


def from_characters(battle: AnyBattle, troop: Unit) -> NamedNumbers:
    """The bonuses of its figures and its boosts. They count in every fight, as a rule's would."""
    if not (leaders := battle.leaders.get(troop.id, ())) and not BOOSTS.of(battle):
        return ()
    return (
        *(NamedNumber(figure.name, figure.bonus) for figure in leaders if figure.bonus),
        *(NamedNumber(b.name, b.value) for b in BOOSTS.of(battle) if b.troop == troop.id),
    )


def may_have_bonuses(battle: AnyBattle) -> bool:
    return bool(HOUSE_RULES.of(battle) or battle.leaders or BOOSTS.of(battle))


def adjustments(battle: AnyBattle, troop: Unit, effect: Adjusted) -> NamedNumbers:
    """The squares added to the troop's speed, range or sight."""
    troop = _as_the_round_began(troop) if effect == "speed" and HOUSE_RULES.of(battle) else troop
    if not (rules := _rules_for(battle, troop, effect)):
        return ()
    situation = _Situation(battle, troop)
    return tuple(NamedNumber(r.name, getattr(r, effect)) for r in rules if situation.meets(r))


def adjusted(battle: AnyBattle, troop: Unit, effect: Adjusted, squares: int) -> int:
    """`squares` with the troop's adjustments. Speed stops at 0, and range at 1."""
    return max(squares + total_of(adjustments(battle, troop, effect)), int(effect != "speed"))


class RuleInForce(Struct, frozen=True):
    name: str
    effect: str
    value: int
    fight: FightKind | None = None
    """The only kind of fight in which a bonus counts, if it is limited to one."""


class BoostInForce(RuleInForce, frozen=True, kw_only=True):
    rounds: int


def rules_in_force(battle: AnyBattle, troop: Unit) -> list[RuleInForce]:
    """What applies to the troop where it stands, whoever its opponent may be."""
    if troop.destroyed:
        return []
    leaders = battle.leaders.get(troop.id, ())
    found = [RuleInForce(figure.name, "bonus", figure.bonus) for figure in leaders if figure.bonus]
    found += [
        BoostInForce(boost.name, "bonus", boost.value, rounds=boost.rounds)
        for boost in BOOSTS.of(battle)
        if boost.troop == troop.id
    ]
    if not HOUSE_RULES.of(battle):
        return found
    situation = _Situation(battle, troop)
    found += [
        RuleInForce(rule.name, "bonus", rule.bonus, rule.fight)
        for rule in _rules_for(battle, troop, "bonus")
        if situation.meets(rule)
    ]
    found += [
        RuleInForce(number.name, effect, number.value)
        for effect in ADJUSTED
        for number in adjustments(battle, troop, effect)
    ]
    if battle.rules.range_of(battle, troop):
        return found
    return [rule for rule in found if rule.effect != "range" and rule.fight != "shooting"]


def imagined_at(battle: Battle[U, Opts], troop: U, squares: Iterable[Square]) -> U:
    """The troop as a move to those squares would leave it, but for the movement spent."""
    there = replace(troop, squares=tuple(squares))
    if there.formation == troop.formation:
        return troop
    charged = tuple(enemy.id for enemy in battle.enemies_touching(there))
    origin = troop.march.origin or troop.squares
    return there.with_march(origin=origin, charged=charged)


def _as_the_round_began(troop: Unit) -> Unit:
    if not troop.has_moved:
        return troop
    return replace(troop, squares=troop.march.origin, march=replace(troop.march, origin=()))


def _rules_for(battle: AnyBattle, troop: Unit, effect: str) -> list[HouseRule]:
    """Those with that effect that fit the troop's side, tags, ground and zone."""
    if not (rules := HOUSE_RULES.of(battle)):
        return []
    cache = battle.house_rules_by_troop if battle.troops.get(troop.id) is troop else {}
    if (found := cache.get((troop.id, effect))) is None:
        found = [rule for rule in rules if getattr(rule, effect)]
        found = cache[troop.id, effect] = found and _fitting(battle, troop, found)
    return found


def _fitting(battle: AnyBattle, troop: Unit, rules: list[HouseRule]) -> list[HouseRule]:
    zones = ZONES.of(battle)
    rules = [
        rule
        for rule in rules
        if (not rule.side or rule.side == troop.side)
        and not (rule.tags and rule.tag_keys.isdisjoint(troop.tag_keys))
        and (not rule.zone or zones[rule.zone].holds_most_of(troop.formation))
    ]
    ground = _ground_under(battle, troop) if any(rule.terrain for rule in rules) else None
    return [rule for rule in rules if not rule.terrain or ground in rule.terrain]


def _ground_under(battle: AnyBattle, troop: Unit) -> str | None:
    field, squares = battle.field, troop.squares
    is_open = 2 * sum(square not in field.kinds for square in squares) > len(squares)
    return OPEN_GROUND if is_open else field.ground_of(squares)


class _Situation:
    """Judges conditions for one troop, each at most once. With no opponent, those on one fail."""

    def __init__(self, battle: AnyBattle, troop: Unit, opponent: Unit | None = None) -> None:
        self.battle, self.troop, self.opponent = battle, troop, opponent
        self._judged: dict[str, bool] = dict.fromkeys(FIGHT_KINDS, True)

    def meets(self, rule: HouseRule) -> bool:
        """Whether its `against` and `when` hold, other than the kind of fight."""
        opponent = self.opponent
        if rule.against and (opponent is None or rule.against_keys.isdisjoint(opponent.tag_keys)):
            return False
        return all(map(self._holds, rule.when))

    def _holds(self, condition: str) -> bool:
        if condition not in self._judged:
            self._judged[condition] = self._judge(condition)
        return self._judged[condition]

    def _judge(self, condition: str) -> bool:
        battle, troop, opponent = self.battle, self.troop, self.opponent
        if condition == "unmoved":
            return not troop.has_moved
        if condition == "led":
            return troop.id in battle.leaders
        if opponent is None:
            return False
        if condition == "higher":
            return battle.field.height_of(troop.squares) > battle.field.height_of(opponent.squares)
        if condition == "flanking":
            # Under fog, the bonus would give away a third team's troop behind the opponent.
            others = (other for other in battle.enemies_touching(opponent) if other.id != troop.id)
            is_helped = any(map(knowledge(battle, troop.side).sees, others))
            return is_helped and bool(battle.contact(troop, opponent))
        has_charged = opponent.id in troop.march.charged
        return has_charged and not battle.contact(_as_the_round_began(troop), opponent)
