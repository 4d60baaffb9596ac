"""Reads a table of text as troops, and reports all its problems at once."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from rules.army.heading import Heading, Table, TableStart, find_start, headings_of, looks_like_troop
from rules.army.rows import SideNamed, read_body
from rules.common.troop_json import draft_troop
from rules.core.army_columns import EXTRAS, LAST_COLUMNS, SIDE, Column, normalized, tidy
from rules.core.army_layout import OTHER, ArmyLayout, Row
from rules.core.battle import MAX_TROOPS, AnyBattle
from rules.errors import Malformed, Refusal
from rules.parsing import MAX_NAME

SIDE_SUBHEADINGS = ("{}", "{} army", "{} side", "{} team", "{} forces", "Side {}", "Team {}")


@dataclass
class Reading:
    headings: list[Heading] = field(default_factory=list)
    recruits: list[dict[str, Any]] = field(default_factory=list)
    """The troops, in the form that the `deploy` command takes."""
    problems: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    side_names: list[str] = field(default_factory=list)
    """Each troop's side, as named in the Side column or a subheading."""

    def hide_all(self) -> None:
        self.recruits = [recruit | {"hidden": True} for recruit in self.recruits]


def read_army(
    battle: AnyBattle, table: Table, side: str | None, meanings: Mapping[int, str] | None = None
) -> Reading:
    """If `side` is None, each troop's side comes from the Side column."""
    layout = battle.rules.layout
    top = find_start(table, layout.columns)
    headings = headings_of(table, top, layout.columns, meanings or {})
    reading = Reading([_or_other(layout, h, (meanings or {}).get(h.place)) for h in headings])
    if not reading.headings:
        reading.problems.append("The list is empty.")
        return reading
    reading.problems += _heading_problems(battle, table, top, reading.headings)
    if reading.problems:
        if not top.words:
            reading.problems.insert(0, "The list has no heading row to say what its columns mean.")
        reading.problems += _measure_advice(layout, reading.headings, table[top.start :])
        return reading
    reading.passed_over += [
        f"Row {number} is above the heading row."
        for number, cells in enumerate(table[: max(top.start - 1, 0)], 1)
        if looks_like_troop(cells, layout.columns)
    ]

    body = read_body(table, top, reading.headings, _side_finder(battle), needs_sides=side is None)
    has_column = any(heading.column is SIDE for heading in reading.headings)
    if side is None and not has_column and not any("side" in row.values for row in body.rows):
        reading.problems.append("No column is headed “Side”.")
        return reading
    reading.problems += body.problems
    if body.unread:
        reading.problems += _measure_advice(layout, reading.headings, table[top.start :])
    reading.passed_over += body.passed_over
    groups = list(layout.grouped(body.rows))
    if len(groups) + len(battle.troops) > MAX_TROOPS:
        total = f"{len(groups)} more would make {len(groups) + len(battle.troops)}"
        reading.problems = [f"A battle holds at most {MAX_TROOPS} troops; {total}."]
        return reading
    for group in groups:
        # A side's name is often written only once, so it carries down to the next rows.
        if named := group[0].values.get("side") or next(reversed(reading.side_names), None):
            reading.side_names.append(group[0].values.setdefault("side", named) or named)
        _read_troop(battle, group, side, reading, body.unread)
    if not reading.recruits and not reading.problems:
        reading.problems.append("There are no troops under the heading row.")
    return reading


def _or_other(layout: ArmyLayout, heading: Heading, meaning: str | None) -> Heading:
    """Gives a column that is none of the layout's own the meaning that it has for those."""
    if heading.column or meaning not in (None, OTHER) or not layout.other_columns_are:
        return heading
    if not (words := heading.words[:MAX_NAME]) and meaning is None:
        return heading
    read = partial(layout.read_other, words or heading.letter)
    column = Column(layout.other_columns_are, read, own_key=f"{OTHER}-{heading.place}")
    return heading._replace(column=column)


