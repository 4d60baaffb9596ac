"""What each side is fighting for, and how far it has got. `judging` decides when a goal is met."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from rules.common.durations import Rounds
from rules.common.sightings import SIGHTINGS
from rules.common.zones import ZONES
from rules.core.battle import MAX_TROOPS, AnyBattle, Battle, Opts, U
from rules.core.knowledge import WATCHERS, AnyKnowledge
from rules.core.parts import KeyedPart, Part, Reference, T
from rules.core.sides import Briefing
from rules.errors import Malformed
from rules.parsing import Name, OptionalText

MAX_GOALS = 40

GoalKind = Literal["hold", "reach", "destroy", "survive"]
FIELDS_OF: dict[GoalKind, tuple[str, ...]] = {
    "hold": ("zone", "rounds"),
    "reach": ("zone", "troops", "count", "leave"),
    "destroy": ("troops",),
    "survive": ("troops",),
}
"""The fields that each kind takes. It needs the first."""


class Goal(Struct, frozen=True, forbid_unknown_fields=True):
    id: Name
    side: Name
    kind: GoalKind
    name: OptionalText = ""
    points: Annotated[int, Meta(ge=0, le=999)] = 1
    decisive: bool = False
    secret: bool = False
    zone: Name | None = None
    rounds: Rounds | None = None
    troops: Annotated[tuple[Name, ...], Meta(max_length=MAX_TROOPS)] = ()
    count: Annotated[int, Meta(ge=1, le=MAX_TROOPS)] = 1
    leave: bool = False

    @property
    def label(self) -> str:
        """How a refusal names it."""
        return f"Goal “{self.name or self.id}”"

    @property
    def waits_for_last_round(self) -> bool:
        return self.kind == "survive" or (self.kind == "hold" and self.rounds is None)


class _GivenGoal(Goal, frozen=True):
    met: bool = False
    """Ignored. It lets the state's goals be sent back as they came."""


class GoalRecord(Struct, frozen=True, omit_defaults=True):
    """What the ends of rounds have established about a goal."""

    met_in: int | None = None
    held: int = 0
    """The round ends running at which the zone was held."""
    seen_held: dict[str, int] = {}
    """The same for each side and `WATCHERS`, counting only the holders that it saw."""
    reached: tuple[str, ...] = ()
    names_unseen: bool = False
    """Only in what a team knows: the goal also names troops that the team knows nothing of."""
    out_of_sight: tuple[str, ...] = ()
    """Only in what a team knows: the names of the goal's troops that it has lost sight of."""

    @property
    def unseen_count(self) -> int:
        """However many troops the team knows nothing of, they count as one."""
        return len(self.out_of_sight) + self.names_unseen


Goals = Mapping[str, Goal]
GoalRecords = Mapping[str, GoalRecord]
NO_RECORD = GoalRecord()


class GoalsPart(KeyedPart[Goal]):
    name, noun = "goals", "goal"
    shape = Annotated[list[_GivenGoal], Meta(max_length=MAX_GOALS)]
    set_by = "configure"

    def from_json(self, raw: Any) -> Goals:
        # Checked here and not in `check`, which also meets goals with unseen troops taken out.
        return {id_: _checked(given) for id_, given in super().from_json(raw).items()}

    def seen(self, value: Goals, knowledge: AnyKnowledge) -> Goals:
        return {
            id_: replace(goal, troops=_seen_of(goal.troops, knowledge))
            for id_, goal in value.items()
            if goal.side in knowledge.team
            or is_met(knowledge.whole, goal)
            or not (goal.secret or _would_give_away_a_troop(goal, knowledge))
        }

    def references(self, value: Goals) -> Iterator[Reference]:
        for goal in value.values():
            yield Reference(goal.label, "side", goal.side)
            if goal.zone:
                yield Reference(goal.label, "zone", goal.zone)
            yield from (Reference(goal.label, "troop", troop) for troop in goal.troops)

    def state(self, battle: AnyBattle) -> dict[str, Any]:
        goals = self.of(battle)
        stated = [g | {"met": is_met(battle, goals[g["id"]])} for g in self.to_json(goals)]
        return {self.name: stated, "scores": scores(battle)}


class GoalRecordsPart(Part[GoalRecords]):
    name = "goal_records"
    shape = dict[str, GoalRecord]
    default: GoalRecords = {}
    set_by = "play"

    def seen(self, value: GoalRecords, knowledge: AnyKnowledge) -> GoalRecords:
        goals, records = GOALS.of(knowledge.whole), {}
        sightings = SIGHTINGS.seen(SIGHTINGS.of(knowledge.whole), knowledge) if goals else {}
        viewer = next(iter(knowledge.team), WATCHERS)
        for id_, goal in GOALS.seen(goals, knowledge).items():
            record = value.get(id_, NO_RECORD)
            held = record.held if goal.side in knowledge.team else record.seen_held.get(viewer, 0)
            unseen = [troop for troop in goals[id_].troops if troop not in knowledge.troops_seen]
            remembered = [sightings[troop].name for troop in unseen if troop in sightings]
            records[id_] = GoalRecord(
                met_in=record.met_in,
                held=held,
                seen_held={viewer: held} if held else {},
                reached=_seen_of(record.reached, knowledge),
                names_unseen=record.names_unseen or len(remembered) < len(unseen),
                out_of_sight=(*record.out_of_sight, *remembered),
            )
        return without_blanks(records)

    def state(self, battle: AnyBattle) -> dict[str, Any]:
        return {}


class PublicSetting(Part[T]):
    set_by = "configure"

    def seen(self, value: T, knowledge: AnyKnowledge) -> T:
        return value


