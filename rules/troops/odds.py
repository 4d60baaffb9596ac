"""The exact chances of a melee or a volley."""

from functools import cache
from itertools import accumulate
from math import fsum
from operator import sub

from rules.core.dice import FACES
from rules.core.odds import NEARLY_CERTAIN, Chance, Odds, Spread, one_of
from rules.core.scene import Command
from rules.troops.melee import Fight, has_melee_pending, melee_pools
from rules.troops.rolls import Pool
from rules.troops.troop import Troop, TroopBattle
from rules.troops.volley import Shoot, volley_pools


def of_command(battle: TroopBattle, command: Command) -> dict[str, object] | None:
    if not isinstance(command, Fight | Shoot):
        return None
    troop, enemy = battle.troops[command.troop], battle.troops[command.target]
    odds = (melee_odds if isinstance(command, Fight) else volley_odds)(battle, troop, enemy)
    return odds.as_json()


def against(battle: TroopBattle, troop: Troop, enemy: Troop) -> Odds | None:
    """A ranged troop shoots unless the enemy is a melee troop that touches it."""
    is_touching = bool(battle.contact(troop, enemy))
    if troop.is_ranged and (enemy.is_ranged or not is_touching):
        return volley_odds(battle, troop, enemy)
    if is_touching and has_melee_pending(troop, enemy):
        return melee_odds(battle, troop, enemy)
    return None


def melee_odds(battle: TroopBattle, troop: Troop, enemy: Troop) -> Odds:
    pools = melee_pools(battle, troop, enemy)
    return _odds(battle, *pools, deals=not troop.only_defends, takes=not enemy.only_defends)


def volley_odds(battle: TroopBattle, troop: Troop, enemy: Troop) -> Odds:
    return _odds(battle, *volley_pools(battle, troop, enemy), deals=True, takes=False)


def margin_of(ours: Pool, theirs: Pool) -> tuple[int, int]:
    """The difference between the two totals, as a number of d10s and a constant to add.

    Subtracting a d10 has the same odds as adding a d10 and subtracting 11.
    """
    return ours.dice + theirs.dice, ours.added - theirs.added - (FACES + 1) * theirs.dice


@cache
def sum_of(dice: int) -> Spread:
    """Each die is added by running totals, which for 162 dice is 50 times faster than icepool."""
    ways = [1]
    for _ in range(dice):
        totals = list(accumulate(ways + [0] * (FACES - 1)))
        ways = list(map(sub, totals, [0] * FACES + totals))
    return {total: count / FACES**dice for total, count in enumerate(ways, dice)}


def _odds(battle: TroopBattle, ours: Pool, theirs: Pool, *, deals: bool, takes: bool) -> Odds:
    dice, lead = margin_of(ours, theirs)
    sums = sum_of(dice)
    won = {total + lead: chance for total, chance in sums.items() if total + lead > 0}
    lost = {-total - lead: chance for total, chance in sums.items() if total + lead < 0}
    dealt, taken = won if deals else {}, lost if takes else {}
    destroy, destroyed = "Destroy them", "Be destroyed"
    if battle.options.break_at:
        destroy, destroyed = "Break or destroy them", "Break or be destroyed"
    return Odds(
        outcomes=one_of(
            Chance("win", "Win" if deals else "Hold them off", fsum(won.values())),
            Chance("tie", "Tie", sums.get(-lead, 0.0)),
            Chance("lose", "Lose" if takes else "Fall short", fsum(lost.values())),
        ),
        extras=(
            Chance("destroy", destroy, _fatal(battle, dealt, theirs.troop, len(sums))),
            Chance("destroyed", destroyed, _fatal(battle, taken, ours.troop, len(sums))),
        ),
        dealt=dealt,
        taken=taken,
        our_rules=ours.house_rules,
        their_rules=theirs.house_rules,
    )


def _fatal(battle: TroopBattle, damage: Spread, troop: Troop, totals: int) -> float:
    """The chance that it leaves the field. Rounding gives 1 only if every total is fatal."""
    endurance = troop.endurance(battle.options)
    fatal = [chance for amount, chance in damage.items() if amount >= endurance]
    return 1.0 if len(fatal) == totals else min(fsum(fatal), NEARLY_CERTAIN)