def _heading_problems(
    battle: AnyBattle, table: Table, top: TableStart, headings: Sequence[Heading]
) -> Iterator[str]:
    def cells(heading: Heading) -> list[list[str]]:
        return [
            [tidy(c) for c in row[heading.place : heading.place + 1]] for row in table[top.start :]
        ]

    for column in battle.rules.layout.columns:
        found = [heading for heading in headings if heading.column is column]
        if not found and column.required:
            yield f"No column is headed “{column.title}”."
        elif any(cells(other) != cells(found[0]) for other in found[1:]):
            yield f"{column.title} could be {' or '.join(map(str, found[:5]))}, and they differ."
    for heading in headings:
        if heading.column and heading.wrong_measure and heading.filled_cells(table[top.start :]):
            wanted = f"{heading.column.title} is counted in {heading.column.measure}"
            remedy = "Change its numbers and its heading."
            yield f"{wanted}, but {heading} is in {heading.wrong_measure}. {remedy}"


def _measure_advice(layout: ArmyLayout, headings: Sequence[Heading], rows: Table) -> Iterator[str]:
    """What to do about another game's distances and sizes, where a column can be kept as text."""
    for heading in headings if layout.other_columns_are else ():
        column = heading.column
        if column and column.measure and (heading.wrong_measure or heading.unreadable_cells(rows)):
            keep = f"To keep {heading} as it is, choose “{layout.other_columns_are}” for it"
            also = f", and add a column headed “{column.measure.title()}”" * column.required
            yield f"{column.title} is a number of {column.measure} on the map. {keep}{also}."


def _side_finder(battle: AnyBattle) -> SideNamed:
    """Makes a function that finds the side named by a subheading such as “Red army”."""
    names = {called: side.name for side in battle.sides for called in (side.id, side.name)}
    subheadings = {
        normalized(form.format(called)): name
        for form in reversed(SIDE_SUBHEADINGS)
        for called, name in names.items()
        if normalized(called)
    }
    return lambda words: subheadings.get(normalized(words[:200]))


def _read_troop(
    battle: AnyBattle, rows: list[Row], side: str | None, reading: Reading, unread: set[int]
) -> None:
    layout, first = battle.rules.layout, rows[0]
    lost = [row for row in rows if row.values.get("lost")]
    of_whom = f" ({name})" if (name := first.values.get("name")) else ""
    reading.passed_over += [f"Row {row.number}{of_whom} is marked Lost." for row in lost]
    if len(lost) == len(rows):
        return
    titles = {column.key: column.title for column in layout.columns}
    blanks = [
        f"Row {row.number} has nothing under {', '.join(missing)}."
        for row in rows
        if (missing := [titles[key] for key in layout.needed(rows, row) if key not in row.values])
    ]
    faults = [f"Row {row.number}: {fault}" for row in rows for fault in layout.faults(rows, row)]
    if first.merged.issuperset(layout.needed(rows, first)):
        faults.append(f"Row {first.number} is merged with the row above. Give the troop one row.")
    reading.problems += blanks + faults
    if blanks or faults or any(row.number in unread for row in rows):
        return
    reading.passed_over += [
        f"Row {row.number}: {remark}" for row in rows for remark in layout.unused(rows, row)
    ]
    values = layout.gathered(rows)
    shared = ("name", "size", *(c.key for c in (*EXTRAS, *LAST_COLUMNS) if c.key != "lost"))
    try:
        recruit = {key: values[key] for key in shared if key in values}
        recruit |= {"side": side or _side_named(battle, first), **layout.sheet_of(rows)}
        troop = draft_troop(battle, recruit, layout.damage_fields)
        reading.recruits.append({"size": battle.rules.footprint(battle, troop), **recruit})
    except Refusal as refusal:
        reading.problems.append(f"Row {first.number}: {refusal.message}")


def sides_called(battle: AnyBattle, name: str) -> list[str]:
    return [s.id for s in battle.sides if name.casefold() in (s.name.casefold(), s.id.casefold())]


def _side_named(battle: AnyBattle, row: Row) -> str:
    named = row.values.get("side", "")
    if len(found := sides_called(battle, named)) != 1:
        sides = ", ".join(side.name for side in battle.sides)
        raise Malformed("unknown_side", f"Side “{named}” does not pick out one of {sides}.")
    return found[0]
