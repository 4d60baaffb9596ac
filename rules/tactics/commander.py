"""Plays a side by giving the same commands as its player would."""

from rules.common.marching import check_free_to_move
from rules.common.moves import Move
from rules.common.rounds import EndTurn
from rules.core.battle import AnyBattle
from rules.core.knowledge import knowledge
from rules.core.scene import Command
from rules.core.unit import Unit
from rules.errors import objection
from rules.tactics.breaching import gate_order, would_break_too_soon
from rules.tactics.characters import closing_order, deed_before_attack
from rules.tactics.manoeuvre import best_move
from rules.tactics.missions import mission_for
from rules.tactics.search_settings import SearchSettings
from rules.tactics.stakes import Stakes

THOROUGH = SearchSettings()


class Commander:
    """It looks only at what its side knows, whatever battle it is given."""

    def __init__(self, side: str, search: SearchSettings = THOROUGH) -> None:
        self.side = side
        self._search = search
        self._waiting: list[str] | None = None
        """The troops that it has yet to give orders to in this turn."""
        self._has_tried_moving = False
        self._seen: set[str] = set()
        """The troops that it has had in sight in this turn."""

    def next_order(self, battle: AnyBattle) -> Command | None:
        """Ask again once it has been carried out. None when the side is not to act just now."""
        known, doctrine = knowledge(battle, self.side).battle, battle.rules.doctrine
        troops = None if known.in_setup or battle.is_decided else doctrine.to_act(known, self.side)
        if troops is None:
            self._waiting = None
            return None
        if required_order := next(
            filter(None, (doctrine.required_order(known, troop) for troop in troops)), None
        ):
            return required_order
        if is_held_up(known, self.side):
            return None
        if self._waiting is None:
            self._seen = set()
        # An enemy that comes out of the fog gives the troops that had nothing to do another look.
        if self._waiting is None or (known.has_fog and not self._seen.issuperset(known.troops)):
            self._seen.update(known.troops)
            self._waiting = _front_first(known, self.side, troops, self._search)
            self._has_tried_moving = False
        by_id = {troop.id: troop for troop in troops}
        while self._waiting:
            if (troop := by_id.get(self._waiting[0])) and (order := self._order_for(known, troop)):
                return order
            del self._waiting[0]
            self._has_tried_moving = False
        if order := closing_order(known, self.side, by_id):
            return order
        self._waiting = None
        return EndTurn()

    def _order_for(self, battle: AnyBattle, troop: Unit) -> Command | None:
        """A troop that is pinned fights first, and may move afterwards."""
        may_move = not troop.has_moved and not objection(check_free_to_move, battle, troop)
        doctrine, stakes = battle.rules.doctrine, Stakes(battle, self.side)
        if may_move and not self._has_tried_moving:
            if not troop.siege and (
                shot := doctrine.shot_before_moving(battle, troop, stakes.weight)
            ):
                return deed_before_attack(battle, troop) or shot
            self._has_tried_moving = True
            if move := _move(battle, troop, self._search):
                return move
        if power := doctrine.power_to_use(battle, troop):
            return power
        attack = _attack(battle, troop, stakes)
        return attack and (deed_before_attack(battle, troop) or attack)


def _attack(battle: AnyBattle, troop: Unit, stakes: Stakes) -> Command | None:
    """A siege engine batters a gate if it can. Other troops do so only with no enemy to attack."""
    attack = battle.rules.doctrine.best_attack(battle, troop, stakes.weight)
    if not battle.field.gates or (attack and not troop.siege):
        return attack
    breach = mission_for(battle, troop, stakes).breach
    if (
        breach
        and stakes.can_wait
        and would_break_too_soon(battle, troop, breach, stakes.rounds_left)
    ):
        return attack
    return gate_order(battle, troop, breach) or attack


def is_held_up(known: AnyBattle, side: str) -> bool:
    """Whether a delegated side's turn waits for an enemy's player, so that no attack is lost."""
    doctrine = known.rules.doctrine
    troops = doctrine.to_act(known, side) if side in known.turn.delegated else None
    return doctrine.must_wait(known, troops) if troops else False


def can_play(battle: AnyBattle, side: str) -> bool:
    """Whether the commander would have an order for that side now."""
    if battle.in_setup or battle.is_decided:
        return False
    known = knowledge(battle, side).battle
    return battle.rules.doctrine.to_act(known, side) is not None and not is_held_up(known, side)


def has_become_able_to_play(before: AnyBattle, after: AnyBattle) -> bool:
    """Whether a step has let a delegated side play, which it could not before."""
    has_passed = after.turn.active != before.turn.active
    return any(
        can_play(after, side) and (has_passed or not can_play(before, side))
        for side in after.turn.delegated
    )


def suggest(battle: AnyBattle, troop_id: str) -> Move | None:
    """A good move for one troop, by what its side knows; None if it had better stay."""
    if not battle.rules.has_commander or battle.troops[troop_id].waiting:
        return None
    known = knowledge(battle, battle.troops[troop_id].side).battle
    return _move(known, known.troops[troop_id], THOROUGH)


def _move(battle: AnyBattle, troop: Unit, search: SearchSettings) -> Move | None:
    formation = best_move(battle, troop, search)
    return Move(troop=troop.id, squares=tuple(sorted(formation))) if formation else None


def _front_first(
    battle: AnyBattle, side: str, troops: list[Unit], search: SearchSettings
) -> list[str]:
    """Those in front make room for those behind. Archers shoot before their friends close in.

    With no enemy in sight, archers go last, to shoot at what the others find.
    """
    enemies = [enemy.box for enemy in battle.enemies_of(side)]

    def place(troop: Unit) -> tuple[bool, float]:
        gap = min(map(troop.box.gap_to, enemies), default=0)
        reach = battle.rules.range_of(battle, troop)
        goes_later = reach > 0 if battle.has_fog and not enemies else gap > reach
        return goes_later, gap + search.noise(3)

    return [troop.id for troop in sorted(troops, key=place)]
