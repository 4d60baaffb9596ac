"""Summaries, targets and turn status to display under the Troops rules."""

from rules.common.rounds import EndRound, EndTurn, done_or_resume
from rules.common.side_turns import awaited_troops, names_of, still_to_act, troops_to_act
from rules.core.ruleset import Matchup, Offer, TroopSummary, TurnStatus
from rules.core.sides import Actor
from rules.errors import Illegal, objection
from rules.tactics.commander import is_held_up
from rules.troops.damage import SpreadSuggested
from rules.troops.melee import Fight, check_can_fight, melee_pools, pending_melees, pinned_by
from rules.troops.rolls import Pool
from rules.troops.troop import Troop, TroopBattle
from rules.troops.volley import Shoot, check_can_shoot, check_target, range_of, volley_pools
from rules.wording import counted


def summarize(battle: TroopBattle, troop: Troop) -> TroopSummary:
    words = [f"{stat.title()} {points}" for stat, points in troop.stats._asdict().items()]
    words += [f"owes {troop.owed} damage"] if troop.owed else []
    return TroopSummary(
        numbers=" · ".join(map(str, troop.stats)),
        strength=troop.life / max(sum(troop.starting), 1),
        ranged=troop.is_ranged,
        badge=f"−{troop.owed}" if troop.owed else "",
        condition="pinned" if pinned_by(battle, troop) else "",
        in_words=", ".join(words),
    )


def facing(battle: TroopBattle, troop: Troop, enemy: Troop) -> Matchup:
    matchup = _matchup("Fight", *melee_pools(battle, troop, enemy))
    try:
        check_can_fight(battle, troop, enemy)
    except Illegal as refusal:
        return matchup._replace(note=refusal.brief)
    command = None if battle.in_setup else Fight(troop=troop.id, target=enemy.id)
    note = next((f"{t.name} can only defend" for t in (troop, enemy) if t.only_defends), "")
    return matchup._replace(command=command, note=note)


def targets(battle: TroopBattle, troop: Troop) -> list[Matchup]:
    if objection(check_can_shoot, battle, troop):
        return []
    found = []
    for enemy in battle.enemies_near(troop, range_of(battle, troop)):
        if not objection(check_target, battle, troop, enemy):
            shot, defence = volley_pools(battle, troop, enemy)
            note = "Next to no chance of hurting them" if shot.is_hopeless(defence) else ""
            command = Shoot(troop=troop.id, target=enemy.id)
            found.append(_matchup("Shoot", shot, defence)._replace(command=command, note=note))
    return found


def _matchup(verb: str, ours: Pool, theirs: Pool) -> Matchup:
    return Matchup(
        target=theirs.troop.id,
        verb=verb,
        ours=str(ours),
        theirs=str(theirs),
        command=None,
        our_rules=ours.named_bonuses,
        their_rules=theirs.named_bonuses,
    )


def turn_status(battle: TroopBattle, actor: Actor | None) -> TurnStatus:
    to_act = [battle.turn.active] if battle.turn.active else still_to_act(battle)
    offers = _turn_offers(battle, actor, to_act) if actor else []
    if prompts := tuple(troop.id for troop in battle.on_field if troop.owed):
        owing = tuple(dict.fromkeys(battle.troops[troop].side for troop in prompts))
        if actor and actor.is_gm:
            offers = [Offer("Take suggested damage", SpreadSuggested())]
        elif actor and actor.side in owing:
            offers = []
        held = names_of(battle, (s for s in battle.turn.delegated if is_held_up(battle, s)))
        detail = f"then the commander plays on for {held}" if held else ""
        status = f"{names_of(battle, owing)} to spread damage"
        return TurnStatus(status, owing, tuple(offers), detail, prompts)

    troops = [troop for troop in battle.on_field if troop.side in to_act]
    # A player with part of the side counts their own, until they are done.
    if actor and actor.side in to_act and actor.troops:
        troops = troops_to_act(battle, actor) or troops
    moved = [troop for troop in troops if troop.has_moved]
    details = [f"{len(moved)} of {len(troops)} moved"] if troops else []
    if awaited := awaited_troops(battle, to_act):
        details.append(awaited)
    if fights := len(pending_melees(battle)):
        details.append(f"{counted(fights, 'fight')} to roll")
    status = f"{names_of(battle, to_act)} to act" if to_act else "The GM ends the round"
    return TurnStatus(status, tuple(to_act), tuple(offers), " · ".join(details))


def _turn_offers(battle: TroopBattle, actor: Actor, to_act: list[str]) -> list[Offer]:
    if not actor.is_gm:
        return list(done_or_resume(battle, actor, to_act))
    end_round = Offer("End round", EndRound())
    if battle.turn.active:
        return [Offer("End turn", EndTurn(who=battle.turn.active)), end_round]
    return [end_round]
