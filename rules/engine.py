"""Reads commands and applies them to battles."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from msgspec.structs import replace

from rules.common import (
    configure,
    figure_edits,
    gm_damage,
    map_edits,
    map_picture,
    moves,
    roster,
    rounds,
)
from rules.common.ambush import Ambushed, reveal_contacts
from rules.common.area_commands import DamageArea, KeepArea
from rules.common.art import SetArt
from rules.common.attachment import Attach, carry_figures
from rules.common.batch import Batch, grouped
from rules.common.batch_limit import BatchMeter
from rules.common.boosts import drop_boosts_of_lost_troops
from rules.common.deeds import DoDeed
from rules.common.deploy import Deploy
from rules.common.doors import SwingDoor
from rules.common.figure_moves import MoveFigure
from rules.common.fog import FigureSighted, LiftFog, Sighted, note_sight
from rules.common.free_roll import Roll
from rules.common.judging import revise_records
from rules.common.reserves import BringOn
from rules.common.side_turns import finish_ready_sides
from rules.common.standing_orders import Delegate, StandingOrder
from rules.common.victory import DeclareWinner, is_newly_decided, review_victory, tell_result
from rules.common.zone_edits import EditZone, PaintZone, RemoveZone
from rules.core.battle import AnyBattle, Battle, Opts, U
from rules.core.dice import Dice, TableDice
from rules.core.events import Event, Revealed
from rules.core.knowledge import knowledge
from rules.core.parts import Part, check_parts, with_part_fields
from rules.core.scene import AnyScene, Command, Scene
from rules.core.sides import GM, Actor
from rules.errors import Malformed, Refusal
from rules.parsing import check_writable, parse

SHARED_COMMANDS: tuple[type[Command], ...] = (
    rounds.Start,
    rounds.EndTurn,
    rounds.EndRound,
    moves.Move,
    moves.TakeBack,
    rounds.ResumeTurn,
    roster.AddTroop,
    roster.DuplicateTroop,
    roster.EditTroop,
    roster.RemoveTroop,
    gm_damage.Damage,
    gm_damage.Heal,
    gm_damage.HealTroops,
    figure_edits.AddFigure,
    MoveFigure,
    figure_edits.EditFigure,
    figure_edits.RemoveFigure,
    Attach,
    DoDeed,
    configure.Configure,
    Deploy,
    map_edits.Paint,
    map_edits.Build,
    map_edits.ClearWalls,
    map_edits.WindowsToDoors,
    SwingDoor,
    map_edits.NamePlace,
    map_edits.ResizeMap,
    map_picture.SetPicture,
    map_picture.SetWalls,
    map_picture.AlignPicture,
    map_picture.StyleMap,
    map_edits.Generate,
    StandingOrder,
    Delegate,
    DeclareWinner,
    BringOn,
    PaintZone,
    EditZone,
    RemoveZone,
    DamageArea,
    KeepArea,
    SetArt,
    LiftFog,
    Roll,
)


def parse_command(battle: AnyBattle, raw: Any) -> Command:
    """A command from its JSON form, if this battle's rules have one like it."""
    check_writable(raw, "The command")
    settings = [part for part in battle.parts if part.set_by == "configure"]
    kinds = _kinds_of_command(battle.rules.commands, *settings)
    command = _parse_one_of((*kinds, Batch), raw)
    if isinstance(command, Batch):
        return replace(command, commands=tuple(_parse_one_of(kinds, c) for c in command.commands))
    return command


def apply(
    battle: Battle[U, Opts], command: Command, dice: Dice, actor: Actor = GM
) -> tuple[Battle[U, Opts], list[Event]]:
    """The battle after a command, and what happened. Raises a `Refusal` if it cannot be done."""
    scene = Scene(battle, actor, dice)
    if isinstance(command, Batch) and not actor.is_gm:
        _perform_players_batch(scene, command)
    else:
        _perform(scene, command)
        note_sight(scene, battle)
    if is_newly_decided(scene.battle, battle):
        tell_result(scene)
    return scene.battle, scene.events


@cache
def _kinds_of_command(
    own: tuple[type[Command], ...], *settings: Part[Any]
) -> tuple[type[Command], ...]:
    with_settings = with_part_fields(configure.Configure, *settings)
    shared = (with_settings if kind is configure.Configure else kind for kind in SHARED_COMMANDS)
    return (*shared, *own)


@cache
def _by_tag(kinds: tuple[type[Command], ...]) -> dict[str, type[Command]]:
    return {str(kind.__struct_config__.tag): kind for kind in kinds}


def _parse_one_of(kinds: tuple[type[Command], ...], raw: Any) -> Command:
    by_tag = _by_tag(kinds)
    tag = raw.get("type") if isinstance(raw, dict) else None
    if not isinstance(tag, str) or tag not in by_tag:
        message = f"A command is an object whose “type” is one of: {', '.join(by_tag)}."
        raise Malformed("unknown_command", message)
    return parse(raw, by_tag[tag], tag.replace("_", " ").capitalize())


def _perform(scene: AnyScene, command: Command) -> None:
    if command.gm_only:
        scene.require_gm(command.gm_only)
    with _dice_of(scene, command):
        if isinstance(command, Batch):
            meter = BatchMeter()
            for step in grouped(scene, command.commands):
                scene.work.check()
                before, told = scene.battle, len(scene.events)
                _perform(scene, step)
                scene.work.done += meter.work_of(step, before, scene.battle, scene.events[told:])
        elif isinstance(command, Roll):
            command.perform(scene)
        else:
            before = scene.battle
            command.perform(scene)
            check_parts(scene.battle, before)
            reveal_contacts(scene)
            carry_figures(scene, before)
            drop_boosts_of_lost_troops(scene)
            revise_records(scene, before)
            review_victory(scene, before)
            if (paused := scene.battle).turn.between_rounds and not paused.is_decided:
                rounds.play_on(scene)
                reveal_contacts(scene)
                carry_figures(scene, paused)
            finish_ready_sides(scene)
            scene.battle.rules.settle(scene)


def _perform_players_batch(scene: AnyScene, batch: Batch) -> None:
    """Checks a player's batch in a dry run on what they know, then performs it.

    If a roll, an ambush or a sighting then makes a step fail, the earlier steps stand. Otherwise a
    batch built to fail would be a free look at the dice, or at unseen troops.
    """
    known = knowledge(scene.battle, scene.actor.side).battle
    _perform(Scene(known, scene.actor), batch)
    for step in grouped(scene, batch.commands):
        battle, told = scene.battle, len(scene.events)
        try:
            _perform(scene, step)
        except Refusal:
            if not any(_is_news_to(scene.actor, event) for event in scene.events[:told]):
                raise
            scene.battle = battle
            del scene.events[told:]
            return
        note_sight(scene, battle)


def _is_news_to(actor: Actor, event: Event) -> bool:
    is_news = event.is_roll or isinstance(event, Revealed | Ambushed | Sighted | FigureSighted)
    return is_news and (event.known_to is None or actor.side in event.known_to)


@contextmanager
def _dice_of(scene: AnyScene, command: Command) -> Iterator[None]:
    if command.dice is None:
        yield
        return
    scene.require_gm("type in dice")
    usual = scene.dice
    scene.dice = table = TableDice(command.dice, usual)
    yield
    table.check_all_used()
    scene.dice = usual
