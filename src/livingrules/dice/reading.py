"""A table's cells, as corrected, read as a dice table."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from livingrules.dice import formula
from livingrules.dice.formula import Formula, FormulaError, Type, Value, read_number
from livingrules.dice.ranges import Range, read_range
from livingrules.dice.table import (
    Case,
    ChartColumn,
    ChartRow,
    DiceTable,
    Die,
    Input,
    Modifier,
    Result,
)
from livingrules.model.book import Grid, Row, Table
from livingrules.model.diagnostics import Diagnostic, LivingRulesError, choices_hint, error
from livingrules.model.edition import Edition
from livingrules.patch.expand import fill

MAX_VALUES = 1000
MAX_ROWS = 200
COLOURS = ("green", "lime", "yellow", "orange", "red", "purple", "blue", "grey")
RESERVED = ("roll", "total", "and", "or", "not", "in", "min", "max", "ceil", "floor", "abs")
_DIE_HINT = "write its range (0-9, 1-10) or its dice (1d6, 2d6), up to 10 dice and 100 faces"


def read_dice_table(table: Table, edition: Edition) -> DiceTable:
    """Raises all the table's faults together."""
    reader = _Reader(table, edition)
    dice = reader.read()
    if reader.problems:
        raise LivingRulesError(*reader.problems)
    return dice


def read_die(text: str) -> Die | None:
    if text.lower() == "d6d6":
        return Die(text, {10 * a + b: Fraction(1, 36) for a in range(1, 7) for b in range(1, 7)})
    if faces_shown := {"1-0": 10, "01-00": 100}.get(text.replace("–", "-")):
        return Die(text, dict.fromkeys(range(1, faces_shown + 1), Fraction(1, faces_shown)), True)
    dice = re.fullmatch(r"([1-9]|10)?[dD]([1-9][0-9]?|100)", text)
    span = None if dice else read_range(text)
    if dice:
        count, faces = int(dice[1] or 1), range(1, int(dice[2]) + 1)
    elif span and span.low is not None and span.high is not None and 0 < span.high - span.low < 100:
        count, faces = 1, range(span.low, span.high + 1)
    else:
        return None
    ways = Counter({0: 1})
    for _ in range(count):
        ways = sum(
            (Counter({total + face: n for total, n in ways.items()}) for face in faces), Counter()
        )
    return Die(
        str(span) if span else text,
        {total: Fraction(ways[total], ways.total()) for total in sorted(ways)},
    )


def read_totals(text: str, die: Die) -> Range | None:
    top = str(max(die.chances, default=0))
    return read_range(re.sub(r"(?<![0-9])0+$", top, text) if die.tops_at_zero else text)


def read_value(typed: str, values: Sequence[int] | Sequence[str]) -> Value:
    """The input's value that was typed so, or None."""
    number = read_number(typed)
    return next((one for one in values if str(one).lower() == typed.lower() or one == number), None)


