"""The rule sets that a battle can be played under, and the parts that every battle has."""

from typing import Any

from rules.common.art import ART
from rules.common.boosts import BOOSTS
from rules.common.figures import FIGURES
from rules.common.goals import BRIEFING, GOAL_RECORDS, GOALS, LAST_ROUND
from rules.common.house_rules import HOUSE_RULES
from rules.common.searched_ground import SEARCHED_GROUND
from rules.common.sightings import SIGHTINGS
from rules.common.zones import ZONES
from rules.companies import CompanyRules
from rules.core.figure_records import FIGURE_RECORDS
from rules.core.parts import Part
from rules.core.ruleset import RuleSet
from rules.free import FreeRules
from rules.troops import TroopRules

PARTS: list[Part[Any]] = [
    FIGURES,
    ZONES,
    HOUSE_RULES,
    ART,
    BRIEFING,
    GOALS,
    GOAL_RECORDS,
    LAST_ROUND,
    SIGHTINGS,
    SEARCHED_GROUND,
    FIGURE_RECORDS,
    BOOSTS,
]

RULE_SETS: dict[str, RuleSet[Any, Any]] = {
    rules.id: rules for rules in (TroopRules(), CompanyRules(), FreeRules())
}
