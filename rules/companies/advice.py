"""Summaries, targets and turn status to display under the Companies rules."""

from collections import Counter

from rules.common.rounds import EndRound, EndTurn, done_or_resume
from rules.common.side_turns import awaited_troops, names_of, still_to_act
from rules.companies.attack import Attack, describe
from rules.companies.defense import Defense
from rules.companies.derived_stats import value
from rules.companies.strength import full_count, strength_of
from rules.companies.targeting import check_can_attack, check_target, most_attacks_on, range_of
from rules.companies.turns import initiative_order, units_to_act
from rules.companies.unit import Company, CompanyBattle
from rules.companies.valor import check_due
from rules.core.ruleset import Matchup, Offer, Slot, TroopSummary, TurnStatus
from rules.core.sides import Actor
from rules.errors import objection
from rules.wording import counted

COMFORTABLE_UNITS, COMFORTABLE_PEOPLE = 12, 700
CAUTION = (
    "These rules suit a few hundred people and a dozen units a side. "
    "This battle is larger, so expect it to be slow."
)


def summarize(battle: CompanyBattle, troop: Company) -> TroopSummary:
    strength = strength_of(troop, battle.options)
    left = strength.health / strength.max_health.value
    lines = [f"{strength.health}/{strength.max_health.value} health"]
    if troop.kind == "company":
        standing = len(troop.squads) - strength.squads_lost
        lines.insert(0, f"{counted(standing, 'Squad')}\n{strength.people} strong")
        left = max(standing - 1 + left, 0) / len(troop.squads)
    elif troop.kind != "hero":
        lines.insert(0, f"{strength.people} strong")
    condition = "" if troop.status == "organized" else troop.status
    return TroopSummary(
        numbers="\n".join(lines),
        strength=left,
        ranged=bool(troop.range),
        condition="anima" if troop.anima else condition,
        is_up=battle.turn.active == troop.id and not battle.options.fast,
        drawn_as={"hero": "hero", "mob": "crowd"}.get(troop.kind, ""),
    )


def facing(battle: CompanyBattle, troop: Company, enemy: Company) -> Matchup:
    options, most = battle.options, most_attacks_on(battle, troop, enemy)
    ours = f"{counted(most, 'attack')}, {counted(value(troop, options, 'attack'), 'die', 'dice')}"
    defense = Defense.of(battle, troop, enemy)
    return Matchup(
        target=enemy.id,
        verb="Declare" if options.fast else "Attack",
        ours=ours,
        theirs=f"defense {defense.value}, soak {value(enemy, options, 'soak')}",
        command=None,
        most=most,
        our_rules=defense.attackers_rules,
        their_rules=defense.targets_rules,
    )


def targets(battle: CompanyBattle, troop: Company) -> list[Matchup]:
    """A target comes with a ready command unless the attacks can be split between targets."""
    if objection(check_can_attack, battle, troop):
        return []
    near = battle.enemies_near(troop, range_of(battle, troop) or 1)
    found = [
        facing(battle, troop, o) for o in near if not objection(check_target, battle, troop, o)
    ]
    if len(found) > 1 and value(troop, battle.options, "attacks") > 1:
        return found
    return [m._replace(command=Attack(troop=troop.id, targets={m.target: m.most})) for m in found]


def turn_status(battle: CompanyBattle, actor: Actor | None) -> TurnStatus:
    is_gm = actor is not None and actor.is_gm
    found = _declaring(battle, actor) if battle.options.fast else _by_initiative(battle, actor)
    offers = (*found.offers, Offer("End the Turn", EndRound())) if is_gm else found.offers
    checks = sum(not unit.fearless and bool(check_due(battle, unit)) for unit in battle.on_field)
    due = f"{counted(checks, 'Valor check')} at the Turn's end" if checks else ""
    return found._replace(
        offers=offers,
        detail=" · ".join(filter(None, (found.detail, due))),
        prompts=tuple(unit.id for unit in battle.troops.values() if unit.commander_at and is_gm),
        caution=_caution(battle) if is_gm else "",
    )


def _by_initiative(battle: CompanyBattle, actor: Actor | None) -> TurnStatus:
    waiting = [unit.id for unit in units_to_act(battle)]
    strip = tuple(
        Slot(unit.id, str(sum(rolled)), f"{rolled[0]} + {rolled[1]} rolled", unit.id not in waiting)
        for unit in initiative_order(battle)
        if (rolled := unit.turn.initiative)
    )
    if (up := battle.troops.get(battle.turn.active or "")) is None:
        # The same words whether an unseen unit is up or none is, so as not to count the unseen.
        others = "another side or " if battle.in_the_fog else ""
        return TurnStatus(f"Waiting for {others}the GM", strip=strip)
    label = "Next unit" if actor and actor.is_gm else "Done"
    offers = (Offer(label, EndTurn(who=up.id)),) if actor and actor.leads(up) else ()
    return TurnStatus(f"{up.name} to act", (up.side,), offers, strip=strip)


def _declaring(battle: CompanyBattle, actor: Actor | None) -> TurnStatus:
    to_act = still_to_act(battle)
    declared = [
        Slot(unit.id, "", describe(battle, unit.turn.declared) or "attack declared", is_done=False)
        for unit in battle.on_field
        if unit.turn.declared
    ]
    # List every unit, so the strip keeps its height and the map does not shift each Turn.
    others = (unit for unit in battle.on_field if not unit.turn.declared)
    strip = (*declared, *(Slot(unit.id, "", "no attack declared", is_done=True) for unit in others))
    status = f"{names_of(battle, to_act)} to declare" if to_act else "Waiting for the GM"
    offers = done_or_resume(battle, actor, to_act) if actor else ()
    detail = " · ".join(filter(None, (f"{len(declared)} declared", awaited_troops(battle, to_act))))
    return TurnStatus(status, tuple(to_act), offers, detail, strip=strip)


def _caution(battle: CompanyBattle) -> str:
    if battle.in_setup and battle.options.fast:
        strengths = (strength_of(unit, battle.options) for unit in battle.on_field)
        if frail := sum(strength.max_health.value == 1 for strength in strengths):
            return (
                f"Fast Rules divide health by 20, which leaves {counted(frail, 'unit')} with 1. "
                "Give them more, or any hit will fell a Squad or hero."
            )
    return CAUTION if _is_large(battle) else ""


def _is_large(battle: CompanyBattle) -> bool:
    units, people = Counter[str](), Counter[str]()
    for unit in battle.on_field:
        units[unit.side] += 1
        people[unit.side] += full_count(unit)
    return any(units[s] > COMFORTABLE_UNITS or people[s] > COMFORTABLE_PEOPLE for s in units)
