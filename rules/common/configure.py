"""The GM renames the battle, or changes its sides, options or configurable parts."""

from typing import Any, NamedTuple

from rules.common.art import drop_ownerless_art
from rules.common.goals import GOALS
from rules.core.battle import AnyBattle
from rules.core.events import Event
from rules.core.knowledge import common_knowledge
from rules.core.options import Option, describe
from rules.core.parts import check_parts, in_use, parts_given
from rules.core.scene import AnyScene, Command
from rules.core.sides import GivenSides, Side, check_sides
from rules.errors import Illegal, Malformed
from rules.parsing import Name, parse, to_plain
from rules.wording import counted, joined_with_and, uncapitalized


class Configured(Event, frozen=True, kw_only=True, tag="configured"):
    in_report = in_gif = False
    summary: str
    """What changed."""
    actions: str = ""
    """What the GM did, where there is more to say: “switched on fog of war”."""

    @property
    def text(self) -> str:
        return f"The GM {self.actions or f'changed {self.summary}'}"


class Change(NamedTuple):
    subject: str
    action: str = ""
    """Empty if the log says only that the subject changed."""


class Configure(Command, frozen=True, kw_only=True, tag="configure"):
    """The engine adds a field for each part that is set by `configure`."""

    gm_only = "change the battle's settings"
    name: Name | None = None
    options: dict[str, Any] = {}
    """Only those that change."""
    sides: GivenSides | None = None
    """All of them, in turn order."""
    scenario: Name | None = None
    """The name of a scenario that these changes set up, which the log gives in their place."""

    def perform(self, scene: AnyScene) -> None:
        before = scene.battle
        sides = _sides_after(before, self.sides) if self.sides else before.sides
        merged = to_plain(before.options) | self.options
        options = parse(merged, before.rules.options_type, "Options")
        before.rules.check_options(before, options)
        scene.change(name=self.name or before.name, sides=sides, options=options)
        check_watchers(scene.battle, before)
        drop_ownerless_art(scene, "side")
        if options != before.options:
            living = (troop for troop in before.troops.values() if not troop.destroyed)
            scene.put(*(before.rules.after_options_change(before, t, options) for t in living))
        for part, value in parts_given(self, before.parts).items():
            if part.to_json(value) != part.to_json(part.of(before)):
                scene.set(part, value)
        check_parts(scene.battle, before)

        # That a secret has changed is a secret too.
        changes = _changes(before, scene.battle)
        seen = _changes(*(common_knowledge(battle).battle for battle in (before, scene.battle)))
        # A change of sight alters what is seen of the goals, but not the goals.
        public = [change for change in seen if change in changes]
        private = [change for change in changes if change not in seen]
        if self.scenario:
            # Its name would give away a goal that is secret.
            goals = GOALS.of(scene.battle)
            is_open = GOALS.of(common_knowledge(scene.battle).battle).keys() == goals.keys()
            named = [Change("the scenario", f"set up the scenario “{self.scenario}”")]
            scene.tell(_configured(named, known_to=None if is_open else ()))
            if public and not is_open:
                scene.tell(_configured(public))
            return
        if public or not private:
            scene.tell(_configured(public))
        if private:
            scene.tell(_configured(private, known_to=()))


def check_watchers(battle: AnyBattle, before: AnyBattle) -> None:
    if (side := battle.options.watchers_see) is None or side in battle.sides_by_id:
        return
    if removed := before.sides_by_id.get(side):
        message = f"{removed.name} cannot go yet: first give the watchers another view."
        raise Illegal("side_in_use", message)
    raise Malformed("unknown_side", f"Options: there is no side “{side}” for “watchers_see”.")


def _sides_after(battle: AnyBattle, given: GivenSides) -> tuple[Side, ...]:
    sides = check_sides([side.replacing(battle.sides_by_id.get(side.id)) for side in given])
    gone = battle.sides_by_id.keys() - {side.id for side in sides}
    for troop in battle.troops.values():
        if troop.side in gone:
            raise in_use("side", battle.sides_by_id[troop.side].name, troop.name)
    for winner in battle.turn.verdict.winners if battle.turn.verdict else ():
        if winner in gone:
            name = battle.sides_by_id[winner].name
            raise Illegal("side_in_use", f"{name} cannot go yet: first declare another winner.")
    return sides


def _changes(before: AnyBattle, after: AnyBattle) -> list[Change]:
    subjects = ["the battle's name"] if after.name != before.name else []
    subjects += ["the sides"] if after.sides != before.sides else []
    for part in (part for part in after.parts if part.set_by == "configure"):
        old, new = part.of(before), part.of(after)
        if old is not new and part.to_json(old) != part.to_json(new):
            subjects.append(part.change_in_words(old, new))
    return [Change(subject) for subject in subjects] + [
        Change(uncapitalized(new.title), _setting_in_words(after, new))
        for old, new in zip(describe(before.options), describe(after.options), strict=True)
        if old != new
    ]


def _setting_in_words(battle: AnyBattle, option: Option) -> str:
    value, unset = option.value, option.labels.get("unset", "the default")
    if isinstance(value, bool):
        return f"switched {'on' if value else 'off'} {uncapitalized(option.title)}"
    if option.name == "sight":
        return f"set sight to {counted(value, 'square') if value else unset}"
    if option.name == "watchers_see":
        view = f"the view of {battle.sides_by_id[value].name}" if value else unset
        return f"had the table screen show {view}"
    if value in option.labels:
        return f"set “{option.title}” to “{option.labels[value]}”"
    return f"set “{option.title}” to {unset if value is None else value}"


def _configured(changes: list[Change], known_to: tuple[str, ...] | None = None) -> Configured:
    changed = joined_with_and([change.subject for change in changes if not change.action])
    actions = [f"changed {changed}"] if changed else []
    actions += [change.action for change in changes if change.action]
    summary = ", ".join(change.subject for change in changes) or "nothing"
    return Configured(summary=summary, actions=joined_with_and(actions), known_to=known_to)
