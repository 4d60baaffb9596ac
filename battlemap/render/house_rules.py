"""House rules in words: as a sentence to read, as blanks to fill in, and during a drag."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rules.common.house_rule_definition import ADJUSTED, EFFECTS, OPEN_GROUND, HouseRule
from rules.common.house_rules import HOUSE_RULES, rules_in_force
from rules.common.zones import ZONES
from rules.core.battle import AnyBattle
from rules.core.named_numbers import NamedNumber
from rules.core.unit import Unit
from rules.grid.field import TERRAIN
from rules.parsing import to_plain

WHEN = {
    "melee": "in melee",
    "shooting": "when shooting",
    "shot_at": "when shot at",
    "higher": "on higher ground",
    "flanking": "flanking",
    "charging": "charging",
    "unmoved": "standing still",
    "led": "led by a character",
}
GROUND = {
    "forest": "in forest",
    "crops": "in crops",
    "shallows": "in shallows",
    "rough": "on rough ground",
    "road": "on a road",
    "bridge": "on a bridge",
    OPEN_GROUND: "on open ground",
}


class Sentence(NamedTuple):
    parts: list[tuple[str, bool]]
    """Each run of words, and whether it fills a blank."""

    def __str__(self) -> str:
        return "".join(words for words, _ in self.parts)


class Blank(NamedTuple):
    name: str
    label: str
    value: str
    is_used: bool
    before: str = ""
    later: str = ""
    """Replaces `before` if an earlier blank of the same series is in use."""
    after: str = ""
    choices: Mapping[str, str] = {}
    is_number: bool = False


def sentence_of(battle: AnyBattle, rule: HouseRule) -> Sentence:
    parts = [("Troops", False)]

    def add(before: str, blanks: Sequence[str], between: str = " or ") -> None:
        for place, words in enumerate(blanks):
            parts.extend([(between if place else before, False), (words, True)])

    add(" of ", [battle.sides_by_id[rule.side].name] if rule.side else [])
    add(" tagged ", rule.tags)
    add(" ", [_ground(kind) for kind in rule.terrain])
    add(" in ", [ZONES.of(battle)[rule.zone].name] if rule.zone else [])
    has_commas = len(parts) > 1 and bool(rule.when or rule.against)
    add(", " if has_commas else " ", [WHEN[word] for word in rule.when], " and ")
    add(", against " if has_commas and not rule.when else " against ", rule.against)
    effects = [f"{rule.bonus:+}"] if rule.bonus else []
    effects += [f"{getattr(rule, e):+} {e}" for e in ADJUSTED if getattr(rule, e)]
    add(", get " if has_commas else " get ", effects, " and ")
    return Sentence([*parts, (".", False)])


def condition_blanks(battle: AnyBattle, rule: HouseRule) -> Iterator[list[Blank]]:
    """The series of blanks for each kind of condition, in the sentence's order."""
    sides = {side.id: side.name for side in battle.sides}
    zones = {zone.id: zone.name for zone in ZONES.of(battle).values()}
    grounds = GROUND | {kind: _ground(kind) for kind in rule.terrain}
    grounds |= {kind: _ground(kind) for kind in TERRAIN if TERRAIN[kind].cost is not None}
    yield [Blank("side", "Side", rule.side or "", bool(rule.side), "of", choices=sides)]
    yield [Blank("tags", "Their tag", ", ".join(rule.tags), bool(rule.tags), "tagged")]
    yield _series("terrain", "Ground", "or", grounds, rule.terrain)
    if zones:
        yield [Blank("zone", "Zone", rule.zone or "", bool(rule.zone), "in", choices=zones)]
    yield _series("when", "Situation", "and", WHEN, rule.when)
    yield [Blank("against", "Enemy's tag", ", ".join(rule.against), bool(rule.against), "against")]


def effect_blanks(rule: HouseRule) -> list[Blank]:
    return [
        Blank(
            effect,
            effect.capitalize(),
            f"{getattr(rule, effect) or 1:+}",
            is_used=bool(getattr(rule, effect)),
            later="and",
            after=effect if effect in ADJUSTED else "",
            is_number=True,
        )
        for effect in EFFECTS
    ]


def in_the_forms_words(message: str) -> str:
    """A refusal quotes conditions as the API names them."""
    for condition, words in WHEN.items():
        message = message.replace(f"“{condition}”", f"“{words}”")
    return message


def rules_at_destination(after: AnyBattle, mover: Unit) -> list[dict[str, Any]]:
    """What would apply to a dragged troop, apart from the fights that it would be in."""
    if not HOUSE_RULES.of(after):
        return []
    found: list[dict[str, Any]] = to_plain(rules_in_force(after, mover))
    if after.enemies_touching(mover):
        # Each fight names its own bonuses.
        return [rule for rule in found if rule["effect"] != "bonus"]
    named = {rule["name"] for rule in found if rule["effect"] == "bonus"}
    unnamed = {rule.name for rule in HOUSE_RULES.of(after)} - named
    targets: dict[NamedNumber, list[str]] = {}
    for matchup in () if after.in_setup else after.rules.targets(after, mover):
        for bonus in matchup.our_rules:
            if bonus.name in unnamed:
                targets.setdefault(bonus, []).append(after.troops[matchup.target].name)
    return found + [
        {"name": bonus.name, "effect": "bonus", "value": bonus.value}
        | {"opponent": names[0] if len(names) == 1 else f"{len(names)} targets"}
        for bonus, names in targets.items()
    ]


def _ground(kind: str) -> str:
    return GROUND.get(kind, f"on {kind}")


def _series(
    name: str, label: str, joiner: str, choices: Mapping[str, str], chosen: Sequence[str]
) -> list[Blank]:
    """A blank for each choice, those in use first."""
    return [
        Blank(name, label, value, value in chosen, later=joiner, choices=choices)
        for value in dict.fromkeys((*chosen, *choices))
    ]
