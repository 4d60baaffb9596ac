"""Which dice a command would roll, and who may type their faces."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from battlemap.storage.staging import Staging
from rules import Actor, apply, parse_command
from rules.common.free_roll import ROLLER
from rules.core.battle import AnyBattle
from rules.core.dice import FACES, DryRunDice, TableDice

Faces = Mapping[str, Sequence[int]]
"""Typed dice, by the id of whoever rolls them."""


class NeededRoll(NamedTuple):
    roller: str
    name: str
    sides: tuple[int, ...]
    purpose: str
    is_own: bool
    """False for the roll of a troop that the actor does not lead, such as a defender's."""
    is_repeated: bool
    """The roller rolls more than once in the command, so its faces cannot be typed."""

    @property
    def dice(self) -> str:
        return " + ".join(f"{len(list(run))}d{most}" for most, run in groupby(self.sides))


def needed_rolls(battle: AnyBattle, command: dict[str, Any], actor: Actor) -> list[NeededRoll]:
    """One for each roller. Raises what the command would."""
    dice = DryRunDice()
    _, events = apply(battle, parse_command(battle, command), dice, actor)
    rolled = [event for event in events if event.is_roll]
    purposes = {id_: e.purpose for e in rolled for id_ in (*e.troops, *e.figures, ROLLER)}
    figures = {id_: battle.figures.get(id_) for event in rolled for id_ in event.figures}
    asked = [(roller, count) for roller, count in dice.asked if count]
    times, rolls = Counter(roller for roller, _ in asked), []
    for roller, count in dict(asked).items():
        troop = None if roller in dice.sides else battle.troops.get(roller)
        named = troop or figures.get(roller)
        rolls.append(
            NeededRoll(
                roller=roller,
                name=named.name if named else "The roll",
                sides=dice.sides.get(roller, (FACES,) * count),
                purpose=purposes.get(roller, ""),
                is_own=troop is None or actor.leads(troop),
                is_repeated=times[roller] > 1,
            )
        )
    return rolls


def check_faces(battle: AnyBattle, command: dict[str, Any], actor: Actor, faces: Faces) -> None:
    dice = TableDice(faces, DryRunDice())
    apply(battle, parse_command(battle, command), dice, actor)
    dice.check_all_used()


def player_may_type(staging: Staging, roll: NeededRoll) -> bool:
    return staging.players_type == "all" or (staging.players_type == "own" and roll.is_own)
