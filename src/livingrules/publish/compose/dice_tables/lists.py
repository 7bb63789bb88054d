"""A dice table's modifiers, overrides and legend. Each is a grid of two columns with no head."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from markupsafe import Markup, escape

from livingrules.dice import rolling
from livingrules.dice.coverage import combinations
from livingrules.dice.formula import Formula
from livingrules.dice.table import DiceTable, Modifier
from livingrules.dice.working import signed
from livingrules.model.book import Row
from livingrules.publish.compose.dice_tables.cells import Block, Pen, Remark
from livingrules.publish.compose.grids import Cell, Line, PrintedGrid
from livingrules.publish.compose.inline import flagged

_SIGNS = "*†‡§¶"
_SHIFTS = "Left and right count columns. A shift stops at the table’s edge."
_SHIFTS_PAST_CHART = (
    "Left and right count columns. Shift from the true value, even if it is off the table, "
    "and only then stop at the table’s edge."
)


def modifiers(pen: Pen) -> Block:
    dice = pen.dice
    sizes = Counter(one.group for one in dice.modifiers if one.group)
    groups = [group for group, size in sizes.items() if size > 1]
    signs = {
        name: _SIGNS[n % len(_SIGNS)] * (n // len(_SIGNS) + 1) for n, name in enumerate(groups)
    }
    lines = (
        Line(_modifier(pen, one, signs.get(one.group, "")) if one else (), pen.row_mark(row))
        for row, one in pen.with_deleted("modifiers", dice.modifiers)
    )
    notes = [f"{sign} Of these, use only the first that applies." for sign in signs.values()]
    if len(dice.modifiers) - sum(sizes.values()) + len(sizes) > 1:
        notes.insert(0, "Use every modifier that applies.")
    legend = [escape(note) for note in notes]
    if any(one.shift for one in dice.modifiers):
        shifts = _SHIFTS_PAST_CHART if dice.shifts_past_chart else _SHIFTS
        legend.insert(0, flagged(escape(shifts), pen.setting_mark("shifts")))
    return _list("modifiers", lines, [Remark(Markup(" ").join(legend))] if legend else [])


def overrides(pen: Pen) -> Block:
    lines = (
        Line(
            (
                pen.result(one.result, pen.figure(one.result, row, "id", "result")),
                _text(pen.condition(row) + (_optional(pen, row) if one.is_optional else "")),
            )
            if one
            else (),
            pen.row_mark(row),
        )
        for row, one in pen.with_deleted("overrides", pen.dice.overrides)
    )
    return _list("overrides", lines)


def _optional(pen: Pen, row: Row) -> Markup:
    words = pen.figure("optional: the table’s result may be kept", row, "optional")
    return Markup(' <i class="aside">({})</i>').format(words)


def results(pen: Pen, is_worked_out: bool) -> Block:
    """What each result means, after the texts of the bands that give it."""
    return _list("results", _legend(pen, is_worked_out))


def _legend(pen: Pen, is_worked_out: bool) -> Iterator[Line]:
    dice = pen.dice
    for name in pen.results:
        bands = [band.row for band in dice.bands if band.result == name]
        told = [pen.condition(row) for row in bands if row.cells["text"].text or not is_worked_out]
        when = Markup("; ").join(told)
        stop = "" if when.striptags()[-1:] in ".:!?" else "."
        parts = [Markup("<i>{}{}</i>").format(when, stop)] if told else []
        own = [dice.results[name].row] if name in dice.results else []
        parts += filter(None, (pen.words(row, "text") for row in own))
        if parts:
            key = pen.result(name, pen.words(own[0], "id") if own else None)
            yield Line((key, _text(Markup(" ").join(parts))), pen.row_mark(*own, *bands))
    for row, result in pen.with_deleted("results", dice.results.values()):
        if not result:
            yield Line((), pen.row_mark(row))


def _list(name: str, lines: Iterable[Line], remarks: Sequence[Remark] = ()) -> Block:
    rows = tuple(lines)
    return Block(name, PrintedGrid((), rows) if rows else None, remarks)


def _text(html: Markup) -> Cell:
    return Cell(html, "left")


def _modifier(pen: Pen, modifier: Modifier, sign: str) -> tuple[Cell, ...]:
    dice, row = pen.dice, modifier.row
    amounts = []
    if modifier.add:
        amounts.append(pen.figure(" to ".join(map(signed, _ends(dice, modifier.add))), row, "add"))
    if modifier.shift:
        shifts = " to ".join(map(_shift, _ends(dice, modifier.shift)))
        amounts.append(pen.figure(shifts, row, "shift"))
    if modifier.column:
        heading = (
            None if modifier.column.names else rolling.choose_heading(dice, modifier.column, {})
        )
        amounts.append(
            pen.figure(f"Use {heading.column.title}" if heading else "Column", row, "column")
        )
    text = pen.condition(row) + sign
    cancelled = [
        pen.condition(one.row).striptags() for one in dice.modifiers if one.id in modifier.cancels
    ]
    if cancelled:
        names = " and ".join(f"“{name.rstrip('.')}”" for name in cancelled)
        text += Markup(' <i class="aside">({})</i>').format(
            pen.figure(f"cancels {names}", row, "cancels")
        )
    return Cell(Markup(", ").join(amounts) or escape("–"), "center", "amount"), _text(text)


def _ends(dice: DiceTable, formula: Formula) -> list[int]:
    """An amount; or the least and the most, where it hangs on inputs."""
    cases = combinations(dice, rolling.inputs_of(dice, [formula]))
    amounts = {rolling.amount(formula, one) for one in cases if formula.evaluate(one) is not None}
    return sorted({min(amounts, default=0), max(amounts, default=0)})


def _shift(columns: int) -> str:
    return f"{abs(columns)}\u00a0{'left' if columns < 0 else 'right'}" if columns else "0"
