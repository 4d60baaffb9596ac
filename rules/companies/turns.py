"""The Turn: units act in initiative order or, under Fast Rules, all at once."""

from msgspec.structs import replace

from rules.common.side_turns import StoodReady, end_side_turn
from rules.companies.attack import drop_lost_targets, resolve_declared, roll_declared_in_advance
from rules.companies.derived_stats import value
from rules.companies.orders import check_turn
from rules.companies.powers import end_charms
from rules.companies.rout import flee
from rules.companies.unit import Company, CompanyBattle, CompanyScene, ThisTurn
from rules.companies.valor import check_valor
from rules.errors import Illegal


class UnitDone(StoodReady, frozen=True, tag="turn_ended"):
    pass


def initiative_order(battle: CompanyBattle) -> list[Company]:
    """The highest total acts first. Ties go to the higher initiative, then the earlier unit."""
    rolled = [(unit, unit.turn.initiative) for unit in battle.on_field if unit.turn.initiative]
    rolled.sort(key=lambda pair: (-sum(pair[1]), -pair[1][0]))
    return [unit for unit, _ in rolled]


def units_to_act(battle: CompanyBattle) -> list[Company]:
    """A routing unit with no Captain cannot rally, so its turn is skipped."""
    waiting = (unit for unit in initiative_order(battle) if unit.id not in battle.turn.done)
    return [unit for unit in waiting if unit.status != "routing" or unit.captain]


def begin_round(scene: CompanyScene) -> None:
    is_first = scene.battle.turn.round == 1
    for unit in scene.battle.on_field:
        scene.put(replace(unit, turn=ThisTurn(reloading=unit.turn.attacked)))
    # Dice typed in at a Turn's end are for Valor, so only the first initiative can be typed.
    _roll_initiative(scene, may_be_typed=is_first)


def end_turn(scene: CompanyScene, who: str | None) -> None:
    battle = scene.battle
    if battle.options.fast:
        return end_side_turn(scene, who)
    if who is None:
        up = battle.troops.get(battle.turn.active or "")
        if up is None or not scene.actor.leads(up):
            message = "Every unit has acted; end the Turn."
            raise Illegal("not_your_turn", message if scene.actor.is_gm else "None of yours is up.")
        who = up.id
    unit = scene.commanded(who)
    if unit.id in battle.turn.done:
        raise Illegal("already_done", f"{unit.name} already finished this Turn.")
    if not scene.actor.is_gm:
        check_turn(battle, unit)
    scene.change_turn(done=(*battle.turn.done, unit.id))
    return scene.tell(UnitDone.of(unit))


def finish_round(scene: CompanyScene) -> None:
    routing = (unit for unit in scene.battle.on_field if unit.status == "routing")
    routed_earlier = [unit.id for unit in routing if not unit.turn.routed]
    resolve_declared(scene)
    check_valor(scene)
    for unit_id in routed_earlier:
        if not (unit := scene.battle.troops[unit_id]).destroyed:
            flee(scene, unit)
    end_charms(scene)


def settle(scene: CompanyScene) -> None:
    """Rolls initiative for new units, and activates the next unit when the current one is done."""
    drop_lost_targets(scene)
    roll_declared_in_advance(scene)
    if scene.battle.in_setup or scene.battle.options.fast:
        return
    _roll_initiative(scene, may_be_typed=False)
    battle = scene.battle
    waiting = [unit.id for unit in units_to_act(battle)]
    active = battle.turn.active if battle.turn.active in waiting else next(iter(waiting), None)
    # Forget removed units, because a new unit may reuse the id.
    done = tuple(unit for unit in battle.turn.done if unit in battle.troops)
    if (active, done) != (battle.turn.active, battle.turn.done):
        scene.change_turn(active=active, done=done)


def _roll_initiative(scene: CompanyScene, *, may_be_typed: bool) -> None:
    options = scene.battle.options
    for unit in () if options.fast else scene.battle.on_field:
        if unit.turn.initiative is None:
            (die,) = scene.dice.roll(unit.id if may_be_typed else None, 1)
            initiative = (value(unit, options, "initiative"), die)
            scene.put(unit.with_turn(initiative=initiative))
