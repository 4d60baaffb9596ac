"""When a unit takes orders, and how far it may go."""

from rules.common.house_rules import adjusted
from rules.common.rounds import play_on
from rules.common.side_turns import check_not_done
from rules.companies.derived_stats import value
from rules.companies.unit import Company, CompanyBattle, CompanyScene
from rules.core.scene import check_on_field
from rules.errors import Illegal


def check_turn(battle: CompanyBattle, troop: Company) -> None:
    if battle.options.fast:
        check_not_done(battle, troop)
    elif battle.turn.active != troop.id:
        raise Illegal(
            "not_your_turn", f"It is not the turn of {troop.name} in the initiative order."
        )


def check_can_resume(battle: CompanyBattle, side: str) -> None:
    if not battle.options.fast:
        message = "Under initiative a Done passes the turn on, so only the GM can undo it."
        raise Illegal("not_your_turn", message)


def ordered(scene: CompanyScene, troop_id: str) -> Company:
    """Returns the unit, or refuses if the actor cannot give it an order now."""
    unit = scene.commanded(troop_id)
    scene.require_started()
    if not scene.actor.is_gm:
        check_turn(scene.battle, unit)
    play_on(scene)
    return unit


def check_not_routing(battle: CompanyBattle, troop: Company) -> None:
    if troop.status == "routing":
        message = f"While routing, {troop.name} can take no order but a rally."
        raise Illegal("routing", message, brief="Routing: they take no order but a rally")


def stride(battle: CompanyBattle, troop: Company) -> int:
    """A unit that attacks may move at most half its run in that Turn."""
    return _in_squares(battle, troop, value(troop, battle.options, "run") // 2)


def speed(battle: CompanyBattle, troop: Company) -> int:
    if troop.has_acted:
        return stride(battle, troop)
    return _in_squares(battle, troop, value(troop, battle.options, "sprint"))


def _in_squares(battle: CompanyBattle, troop: Company, yards: int) -> int:
    return adjusted(battle, troop, "speed", battle.options.in_squares(yards))


def check_can_act(battle: CompanyBattle, unit: Company) -> None:
    """Refuses a unit that cannot act. A unit may attack or rally once a Turn, but not both."""
    if battle.in_setup:
        raise Illegal("not_started", "The battle has not started yet.")
    check_on_field(unit)
    if unit.has_acted:
        action = "attacked" if unit.turn.attacked else "tried to rally"
        raise Illegal("already_acted", f"{unit.name} already {action} this Turn.")
    if unit.march.spent > (limit := stride(battle, unit)):
        raise Illegal(
            "ran",
            f"{unit.name} moved {unit.march.spent}; an attack or rally allows only {limit}.",
        )