class LastRoundPart(PublicSetting[int | None]):
    name = "last_round"
    shape = Rounds | None
    default = None


class BriefingPart(PublicSetting[str]):
    name = "briefing"
    shape = Briefing
    default = ""


GOALS = GoalsPart()
GOAL_RECORDS = GoalRecordsPart()
LAST_ROUND = LastRoundPart()
BRIEFING = BriefingPart()


class Progress(NamedTuple):
    """In round ends for `hold` with `rounds`, 0 or 1 of 1 without, and otherwise in troops."""

    done: int
    needed: int
    is_lost: bool
    """It cannot be met any more."""


def record_of(battle: AnyBattle, goal: Goal) -> GoalRecord:
    return GOAL_RECORDS.of(battle).get(goal.id, NO_RECORD)


def without_blanks(records: GoalRecords) -> GoalRecords:
    return {id_: record for id_, record in records.items() if record != NO_RECORD}


def is_met(battle: AnyBattle, goal: Goal) -> bool:
    return record_of(battle, goal).met_in is not None


def scores(battle: AnyBattle) -> dict[str, int]:
    """The points of each side's own goals."""
    met = [goal for goal in GOALS.of(battle).values() if is_met(battle, goal)]
    return {side: sum(g.points for g in met if g.side == side) for side in battle.sides_by_id}


def troops_of(battle: Battle[U, Opts], goal: Goal) -> list[U]:
    """The troops that a goal names or, if it names none, all of its side's."""
    if names_troops(battle, goal):
        return [battle.troops[troop] for troop in goal.troops]
    return [troop for troop in battle.troops.values() if troop.side == goal.side]


def holders(battle: Battle[U, Opts], goal: Goal) -> list[U]:
    """The team's troops in the goal's zone; none if an enemy is there too."""
    area, team = ZONES.of(battle)[goal.zone or ""].area, battle.teams[goal.side]
    there = [t for t in battle.on_field if battle.rules.stands(t) and area & t.formation]
    return there if all(troop.side in team for troop in there) else []


def progress(battle: AnyBattle, goal: Goal) -> Progress:
    found = _progress_so_far(battle, goal)
    if is_met(battle, goal):
        return Progress(found.needed, found.needed, is_lost=False)
    # An enemy in the fog may have held its zone for more rounds than were seen.
    is_counted = goal.rounds and goal.side not in battle.in_the_fog
    to_hold = found.needed - found.done if is_counted else 0
    left = _round_ends_left(battle)
    is_late = left is not None and left < max(to_hold, 1)
    return Progress(min(found.done, found.needed), found.needed, found.is_lost or is_late)


def counts_as_met(end: AnyBattle, goal: Goal) -> bool:
    """For a result. The last team standing may have won before its goals could be judged."""
    is_unopposed = goal.side in end.winners and end.turn.verdict is None
    return is_met(end, goal) or (is_unopposed and not progress(end, goal).is_lost)


def _progress_so_far(battle: AnyBattle, goal: Goal) -> Progress:
    record = record_of(battle, goal)
    if goal.kind == "hold":
        done = record.held if goal.rounds else int(bool(holders(battle, goal)))
        return Progress(done, goal.rounds or 1, is_lost=False)
    troops = troops_of(battle, goal)
    if goal.kind == "reach":
        done = sum(troop.id in record.reached for troop in troops)
        may_yet = sum(troop.id not in record.reached and not troop.destroyed for troop in troops)
        are_all_known = bool(goal.troops) and not record.unseen_count
        return Progress(done, goal.count, are_all_known and done + may_yet < goal.count)
    # Troops that are not seen count as still alive.
    needed, lost = len(troops) + record.unseen_count, sum(t.is_lost for t in troops)
    if goal.kind == "destroy":
        return Progress(lost, needed, any(troop.escaped for troop in troops))
    return Progress(needed - lost, needed, lost > 0)


def _round_ends_left(battle: AnyBattle) -> int | None:
    if (last := LAST_ROUND.of(battle)) is None:
        return None
    turn = battle.turn
    left = last - max(turn.round, 1) + (not turn.between_rounds)
    # A last round that was set in the past takes effect as this round ends.
    return left if turn.won_in else max(left, 1)


def names_troops(battle: AnyBattle, goal: Goal) -> bool:
    return bool(goal.troops or record_of(battle, goal).unseen_count)


def _seen_of(ids: tuple[str, ...], knowledge: AnyKnowledge) -> tuple[str, ...]:
    return tuple(id_ for id_ in ids if id_ in knowledge.troops_seen)


def _would_give_away_a_troop(goal: Goal, knowledge: AnyKnowledge) -> bool:
    """Even without its name, a goal would show that a hidden or waiting troop exists."""
    troops = knowledge.whole.troops
    named = (troops[id_] for id_ in goal.troops if id_ in troops)
    return any(troop.is_secret and not knowledge.sees(troop) for troop in named)


def _checked(given: Goal) -> Goal:
    fields = {name: getattr(given, name) for name in Goal.__struct_fields__}
    goal = replace(Goal(**fields), troops=tuple(dict.fromkeys(given.troops)))
    takes, defaults = FIELDS_OF[goal.kind], asdict(Goal(goal.id, goal.side, goal.kind))
    subject = f"{goal.label}: a “{goal.kind}” goal"
    if not fields[takes[0]]:
        raise Malformed("invalid", f"{subject} needs “{takes[0]}”.")
    for name in (name for names in FIELDS_OF.values() for name in names):
        if name not in takes and fields[name] != defaults[name]:
            raise Malformed("invalid", f"{subject} takes no “{name}”.")
    return goal
