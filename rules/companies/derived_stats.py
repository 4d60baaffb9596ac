"""A unit's current stats, with Drill, Charms, losses and Fast Rules applied."""

from collections.abc import Mapping
from typing import get_args

from rules.companies.explained import Explained
from rules.companies.profile import Virtue
from rules.companies.strength import FAST_FACTOR, profile_of, strength_of
from rules.companies.unit import Company, CompanyOptions

VIRTUES: tuple[Virtue, ...] = get_args(Virtue)
AVERAGED = ("attack", "damage", "defense", "soak")
LOWEST = {"initiative": "the lowest Squad's", "run": "the slowest Squad's"}
DRILLED_IN_A_COMPANY = ("valor", "conviction", "temperance")
DRILLED_WHEN_OVERSIZED = ("attack", "defense", "initiative", *VIRTUES)
PEOPLE_PER_ATTACK = {"oversized": 10, "mob": 25}


def derived_stats(unit: Company, options: CompanyOptions) -> Mapping[str, Explained]:
    """The keys are the field names of `Profile`, plus `attacks`."""
    if (stats := unit.stats_by_options.get(options)) is None:
        stats = unit.stats_by_options[options] = _work_out(unit, options)
    return stats


def _work_out(unit: Company, options: CompanyOptions) -> Mapping[str, Explained]:
    values = _of_squads(unit) if unit.kind == "company" else _of_profile(unit)
    # A stat stops at 0, so apply penalties last to make the order of Charms irrelevant.
    for charm in sorted(unit.charms, key=lambda charm: charm.value < 0):
        if charm.active and (charm.extended or not options.fast):
            values[charm.stat] = values[charm.stat].plus(charm.value, charm.name)
    if unit.kind in PEOPLE_PER_ATTACK or unit.status != "organized":
        values["sprint"] = Explained(values["run"].value, "it cannot sprint, so its run")
    if options.fast:
        for pace in ("run", "sprint"):
            step = f"× {FAST_FACTOR} under Fast Rules"
            values[pace] = values[pace].then(values[pace].value * FAST_FACTOR, step)
    strength = strength_of(unit, options)
    return values | {"health": strength.max_health, "attacks": _attacks(unit, strength.people)}


def value(unit: Company, options: CompanyOptions, name: str) -> int:
    return derived_stats(unit, options)[name].value


def _drill(unit: Company) -> int:
    return (unit.drill or 0) if unit.status == "organized" else 0


def _of_squads(unit: Company) -> dict[str, Explained]:
    squads, drill = unit.living_squads, _drill(unit)
    values = {name: Explained.average([getattr(s, name) for s in squads]) for name in AVERAGED}
    for name, how in LOWEST.items():
        values[name] = Explained(min(getattr(squad, name) for squad in squads), how)
    sprint = min(max(squad.sprint, squad.run) for squad in squads)
    values["sprint"] = Explained(sprint, "the slowest Squad's, at least its run")
    members = sum(squad.members for squad in squads)
    for virtue in VIRTUES:
        total = sum(getattr(squad, virtue) * squad.members for squad in squads)
        values[virtue] = Explained(total // members, f"{total} ÷ {members} members")
        if virtue in DRILLED_IN_A_COMPANY:
            lowest = min(getattr(squad, virtue) for squad in squads)
            held = f" of {drill} (the lowest Squad has {lowest})" if lowest < drill else ""
            values[virtue] = values[virtue].plus(min(drill, lowest), f"Drill{held}")
    return values


def _of_profile(unit: Company) -> dict[str, Explained]:
    profile = profile_of(unit)
    values = {
        name: Explained(getattr(profile, name), f"profile {getattr(profile, name)}")
        for name in (*AVERAGED, *LOWEST, "sprint", *VIRTUES)
    }
    values["sprint"] = max(values["sprint"], values["run"])
    for name in DRILLED_WHEN_OVERSIZED:
        values[name] = values[name].plus(_drill(unit), "Drill")
    return values


def _attacks(unit: Company, people: int) -> Explained:
    if unit.destroyed:
        return Explained(0, "nobody is left")
    if unit.kind == "hero":
        return Explained(1, "a hero has one")
    if unit.kind == "company" and unit.status == "organized":
        return Explained(len(unit.living_squads), "one for each Squad")
    group = PEOPLE_PER_ATTACK[unit.kind if unit.status == "organized" else "mob"]
    return Explained(max(people // group, 1), f"{people} people ÷ {group}, at least 1")
