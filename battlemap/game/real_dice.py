"""Under Real dice, a player's command that rolls waits until somebody has given its faces."""

from datetime import timedelta
from secrets import token_hex
from typing import Annotated, Any

from django.db.models import QuerySet
from django.utils import timezone
from msgspec import Meta, Struct
from msgspec.structs import asdict

from battlemap.access.audience import Audience
from battlemap.access.callers import Caller
from battlemap.game.drafts import SERVER_COMMANDS
from battlemap.game.needed_dice import Faces, check_faces, needed_rolls, player_may_type
from battlemap.game.play import (
    Outcome,
    Seen,
    check_expected,
    check_not_paused,
    play,
    split_envelope,
)
from battlemap.models import DiceRequest, Key, LogEntry
from battlemap.storage import notices
from rules import Forbidden, Illegal, Refusal
from rules.core.battle import AnyBattle
from rules.parsing import Name, check_writable, parse

MAX_WAITING = 10
"""How many requests one link may have waiting."""
KEPT_FOR = timedelta(days=1)
"""How long a closed request is kept, so that a resent command does not open it again."""
WAITING, REFUSED, CLOSED = DiceRequest.State

RequestId = Annotated[int, Meta(ge=1, le=2**31 - 1)]


class Typed(Struct):
    dice: dict[Name, tuple[int, ...]] | None = None


class AnswerRequest(Typed, kw_only=True, tag="answer_request", forbid_unknown_fields=True):
    request: RequestId


class CancelRequest(Struct, tag="cancel_request", forbid_unknown_fields=True):
    request: RequestId


def submit(caller: Caller, raw: Any) -> dict[str, Any]:
    """The API's answer to a command: its outcome, with `waiting` if it needs dice from the GM."""
    envelope, command = split_envelope(raw)
    if (kind := command.get("type")) == "answer_request":
        answer = parse(command, AnswerRequest, "The answer")
        return _answer(caller, answer, wait=envelope.wait)._asdict()
    if kind == "cancel_request":
        _cancel(caller, parse(command, CancelRequest, "Cancel request").request)
        return Outcome(caller.snapshot.version, [])._asdict()
    if caller.staging.real_dice and caller.audience.side and kind not in SERVER_COMMANDS:
        return _submit_players(caller, raw)
    return _play(caller, raw)


def open_requests(key: Key) -> QuerySet[DiceRequest]:
    """All that wait, for the GM. For a player, their own, with refusals not yet dismissed."""
    if Audience.of(key).is_gm:
        return DiceRequest.objects.filter(key__battle_id=key.battle_id, state=WAITING)
    return key.dice_requests.exclude(state=CLOSED)


def request_to_answer(caller: Caller, answer: AnswerRequest) -> DiceRequest:
    if not caller.audience.is_gm:
        raise Forbidden("gm_only", "Only the GM can answer a request for dice.")
    requests = DiceRequest.objects.filter(key__battle_id=caller.key.battle_id, pk=answer.request)
    if (request := requests.select_related("key").first()) is None:
        raise _not_waiting()
    return request


def _play(caller: Caller, raw: Any, faces: Faces | None = None) -> dict[str, Any]:
    seen = Seen(caller.snapshot.version, caller.staging.paused)
    return play(caller.key.battle_id, caller.audience, raw, seen, faces)._asdict()


def _submit_players(caller: Caller, raw: dict[str, Any]) -> dict[str, Any]:
    """It is judged on what the player knows, or a request would be a free look at the unseen."""
    envelope, command = split_envelope(raw)
    key, audience, staging = caller.key, caller.audience, caller.staging
    command_id = envelope.command_id
    if command_id and _entry_of(key, command_id):
        return _play(caller, raw)
    if command_id and (earlier := key.dice_requests.filter(command_id=command_id).first()):
        return _state_of(caller, earlier)
    check_not_paused(audience, caller.staging.paused)
    check_expected(caller.snapshot, envelope)
    check_writable(command, "The command")
    known, actor, faces = caller.view.battle, audience.require_actor(), None
    if staging.players_type != "none":
        faces = parse({"dice": command.pop("dice", None)}, Typed, "The command").dice
    rolls = needed_rolls(known, command, actor)
    _check_may_finish(key, command)
    for_the_gm = [roll for roll in rolls if faces is None or not player_may_type(staging, roll)]
    if faces:
        if other := next((roll for roll in for_the_gm if roll.roller in faces), None):
            raise Forbidden("not_yours", f"The GM types the dice of {other.name}.")
        check_faces(known, command, actor, faces)
    if not for_the_gm:
        return _play(caller, command | asdict(envelope), faces)
    request = DiceRequest(key=key, command=command, faces=faces or {})
    request.command_id, request.summary = command_id or token_hex(16), _summary(known, command)
    return _state_of(caller, _add(request))


