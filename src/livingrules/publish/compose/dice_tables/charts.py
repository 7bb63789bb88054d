"""A dice table of rows and columns, and its odds."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise

from markupsafe import Markup, escape

from livingrules.dice import working
from livingrules.dice.ranges import Range
from livingrules.dice.table import ChartRow
from livingrules.publish.compose.dice_tables.cells import DiceBlock, DiceCells, TableRemark
from livingrules.publish.compose.grids import GridCell, GridRow, PrintedGrid
from livingrules.publish.compose.inline import flagged

_FAR = 10**7  # past any total that can be typed


def chart(dice_cells: DiceCells) -> DiceBlock:
    dice, grid = dice_cells.dice, dice_cells.dice.table.grid
    key = next(column for column in grid.columns if column.id == grid.key)
    lines = (
        GridRow(_cells(dice_cells, line) if line else (), dice_cells.row_mark(row))
        for row, line in dice_cells.with_deleted("rows", dice.lines)
    )
    ranges = [line.totals for line in dice.lines]
    is_open = any(one.low is None for one in ranges) and any(one.high is None for one in ranges)
    remarks = [
        die_remark(dice_cells, "" if is_open else "A total past either end reads the nearest row."),
        *(TableRemark(escape(words), is_warning=True) for words in _faults(ranges)),
        *hole_remarks(dice_cells),
    ]
    printed = PrintedGrid(_head(dice_cells, key.title), tuple(lines))
    return DiceBlock("chart", printed, remarks, dice_cells.setting_mark("column"))


def odds(dice_cells: DiceCells) -> DiceBlock:
    """A row for each result, under the chart's own columns."""
    columns = [worked.odds for worked in working.worked_out(dice_cells.dice)]
    lines = (
        GridRow((dice_cells.result(name), *(chance_cell(column.get(name)) for column in columns)))
        for name in (*dice_cells.results, None)
        if any(name in column for column in columns)
    )
    head = _head(dice_cells, "Result")
    if len(columns) == 1:
        head = (head[0], GridCell(escape("Chance"), "center"))
    return DiceBlock("odds", PrintedGrid(head, tuple(lines)))


def chance_cell(chance: Fraction | None) -> GridCell:
    return GridCell(escape(working.percent(chance) if chance else "–"), "center")


def die_remark(dice_cells: DiceCells, more: str) -> TableRemark:
    die = flagged(escape(dice_cells.dice.die.name), dice_cells.setting_mark("die"))
    form = (
        "Roll <b>{}</b>. {}"
        if "d" in dice_cells.dice.die.name.lower()
        else "Roll one die, <b>{}</b>. {}"
    )
    return TableRemark(Markup(form).format(die, more))


def hole_remarks(dice_cells: DiceCells) -> list[TableRemark]:
    return [
        TableRemark(dice_cells.condition(hole.row), dice_cells.row_mark(hole.row), is_warning=True)
        for hole in dice_cells.dice.holes
    ]


def _head(dice_cells: DiceCells, corner: str) -> tuple[GridCell, ...]:
    columns = (heading.column for heading in dice_cells.dice.headings)
    titles = [(corner, ()), *((column.title, column.under) for column in columns)]
    return tuple(GridCell(escape(t), "center", under=tuple(map(escape, u))) for t, u in titles)


def _cells(dice_cells: DiceCells, line: ChartRow) -> tuple[GridCell, ...]:
    names = (heading.column.id for heading in dice_cells.dice.headings)
    results = (
        dice_cells.result(line.results[name], dice_cells.words(line.row, name))
        if line.results[name]
        else dice_cells.result(None)
        for name in names
    )
    return GridCell(
        dice_cells.words(line.row, dice_cells.dice.table.grid.key), "center", "total"
    ), *results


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
