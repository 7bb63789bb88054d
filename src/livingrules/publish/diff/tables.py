"""A table's entry in a diff: its cells, and its odds."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from livingrules.compare.diff import Diff
from livingrules.compare.odds import OddsDiff
from livingrules.compare.redline import Redline, Segment, is_changed
from livingrules.compare.tables import RowDiff, TableDiff
from livingrules.dice.working import percent
from livingrules.model.book import MAIN_PART, Table
from livingrules.publish.compose.naming import NAMING_COLUMNS, part_row_name
from livingrules.publish.diff.entries import DiffEntry, MarkedTable, changed_lines, credit

_SAID_BY_A_PART = ("result", "values", "add", "shift", "title", "text", "given")


def table_entry(one: TableDiff, diff: Diff) -> DiffEntry:
    table = one.new or one.old
    assert table is not None
    heading = (
        one.title
        if one.status == "edited" and one.title
        else (Segment(table.title.text or table.id),)
    )
    credits = tuple(credit(ref, diff.old, diff.new) for ref in one.changes)
    if one.status == "removed" or (one.status == "added" and table.kind == "aid"):
        return DiffEntry(
            heading, f"{one.status}{', a player aid' * (table.kind == 'aid')}", credits=credits
        )
    lines: list[Redline] = []
    charts = []
    if one.status == "added":
        if rows := [
            tuple(tuple(Segment(part.text) for part in cell) for _, cell in row.cells)
            for row in one.rows
            if row.part == MAIN_PART
        ]:
            charts.append(
                MarkedTable("", tuple(column.title for column in table.grid.columns), tuple(rows))
            )
        lines += [
            _row_line(row)
            for row in one.rows
            if row.part in ("bands", "modifiers", "overrides", "results")
        ]
    else:
        lines += [(Segment(f"{name.capitalize()}: "), *line) for name, line in one.settings.items()]
        lines += map(_row_line, one.rows)
    lines += changed_lines(one.text) if is_changed(one.text) else ()
    charts += [_odds_chart(one.odds, table)] if one.odds else []
    return DiffEntry(heading, one.status, tuple(lines), credits, tuple(charts))


def _row_line(row: RowDiff) -> Redline:
    noun = row.part.removesuffix("s").capitalize()
    name = row.key if row.part == MAIN_PART else f"{noun} “{part_row_name(row.part, row.row)}”"
    cells = [(column, line) for column, line in row.cells if line]
    if row.part == "modifiers":
        cells = [(column, line) for column, line in cells if column.id not in NAMING_COLUMNS]
        name = noun if row.status != "edited" and row.row.cells["text"].text else name
    if row.status == "edited" and not cells:
        return (Segment(f"{name}: changed how it combines with others"),)
    if row.status == "edited":
        return Segment(f"{name}: "), *_separated(
            [(Segment(f"{column.label} "), *line) for column, line in cells], "; "
        )
    if row.part == MAIN_PART:
        return Segment("Row: "), *_separated([line for _, line in cells], ", ")
    # A formula is shown only where no text says what it means.
    shown = (
        _SAID_BY_A_PART
        if any(column.id == "text" for column, _ in cells)
        else (*_SAID_BY_A_PART, "when")
    )
    said = [line for wanted in shown for column, line in cells if column.id == wanted]
    return (
        (Segment(f"{name}: "), *_separated(said, " · ")) if said else (Segment(name, row.status),)
    )


def _separated(lines: Sequence[Redline], separator: str) -> Iterator[Segment]:
    for index, line in enumerate(lines):
        yield from [Segment(separator)] * bool(index)
        yield from line


def _odds_chart(cases: Sequence[OddsDiff], table: Table) -> MarkedTable:
    possible = [r for case in cases for r in case.after] + [
        r for case in cases for r in case.before
    ]
    listed = (row.cells["id"].text for row in table.parts["results"].live_rows)
    results = [result for result in dict.fromkeys([*listed, *possible]) if result in possible]
    against = cases[0].against
    has_before = any(case.before for case in cases)
    caption = (
        f"Odds, from {against.title.text or against.id} to this table"
        if against and has_before
        else "Odds"
    )

    def cell(case: OddsDiff, result: str | None) -> Redline:
        before, after = (
            percent(side.get(result, Fraction())) for side in (case.before, case.after)
        )
        if not case.before or before == after:
            return (Segment(after),)
        return Segment(before, "removed"), Segment(after, "added")

    def label(case: OddsDiff) -> Redline:
        given = " ".join(f"{name}={value}" for name, value in case.given.items())
        return (
            Segment(
                f"{case.column} ({given})"
                if case.column and len(case.given) > 1
                else given or "any roll"
            ),
        )

    rows = tuple((label(case), *(cell(case, result) for result in results)) for case in cases)
    return MarkedTable(caption, ("With", *(result or "No result" for result in results)), rows)
