"""A table of bands, worked out: a row for each value of its inputs."""

import math
from fractions import Fraction

from markupsafe import Markup, escape

from livingrules.dice import rolling, working
from livingrules.dice.coverage import modifier_bounds
from livingrules.dice.ranges import Range, runs
from livingrules.dice.table import DiceTable
from livingrules.dice.working import Worked
from livingrules.publish.compose.dice_tables.cells import (
    NO_RESULT,
    DiceBlock,
    DiceCells,
    TableRemark,
)
from livingrules.publish.compose.dice_tables.charts import chance_cell, die_remark, hole_remarks
from livingrules.publish.compose.grids import GridCell, GridRow, PrintedGrid

_MOST_ROWS = 120
_OVERLAP = "Overlap"
_KEY = "Each cell has the totals that give its result, then its odds with no modifier."
_TOO_MANY = "There are too many cases to list: work the result out from its description."
_BY_ROLL = "The unmodified roll counts as well as the total: see each result’s description."
_FAULTS = {
    NO_RESULT: "the table has none for these totals.",
    _OVERLAP: "the table has more than one result for these totals.",
}
_TOTALS = Markup('<span class="totals">{}</span> <span class="chance">{}</span>')


def chart(dice_cells: DiceCells) -> DiceBlock:
    dice = dice_cells.dice
    inputs = working.band_inputs(dice)
    mark = dice_cells.row_mark(*dice_cells.rows("bands"), *(one.row for one in inputs))
    if not can_be_worked_out(dice):
        reason = _BY_ROLL if _hangs_on_roll(dice) else _TOO_MANY
        return DiceBlock(
            "bands", None, [die_remark(dice_cells, reason), *hole_remarks(dice_cells)], mark
        )
    rows = working.worked_out(dice)
    results = list(dict.fromkeys(band.result for band in dice.bands))
    least, most = modifier_bounds(dice)
    reach = range(min(dice.die.chances) + least, max(dice.die.chances) + most + 1)
    faults = [_faults(dice, row, reach) for row in rows]
    kinds = [kind for kind in _FAULTS if any(kind in found for found in faults)]
    head = (
        *map(dice_cells.result, results),
        *(dice_cells.result(None, escape(kind)) for kind in kinds),
    )
    lines = (
        GridRow(
            (
                *_values(row),
                *(_totals(row.totals.get(name), row.odds.get(name)) for name in results),
                *(_fault(dice, found.get(kind, [])) for kind in kinds),
            )
        )
        for row, found in zip(rows, faults, strict=True)
    )
    remarks = [
        die_remark(dice_cells, _KEY),
        *(
            TableRemark(Markup("<b>{}:</b> {}").format(one, _FAULTS[one]), "", True)
            for one in kinds
        ),
        *hole_remarks(dice_cells),
    ]
    return DiceBlock(
        "bands", PrintedGrid((*_titles(dice_cells), *head), tuple(lines)), remarks, mark
    )


def odds(dice_cells: DiceCells) -> DiceBlock:
    rows = working.worked_out(dice_cells.dice) if _has_few_rows(dice_cells.dice) else []
    names = [name for name in (*dice_cells.results, None) if any(name in row.odds for row in rows)]
    lines = (
        GridRow((*_values(row), *(chance_cell(row.odds.get(name)) for name in names)))
        for row in rows
    )
    grid = PrintedGrid((*_titles(dice_cells), *map(dice_cells.result, names)), tuple(lines))
    return DiceBlock("odds", grid if rows else None)


def can_be_worked_out(dice: DiceTable) -> bool:
    return _has_few_rows(dice) and not _hangs_on_roll(dice)


def _has_few_rows(dice: DiceTable) -> bool:
    return math.prod(len(one.values) for one in working.band_inputs(dice)) <= _MOST_ROWS


def _hangs_on_roll(dice: DiceTable) -> bool:
    """Then a total alone does not give the result."""
    is_modified = any(modifier.add for modifier in dice.modifiers)
    return is_modified and any("roll" in band.when.names for band in dice.bands)


def _titles(dice_cells: DiceCells) -> list[GridCell]:
    return [
        GridCell(dice_cells.words(one.row, "title") or escape(one.id), "center")
        for one in working.band_inputs(dice_cells.dice)
    ]


def _values(row: Worked) -> list[GridCell]:
    return [
        GridCell(
            escape(str(value).replace("-", "−") if isinstance(value, int) else value),
            "center",
            "total",
        )
        for value in row.values.values()
    ]


def _totals(ranges: list[Range] | None, chance: Fraction | None, look: str = "") -> GridCell:
    totals = ", ".join(map(str, ranges or ())) or "–"
    percent = working.percent(chance or Fraction()) if ranges or chance else ""
    return GridCell(_TOTALS.format(totals, percent), "center", look)


def _fault(dice: DiceTable, totals: list[int]) -> GridCell:
    chance = sum((dice.die.chances.get(total, Fraction()) for total in totals), Fraction())
    return _totals(runs(totals), chance, "hole" if totals else "")


def _faults(dice: DiceTable, row: Worked, reach: range) -> dict[str, list[int]]:
    """The totals that can come up and have no single result."""
    found: dict[str, list[int]] = {}
    values = {**rolling.defaults(dice), **row.values}
    for total in reach:
        outcome = rolling.outcome(dice, values, None, total, total)
        if outcome.result is None:
            found.setdefault(_OVERLAP if outcome.sources else NO_RESULT, []).append(total)
    return found
