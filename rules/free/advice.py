"""What the table needs in order to apply its own rules: who touches whom, and who is in range."""

from rules.common.attacking import check_line_of_fire
from rules.common.house_rules import adjusted, bonuses
from rules.common.rounds import EndRound, done_or_resume
from rules.common.side_turns import awaited_troops, names_of, still_to_act
from rules.core.ruleset import Matchup, Offer, TroopSummary, TurnStatus
from rules.core.sides import Actor
from rules.errors import objection
from rules.free.troop import FreeBattle, FreeTroop, NamedRoll
from rules.grid.sight import gap
from rules.wording import counted


def summarize(battle: FreeBattle, troop: FreeTroop) -> TroopSummary:
    health = f"{troop.health} of {troop.maximum}"
    return TroopSummary(
        numbers=health if troop.health < troop.maximum else str(troop.health),
        strength=troop.health / max(troop.maximum, 1),
        ranged=bool(troop.range),
        in_words=f"Health {health}",
    )


def range_of(battle: FreeBattle, troop: FreeTroop) -> int:
    return adjusted(battle, troop, "range", troop.range) if troop.range else 0


def rolls_to_offer(troop: FreeTroop) -> list[NamedRoll]:
    """Its rolls, and each stat that is written as dice."""
    return [*troop.rolls, *(NamedRoll(s.name, s.formula) for s in troop.stats if s.formula)]


def facing(battle: FreeBattle, troop: FreeTroop, enemy: FreeTroop) -> Matchup:
    return Matchup(
        target=enemy.id,
        verb="",
        ours=counted(len(battle.front(troop, enemy)), "square"),
        theirs=counted(len(battle.front(enemy, troop)), "square"),
        command=None,
        our_rules=bonuses(battle, troop, enemy, "melee"),
        their_rules=bonuses(battle, enemy, troop, "melee"),
    )


def targets(battle: FreeBattle, troop: FreeTroop) -> list[Matchup]:
    """The enemies in range and sight that it does not touch. `ours` is the distance."""
    reach = range_of(battle, troop)
    return [
        Matchup(
            target=enemy.id,
            verb="",
            ours=counted(gap(troop.formation, enemy.formation), "square"),
            theirs="",
            command=None,
            our_rules=bonuses(battle, troop, enemy, "shooting"),
            their_rules=bonuses(battle, enemy, troop, "shot_at"),
        )
        for enemy in (battle.enemies_near(troop, reach) if reach else ())
        if not battle.contact(troop, enemy)
        and not objection(check_line_of_fire, battle, troop, enemy, reach)
    ]


def turn_status(battle: FreeBattle, actor: Actor | None) -> TurnStatus:
    # No side opens a round here, so the sides keep their order.
    to_act = sorted(still_to_act(battle), key=list(battle.sides_by_id).index)
    offers = done_or_resume(battle, actor, to_act) if actor else ()
    if actor and actor.is_gm:
        offers = (Offer("End round", EndRound()),)
    status = f"{names_of(battle, to_act)} to act" if to_act else "The GM ends the round"
    return TurnStatus(status, tuple(to_act), offers, awaited_troops(battle, to_act))
