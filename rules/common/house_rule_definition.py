"""What a house rule can say, and why one is refused."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from rules.core.battle import AnyBattle
from rules.core.tags import Tags, tag_key, tidy_tags
from rules.errors import Malformed
from rules.grid.field import TERRAIN
from rules.parsing import Name, OptionalText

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


def check_rule(rule: HouseRule, battle: AnyBattle) -> None:
    subject = f"The house rule “{rule.name}”"
    tidy_tags((*rule.tags, *rule.against), subject)
    if fault := next(_faults(rule, battle), None):
        raise Malformed("invalid", f"{subject} {fault}.")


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
