"""A dice table's modifiers, overrides and legend. Each is a grid of two columns with no head."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from markupsafe import Markup, escape

from livingrules.dice import rolling
from livingrules.dice.coverage import combinations
from livingrules.dice.formula import Formula
from livingrules.dice.table import DiceTable, Modifier
from livingrules.dice.working import signed
from livingrules.model.book import Row
from livingrules.publish.compose.dice_tables.cells import DiceBlock, DiceCells, TableRemark
from livingrules.publish.compose.grids import GridCell, GridRow, PrintedGrid
from livingrules.publish.compose.inline import flagged

_SIGNS = "*†‡§¶"
_SHIFTS = "Left and right count columns. A shift stops at the table’s edge."
_SHIFTS_PAST_CHART = (
    "Left and right count columns. Shift from the true value, even if it is off the table, "
    "and only then stop at the table’s edge."
)


def modifiers(dice_cells: DiceCells) -> DiceBlock:
    dice = dice_cells.dice
    if dice.is_plain:  # the player's own figure is no rule of the game
        dice = replace(dice, modifiers=tuple(one for one in dice.modifiers if not one.is_as_given))
    sizes = Counter(one.group for one in dice.modifiers if one.group)
    groups = [group for group, size in sizes.items() if size > 1]
    signs = {
        name: _SIGNS[n % len(_SIGNS)] * (n // len(_SIGNS) + 1) for n, name in enumerate(groups)
    }
    lines = (
        GridRow(
            _modifier(dice_cells, one, signs.get(one.group, "")) if one else (),
            dice_cells.row_mark(row),
        )
        for row, one in dice_cells.with_deleted("modifiers", dice.modifiers)
    )
    notes = [f"{sign} Of these, use only the first that applies." for sign in signs.values()]
    if len(dice.modifiers) - sum(sizes.values()) + len(sizes) > 1:
        notes.insert(0, "Use every modifier that applies.")
    legend = [escape(note) for note in notes]
    if any(one.shift for one in dice.modifiers):
        shifts = _SHIFTS_PAST_CHART if dice.shifts_past_chart else _SHIFTS
        legend.insert(0, flagged(escape(shifts), dice_cells.setting_mark("shifts")))
    return _list("modifiers", lines, [TableRemark(Markup(" ").join(legend))] if legend else [])


def overrides(dice_cells: DiceCells) -> DiceBlock:
    lines = (
        GridRow(
            (
                dice_cells.result(one.result, dice_cells.figure(one.result, row, "id", "result")),
                _text(
                    dice_cells.condition(row)
                    + (_optional(dice_cells, row) if one.is_optional else "")
                ),
            )
            if one
            else (),
            dice_cells.row_mark(row),
        )
        for row, one in dice_cells.with_deleted("overrides", dice_cells.dice.overrides)
    )
    return _list("overrides", lines)


def _optional(dice_cells: DiceCells, row: Row) -> Markup:
    words = dice_cells.figure("optional: the table’s result may be kept", row, "optional")
    return Markup(' <i class="aside">({})</i>').format(words)


def results(dice_cells: DiceCells, is_worked_out: bool) -> DiceBlock:
    """What each result means, after the texts of the bands that give it."""
    return _list("results", _legend(dice_cells, is_worked_out))


def _legend(dice_cells: DiceCells, is_worked_out: bool) -> Iterator[GridRow]:
    dice = dice_cells.dice
    for name in dice_cells.results:
        bands = [band.row for band in dice.bands if band.result == name]
        told = [
            dice_cells.condition(row)
            for row in bands
            if row.cells["text"].text or not is_worked_out
        ]
        when = Markup("; ").join(told)
        stop = "" if when.striptags()[-1:] in ".:!?" else "."
        parts = [Markup("<i>{}{}</i>").format(when, stop)] if told else []
        own = [dice.results[name].row] if name in dice.results else []
        parts += filter(None, (dice_cells.words(row, "text") for row in own))
        if parts:
            key = dice_cells.result(name, dice_cells.words(own[0], "id") if own else None)
            yield GridRow((key, _text(Markup(" ").join(parts))), dice_cells.row_mark(*own, *bands))
    for row, result in dice_cells.with_deleted("results", dice.results.values()):
        if not result:
            yield GridRow((), dice_cells.row_mark(row))


def _list(name: str, lines: Iterable[GridRow], remarks: Sequence[TableRemark] = ()) -> DiceBlock:
    rows = tuple(lines)
    return DiceBlock(name, PrintedGrid((), rows) if rows else None, remarks)


def _text(html: Markup) -> GridCell:
    return GridCell(html, "left")


def _modifier(dice_cells: DiceCells, modifier: Modifier, sign: str) -> tuple[GridCell, ...]:
    dice, row = dice_cells.dice, modifier.row
    amounts = []
    if modifier.add:
        amounts.append(
            dice_cells.figure(" to ".join(map(signed, _ends(dice, modifier.add))), row, "add")
        )
    if modifier.shift:
        shifts = " to ".join(map(_shift, _ends(dice, modifier.shift)))
        amounts.append(dice_cells.figure(shifts, row, "shift"))
    if modifier.column:
        heading = (
            None if modifier.column.names else rolling.choose_heading(dice, modifier.column, {})
        )
        amounts.append(
            dice_cells.figure(f"Use {heading.column.title}" if heading else "Column", row, "column")
        )
    text = dice_cells.condition(row) + sign
    cancelled = [
        dice_cells.condition(one.row).striptags()
        for one in dice.modifiers
        if one.id in modifier.cancels
    ]
    if cancelled:
        names = " and ".join(f"“{name.rstrip('.')}”" for name in cancelled)
        text += Markup(' <i class="aside">({})</i>').format(
            dice_cells.figure(f"cancels {names}", row, "cancels")
        )
    return GridCell(Markup(", ").join(amounts) or escape("–"), "center", "amount"), _text(text)


def _ends(dice: DiceTable, formula: Formula) -> list[int]:
    """An amount; or the least and the most, where it hangs on inputs."""
    cases = combinations(dice, rolling.inputs_of(dice, [formula]))
    amounts = {rolling.amount(formula, one) for one in cases if formula.evaluate(one) is not None}
    return sorted({min(amounts, default=0), max(amounts, default=0)})


def _shift(columns: int) -> str:
    return f"{abs(columns)}\u00a0{'left' if columns < 0 else 'right'}" if columns else "0"