class _Reader:
    def __init__(self, table: Table, edition: Edition) -> None:
        self._table, self._edition = table, edition
        self.problems: list[Diagnostic] = []
        self._scope: dict[str, Sequence[str] | None] = {}

    def read(self) -> DiceTable:
        table = self._table
        die = read_die(table.settings["die"].text)
        if die is None:
            self._fault(None, "die", f'"{table.settings["die"].text}" is no die', _DIE_HINT)
        inputs = {one.id: one for row in self._rows("inputs") if (one := self._input(row))}
        modifiers = tuple(map(self._modifier, self._rows("modifiers")))
        column = self._formula(None, "column", None)
        self._scope |= {"roll": None, "total": None}
        die = die or Die("", {})
        dice = DiceTable(
            table=table,
            die=die,
            inputs=inputs,
            modifiers=modifiers,
            column=column,
            headings=self._headings(table.grid),
            lines=tuple(line for row in self._rows("rows") if (line := self._line(row, die))),
            bands=self._cases("bands"),
            overrides=self._cases("overrides"),
            holes=self._cases("holes"),
            results={self._cell(row, "id"): self._result(row) for row in self._rows("results")},
        )
        self._check_form(dice)
        return dice

    def _rows(self, part: str) -> Sequence[Row]:
        rows = self._table.parts.get(part, Grid()).live_rows
        if len(rows) > MAX_ROWS:
            self._fault(
                None, "", f"it has more than {MAX_ROWS} {part}", "split it into several tables"
            )
        return rows[:MAX_ROWS]

    def _cell(self, row: Row | None, column: str) -> str:
        text = (row.cells if row else self._table.settings).get(column)
        return fill(text, self._edition, markdown=False).text if text else ""

    def _fault(self, row: Row | None, column: str, message: str, hint: str) -> None:
        text = (row.cells if row else self._table.settings).get(column)
        place = self._edition.game.place_in(text, 0) if text and text.text else None
        self.problems.append(
            error(place or (row or self._table).place, f"table {self._table.id}: {message}", hint)
        )

    def _formula(self, row: Row | None, column: str, wanted: Type | None) -> Formula | None:
        typed = self._cell(row, column)
        if (
            column == "column"
            and typed not in self._scope
            and any(c.id == typed for c in self._table.grid.columns)
        ):
            return Formula("word", lambda values: typed)
        try:
            return formula.parse(typed, self._scope, wanted) if typed else None
        except FormulaError as fault:
            self._fault(row, column, f'bad formula "{typed[:60]}": {fault.message}', fault.hint)
            return None

    def _input(self, row: Row) -> Input | None:
        name, typed = self._cell(row, "id"), self._cell(row, "values")
        if name in RESERVED or not re.fullmatch(r"[^\W\d]\w*(?:-[^\W\d]\w*)*", name):
            hint = f"start it with a letter, and use none of: {', '.join(RESERVED)}"
            self._fault(row, "id", f'an input cannot be called "{name}"', hint)
            return None
        words = tuple(dict.fromkeys(filter(None, (word.strip() for word in typed.split(",")))))
        spans = [span.ends for word in words if (span := read_range(word)) and len(span.ends) == 2]
        is_numeric = len(spans) == len(words)
        if sum(high - low + 1 for low, high in spans) > MAX_VALUES or not (len(words) > 1 or spans):
            hint = f"give a range (1-3) or a list ([yes, no]), of {MAX_VALUES:,} values at most"
            self._fault(row, "values", f'input {name} has no usable "values"', hint)
            self._scope[name] = None
            return None
        values = (
            tuple(sorted({n for low, high in spans for n in range(low, high + 1)}))
            if is_numeric
            else words
        )
        self._scope[name] = None if is_numeric else words
        default = read_value(self._cell(row, "default"), values)
        if default is None and self._cell(row, "default"):
            self._fault(
                row, "default", f"the default of {name} is none of its values", f"they are: {typed}"
            )
        return Input(name, self._cell(row, "title") or name, values, typed, default, row)

    def _modifier(self, row: Row) -> Modifier:
        name = self._cell(row, "id")
        cancels = tuple(
            filter(None, (word.strip() for word in self._cell(row, "cancels").split(",")))
        )
        known = [self._cell(other, "id") for other in self._table.parts["modifiers"].live_rows]
        for other in cancels:
            if other not in known:
                self._fault(
                    row,
                    "cancels",
                    f'unknown modifier "{other}"',
                    choices_hint(other, known, "modifiers"),
                )
        if not any(self._cell(row, column) for column in ("add", "shift", "column", "cancels")):
            self._fault(
                row,
                "id",
                f"modifier {name} does nothing",
                'give it "add", "shift", "column" or "cancels"',
            )
        return Modifier(
            id=name,
            text=self._cell(row, "text") or self._cell(row, "when") or name,
            when=self._formula(row, "when", "condition"),
            unless=self._formula(row, "unless", "condition"),
            add=self._formula(row, "add", "number"),
            shift=self._formula(row, "shift", "number"),
            column=self._formula(row, "column", None),
            group=self._cell(row, "group"),
            cancels=cancels,
            row=row,
        )

    def _headings(self, grid: Grid) -> tuple[ChartColumn, ...]:
        columns = [column for column in grid.columns if column.id != grid.key]
        as_odds = any(":" in column.id for column in columns)
        # Beside 3:1, "2-1" can only be odds too.
        odds = [
            read_number(re.sub(r"(?<=[0-9])[-–]", ":", column.id).rstrip("+")) for column in columns
        ]
        return tuple(
            ChartColumn(column, None, ratio)
            if as_odds
            else ChartColumn(column, read_range(column.id), None)
            for column, ratio in zip(columns, odds, strict=True)
        )

    def _line(self, row: Row, die: Die) -> ChartRow | None:
        key = self._table.grid.key
        totals = read_totals(self._cell(row, key), die)
        if totals is None:
            hint = "write it like 3, 2-5, 7+ or ≤0"
            self._fault(row, key, f'"{self._cell(row, key)}" is no total or range of totals', hint)
            return None
        return ChartRow(
            totals, {name: self._cell(row, name) for name in row.cells if name != key}, row
        )

    def _cases(self, part: str) -> tuple[Case, ...]:
        cases = []
        for row in self._rows(part):
            name = self._cell(row, "id")
            if not self._cell(row, "when"):
                self._fault(
                    row, "id", f'{name} has no "when"', "give its condition, like total <= 0"
                )
            elif when := self._formula(row, "when", "condition"):
                result = "" if part == "holes" else self._cell(row, "result") or name
                text = self._cell(row, "text")
                cases.append(Case(name, when, result, text, row, self._is_optional(row)))
        return tuple(cases)

    def _is_optional(self, row: Row) -> bool:
        typed = self._cell(row, "optional")
        if typed not in ("", "yes", "no"):
            self._fault(row, "optional", f'"optional" cannot be "{typed}"', "write yes or no")
        return typed == "yes"

    def _result(self, row: Row) -> Result:
        colour = self._cell(row, "colour")
        if colour and colour not in COLOURS:
            self._fault(
                row,
                "colour",
                f'unknown colour "{colour}"',
                choices_hint(colour, COLOURS, "colours"),
            )
        return Result(self._cell(row, "id"), self._cell(row, "text"), colour, row)

    def _check_form(self, dice: DiceTable) -> None:
        if self.problems:
            return
        if bool(dice.lines and dice.headings) == bool(dice.bands):
            self._fault(
                None,
                "",
                "it needs either rows or bands",
                'give it "columns" and "rows", or "bands"',
            )
        elif len(dice.headings) > 1 and dice.column is None:
            self._fault(
                None,
                "",
                "nothing chooses its column",
                'name an input with "column:", or give a formula',
            )
