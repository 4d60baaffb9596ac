"""The commander's sparring partner: walk at the nearest enemy without reshaping."""

from rules.common.marching import charge_range, check_free_to_move, spent_after, within_reach
from rules.common.moves import Move
from rules.common.rounds import EndTurn
from rules.core.knowledge import knowledge
from rules.errors import objection
from rules.grid.flood import Ground
from rules.grid.formation import is_connected
from rules.grid.movement import distances
from rules.grid.squares import shifted


class Walker:
    """It finds its way round terrain, and attacks and rallies as well as the commander does.

    Its archers stop once they have a shot.
    """

    def __init__(self, side):
        self.side = side
        self._walked = set()

    def next_order(self, battle):
        known, doctrine = knowledge(battle, self.side).battle, battle.rules.doctrine
        if battle.winners or (troops := doctrine.to_act(known, self.side)) is None:
            return None
        for troop in troops:
            if order := doctrine.required_order(known, troop) or doctrine.best_attack(known, troop):
                self._walked.add((known.turn.round, troop.id))
                return order
            if (known.turn.round, troop.id) not in self._walked:
                self._walked.add((known.turn.round, troop.id))
                if squares := _walk(known, troop):
                    return Move(troop=troop.id, squares=tuple(sorted(squares)))
        return EndTurn()


def _walk(battle, troop):
    enemies = frozenset(
        s for e in battle.on_field if battle.are_enemies(troop, e) for s in e.squares
    )
    if (
        not enemies
        or battle.enemies_touching(troop)
        or objection(check_free_to_move, battle, troop)
    ):
        return None
    way = distances(Ground(battle.field, (), diagonals=False), enemies, troop.formation, 20)

    def gap(squares):
        steps = [way.get(square, 999) for square in squares]
        return min(steps), sum(steps)

    # It runs only when a shorter walk would not bring it to blows.
    stride = charge_range(battle, troop)
    short = _nearest(battle, troop, gap, stride)
    if short and gap(short)[0] <= max(battle.rules.range_of(battle, troop), 1):
        return short
    return _nearest(battle, troop, gap, battle.rules.speed(battle, troop))


def _nearest(battle, troop, gap, limit):
    ground, (x, y) = within_reach(battle, troop, limit), troop.squares[0]
    places = (shifted(troop.squares, to_x - x, to_y - y) for to_x, to_y in sorted(ground))
    nearer = [p for p in places if p <= ground and gap(p) < gap(troop.formation)]
    for place in sorted(nearer, key=gap):
        if not is_connected(battle.field, place) or objection(spent_after, battle, troop, place):
            continue
        if spent_after(battle, troop, place) <= limit:
            return place
    return None