def _check_may_finish(key: Key, command: dict[str, Any]) -> None:
    """An attack would be refused when answered, if its player had said Done meanwhile."""
    if command.get("type") != "end_turn":
        return
    if request := key.dice_requests.filter(state=WAITING).exclude(command__type="roll").first():
        message = f"“{request.summary}” still waits for the GM's dice. Wait, or withdraw it."
        raise Illegal("dice_awaited", message)


def _add(request: DiceRequest) -> DiceRequest:
    """A second click on the same button asks nothing new."""
    theirs = request.key.dice_requests
    waiting = list(theirs.filter(state=WAITING))
    if same := next((other for other in waiting if other.command == request.command), None):
        return same
    if len(waiting) >= MAX_WAITING:
        raise Illegal("too_many", f"{MAX_WAITING} of your orders already wait for the GM's dice.")
    theirs.filter(state=CLOSED, made_at__lt=timezone.now() - KEPT_FOR).delete()
    theirs.filter(state=REFUSED).update(state=CLOSED)
    request.save()
    notices.announce(request.key.battle_id)
    return request


def _state_of(caller: Caller, request: DiceRequest) -> dict[str, Any]:
    if request.state != WAITING:
        raise Illegal("not_carried_out", request.refusal or "You withdrew that order.")
    message = "Real dice is on, so this waits for the GM to give its dice."
    waiting = {"request": request.pk, "message": message}
    return Outcome(caller.snapshot.version, [])._asdict() | {"waiting": waiting}


def _answer(caller: Caller, answer: AnswerRequest, *, wait: bool) -> Outcome:
    """Plays the command as its player's, even in a pause. Its id makes it count only once."""
    request = request_to_answer(caller, answer)
    key, player = request.key, Audience.of(request.key)
    if not _entry_of(key, request.command_id):
        if request.state != WAITING:
            raise _not_waiting()
        faces, seen = request.faces | (answer.dice or {}), Seen(caller.snapshot.version, False)
        try:
            check_faces(caller.snapshot.battle, request.command, player.require_actor(), faces)
            command = request.command | {"id": request.command_id, "wait": wait}
            play(key.battle_id, player, command, seen, faces)
        except Refusal as refusal:
            if refusal.code != "bad_dice":
                _close(request, refusal.message)
            raise
    _close(request)
    return Outcome.of(_entry_of(key, request.command_id).get(), caller.audience)


def _cancel(caller: Caller, request_id: int) -> None:
    """The GM declines it. Its player withdraws it, or dismisses its refusal."""
    caller.audience.require_actor()
    if request := open_requests(caller.key).filter(pk=request_id).first():
        _close(request, "The GM declined it." if caller.audience.is_gm else "")
    elif _was_carried_out(caller.key, request_id):
        raise Illegal("not_waiting", "Too late: the dice were rolled.")


def _was_carried_out(key: Key, request_id: int) -> bool:
    request = key.dice_requests.filter(pk=request_id).first()
    return request is not None and _entry_of(key, request.command_id).exists()


def _close(request: DiceRequest, refusal: str = "") -> None:
    request.state, request.refusal = REFUSED if refusal else CLOSED, refusal or request.refusal
    DiceRequest.objects.filter(pk=request.pk).update(state=request.state, refusal=request.refusal)
    notices.announce(request.key.battle_id)


def _entry_of(key: Key, command_id: str) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(battle_id=key.battle_id, side=key.side, command_id=command_id)


def _not_waiting() -> Refusal:
    return Illegal("not_waiting", "That request no longer waits: it was withdrawn or refused.")


def _summary(battle: AnyBattle, command: dict[str, Any]) -> str:
    """A valid command in a few words, such as “Pikes: fight Raiders”."""
    if (kind := command["type"]) == "batch":
        return "; ".join(_summary(battle, step) for step in command["commands"])
    if kind == "roll":
        secret = " in secret" if command.get("secret") else ""
        troop = battle.troops.get(command.get("troop") or "")
        roll = f"Roll {command['formula']}{secret}{f' for {troop.name}' if troop else ''}"
        return ": ".join(filter(None, [roll, command.get("reason")]))
    doer = battle.troops.get(command.get("troop", "")) or battle.figures.get(
        command.get("figure", "")
    )
    aimed_at = [
        command.get("target", ""),
        *(id_ for id_, n in command.get("targets", {}).items() if n),
    ]
    targets = ", ".join(battle.troops[id_].name for id_ in aimed_at if id_ in battle.troops)
    action = f"{command['deed']} on" if kind == "deed" else kind.replace("_", " ")
    return f"{doer.name}: {action} {targets}".strip() if doer else action
