"""House rules: the GM's own conditions and effects, and which of them apply to a troop."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.common.boosts import BOOSTS
from rules.common.zones import ZONES
from rules.core.battle import AnyBattle, Battle, Opts, U
from rules.core.knowledge import AnyKnowledge, knowledge
from rules.core.named_numbers import NamedNumber, NamedNumbers, total_of
from rules.core.parts import Part, Reference
from rules.core.tags import Tags, tag_key, tidy_tags
from rules.core.unit import Unit
from rules.errors import Malformed
from rules.grid.field import TERRAIN
from rules.grid.squares import Square
from rules.parsing import Name, OptionalText

MAX_HOUSE_RULES = 40
OPEN_GROUND = "open"

FightKind = Literal["melee", "shooting", "shot_at"]
Adjusted = Literal["speed", "range", "sight"]
FIGHT_KINDS: tuple[FightKind, ...] = get_args(FightKind)
ADJUSTED: tuple[Adjusted, ...] = get_args(Adjusted)
EFFECTS = ("bonus", *ADJUSTED)
NEED_AN_OPPONENT = ("higher", "flanking", "charging")
CONDITIONS = (*FIGHT_KINDS, *NEED_AN_OPPONENT, "unmoved", "led")
"""What a rule's `when` may hold."""

Amount = Annotated[int, Meta(ge=-999, le=999)]
Words = Annotated[tuple[Name, ...], Meta(max_length=20)]


class HouseRule(Struct, frozen=True, dict=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    side: OptionalText | None = None
    tags: Tags = ()
    against: Tags = ()
    terrain: Words = ()
    zone: OptionalText | None = None
    when: Words = ()
    bonus: Amount = 0
    speed: Amount = 0
    range: Amount = 0
    sight: Amount = 0

    @cached_property
    def tag_keys(self) -> frozenset[str]:
        return frozenset(map(tag_key, self.tags))

    @cached_property
    def against_keys(self) -> frozenset[str]:
        return frozenset(map(tag_key, self.against))

    @cached_property
    def fight(self) -> FightKind | None:
        """The one kind of fight that it is for, if it names one."""
        return next((kind for kind in FIGHT_KINDS if kind in self.when), None)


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
            subject = f"The house rule “{rule.name}”"
            tidy_tags((*rule.tags, *rule.against), subject)
            if fault := next(_faults(rule, battle), None):
                raise Malformed("invalid", f"{subject} {fault}.")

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
    """`squares` with the troop's adjustments. Speed stops at 0, and range and sight at 1."""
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


def _faults(rule: HouseRule, battle: AnyBattle) -> Iterator[str]:
    """Each completes a sentence that begins with the rule's name."""
    for what, given, known in (
        ("condition", rule.when, CONDITIONS),
        ("terrain", rule.terrain, (OPEN_GROUND, *TERRAIN)),
    ):
        for word in given:
            if word not in known:
                yield f"names an unknown {what}, “{word}”. Choose from: {', '.join(known)}"
    if not any(getattr(rule, effect) for effect in EFFECTS):
        yield "does nothing. Give it a bonus, speed, range or sight other than 0"
    of_a_fight = ["against"] if rule.against else []
    of_a_fight += [word for word in rule.when if word in (*FIGHT_KINDS, *NEED_AN_OPPONENT)]
    for effect in ADJUSTED:
        if getattr(rule, effect) and of_a_fight:
            yield (
                f"changes {effect}, which cannot depend on an opponent or a kind of fight. "
                f"Take out “{of_a_fight[0]}”"
            )
    for reason in _contradictions(rule, battle):
        yield f"can never apply: {reason}"


def _contradictions(rule: HouseRule, battle: AnyBattle) -> Iterator[str]:
    if len(kinds := [kind for kind in FIGHT_KINDS if kind in rule.when]) > 1:
        yield f"no fight is both “{kinds[0]}” and “{kinds[1]}”. Make a rule for each"
    if "charging" in rule.when and "unmoved" in rule.when:
        yield "no troop is both “charging” and “unmoved”"
    is_a_shot = rule.fight in ("shooting", "shot_at")
    if is_a_shot and "flanking" in rule.when and not battle.rules.shoots_in_contact:
        yield f"“flanking” needs contact, and under {battle.rules.title} that makes it a melee"
    closed = {kind for kind, terrain in TERRAIN.items() if terrain.cost is None}
    if rule.terrain and closed.issuperset(rule.terrain):
        yield f"no troop can stand on {' or '.join(rule.terrain)}"
