"""A dice table of rows and columns, and its odds."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise

from markupsafe import Markup, escape

from livingrules.dice import working
from livingrules.dice.ranges import Range
from livingrules.dice.table import Line as ChartLine
from livingrules.publish.compose.dice_tables.cells import Block, Pen, Remark
from livingrules.publish.compose.grids import Cell, Line, PrintedGrid
from livingrules.publish.compose.inline import flagged

_FAR = 10**7  # past any total that can be typed


def chart(pen: Pen) -> Block:
    dice, grid = pen.dice, pen.dice.table.grid
    key = next(column for column in grid.columns if column.id == grid.key)
    lines = (
        Line(_cells(pen, line) if line else (), pen.row_mark(row))
        for row, line in pen.with_deleted("rows", dice.lines)
    )
    ranges = [line.totals for line in dice.lines]
    is_open = any(one.low is None for one in ranges) and any(one.high is None for one in ranges)
    remarks = [
        die_remark(pen, "" if is_open else "A total past either end reads the nearest row."),
        *(Remark(escape(words), is_warning=True) for words in _faults(ranges)),
        *hole_remarks(pen),
    ]
    printed = PrintedGrid(_head(pen, key.title), tuple(lines))
    return Block("chart", printed, remarks, pen.setting_mark("column"))


def odds(pen: Pen) -> Block:
    """A row for each result, under the chart's own columns."""
    columns = [worked.odds for worked in working.worked_out(pen.dice)]
    lines = (
        Line((pen.result(name), *(chance_cell(column.get(name)) for column in columns)))
        for name in (*pen.results, None)
        if any(name in column for column in columns)
    )
    head = _head(pen, "Result")
    if len(columns) == 1:
        head = (head[0], Cell(escape("Chance"), "center"))
    return Block("odds", PrintedGrid(head, tuple(lines)))


def chance_cell(chance: Fraction | None) -> Cell:
    return Cell(escape(working.percent(chance) if chance else "–"), "center")


def die_remark(pen: Pen, more: str) -> Remark:
    die = flagged(escape(pen.dice.die.name), pen.setting_mark("die"))
    form = (
        "Roll <b>{}</b>. {}" if "d" in pen.dice.die.name.lower() else "Roll one die, <b>{}</b>. {}"
    )
    return Remark(Markup(form).format(die, more))


def hole_remarks(pen: Pen) -> list[Remark]:
    return [
        Remark(pen.condition(hole.row), pen.row_mark(hole.row), is_warning=True)
        for hole in pen.dice.holes
    ]


def _head(pen: Pen, corner: str) -> tuple[Cell, ...]:
    titles = (corner, *(heading.column.title for heading in pen.dice.headings))
    return tuple(Cell(escape(title), "center") for title in titles)


def _cells(pen: Pen, line: ChartLine) -> tuple[Cell, ...]:
    names = (heading.column.id for heading in pen.dice.headings)
    results = (
        pen.result(line.results[name], pen.words(line.row, name))
        if line.results[name]
        else pen.result(None)
        for name in names
    )
    return Cell(pen.words(line.row, pen.dice.table.grid.key), "center", "total"), *results


def _faults(ranges: Sequence[Range]) -> Iterator[str]:
    spans = sorted(
        (-_FAR if one.low is None else one.low, _FAR if one.high is None else one.high)
        for one in ranges
    )
    reach = -_FAR
    for (_, high), (low, _) in pairwise(spans):
        reach = max(reach, high)
        if low > reach + 1:
            yield f"No row has a total of {Range(reach + 1, low - 1)}."
    shared = ((low, min(a, b)) for (_, a), (low, b) in combinations(spans, 2) if low <= a)
    for low, high in dict.fromkeys(shared):
        totals = Range(None if low == -_FAR else low, None if high == _FAR else high)
        yield f"More than one row has a total of {totals}."
