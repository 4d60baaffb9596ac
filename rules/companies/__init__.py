"""Companies: Squads, Mobs and heroes, with dice pools and morale."""

from msgspec.structs import replace

from rules.common.gates import Batter, Battering
from rules.companies import (
    advice,
    attack,
    gm_rolls,
    losses,
    odds,
    orders,
    powers,
    rally,
    ranks,
    state,
    targeting,
    turns,
    unit_checks,
    wounds,
)
from rules.companies.army_layout import CompanyArmyLayout
from rules.companies.doctrine import CompanyDoctrine
from rules.companies.stock_profiles import STOCK
from rules.companies.unit import Company, CompanyBattle, CompanyOptions, CompanyScene
from rules.core.battle import Turn
from rules.core.ruleset import RuleSet
from rules.errors import Illegal


class CompanyRules(RuleSet[Company, CompanyOptions], Battering[Company, CompanyOptions]):
    id = "companies"
    title = "Companies"
    summary = "Squads, Mobs and heroes, with dice pools, initiative and morale."
    round_name = round_word = "Turn"
    commands = (
        attack.Attack,
        rally.Rally,
        powers.SwitchCharm,
        powers.SwitchAnima,
        gm_rolls.RollVirtue,
        gm_rolls.GroupWork,
        ranks.OrderSquads,
        ranks.SetStatus,
        ranks.FieldCommander,
        Batter,
    )
    sheet = ("kind", *unit_checks.BLANK, "range", "extras", "fearless", "slow", "charms")
    stock = STOCK
    layout = CompanyArmyLayout()
    doctrine = CompanyDoctrine()
    troop_type = Company
    options_type = CompanyOptions

    after_options_change = staticmethod(losses.after_options_change)
    footprint = staticmethod(unit_checks.footprint)
    range_of = staticmethod(targeting.range_of)
    check_troop = staticmethod(unit_checks.check_troop)
    state = staticmethod(state.state)
    without_unseen_dice = staticmethod(attack.without_unseen_dice)
    harm = staticmethod(wounds.harm)
    heal = staticmethod(wounds.heal)
    speed = staticmethod(orders.speed)
    check_can_move = staticmethod(orders.check_not_routing)
    check_turn = staticmethod(orders.check_turn)
    check_can_resume = staticmethod(orders.check_can_resume)
    begin_round = staticmethod(turns.begin_round)
    end_turn = staticmethod(turns.end_turn)
    finish_round = staticmethod(turns.finish_round)
    settle = staticmethod(turns.settle)
    summarize = staticmethod(advice.summarize)
    facing = staticmethod(advice.facing)
    targets = staticmethod(advice.targets)
    odds_against = staticmethod(odds.against)
    odds_of = staticmethod(odds.of_command)
    odds_of_share = staticmethod(odds.of_share)
    own_roll_odds = staticmethod(odds.own_roll_odds)
    turn_status = staticmethod(advice.turn_status)

    def small_distance(self, options: CompanyOptions) -> int:
        return options.in_squares(4)

    def stands(self, troop: Company) -> bool:
        return troop.status != "routing"

    def may_rally(self, troop: Company) -> bool:
        return troop.status == "routing" and troop.captain is not None and not troop.turn.rallied

    def fate(self, troop: Company) -> str:
        return "fled" if troop.fled else super().fate(troop)

    def stride(self, battle: CompanyBattle, troop: Company) -> int | None:
        return None if troop.has_acted else orders.stride(battle, troop)

    def distance_in_words(self, options: CompanyOptions, squares: int) -> str:
        return f"{super().distance_in_words(options, squares)}, {squares * options.scale} yards"

    def check_can_batter(self, battle: CompanyBattle, troop: Company, *, from_range: bool) -> None:
        targeting.check_can_attack(battle, troop)

    def use_attack(self, scene: CompanyScene, troop: Company) -> None:
        scene.put(troop.with_turn(attacked=True))

    def check_options(self, battle: CompanyBattle, options: CompanyOptions) -> None:
        if options.fast != battle.options.fast and not battle.in_setup:
            message = "Fast Rules are fixed once the battle starts. Undo the start to change them."
            raise Illegal("fixed_option", message)

    def known_turn(self, battle: CompanyBattle) -> Turn:
        rallying = tuple(each for each in battle.turn.rallying if each[0] in battle.troops)
        turn = replace(battle.turn, rallying=rallying)
        if battle.options.fast:
            return turn
        active = turn.active if turn.active in battle.troops else None
        return replace(turn, active=active, done=tuple(u for u in turn.done if u in battle.troops))
