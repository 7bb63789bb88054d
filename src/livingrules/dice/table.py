"""A dice table, ready to roll on. Each entry keeps the `row` that it was read from."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from livingrules.dice.formula import Formula, Number, Value
from livingrules.dice.ranges import Range
from livingrules.model.book import Column, Row, Table


@dataclass(frozen=True)
class Die:
    """The die or dice that a table is rolled with. `chances` are by natural roll, lowest first.

    A die that `tops_at_zero` shows its highest roll as 0 or 00.
    """

    name: str
    chances: Mapping[int, Fraction]
    tops_at_zero: bool = False

    @property
    def has_gaps(self) -> bool:
        return len(self.chances) <= max(self.chances) - min(self.chances)


@dataclass(frozen=True)
class Input:
    """A value that the player gives before rolling."""

    id: str
    title: str
    values: tuple[int, ...] | tuple[str, ...]
    allowed: str  # as typed, such as "1-3"
    default: Value
    row: Row


@dataclass(frozen=True)
class Modifier:
    """A modifier of a dice table.

    It adds to the roll, shifts the column, or names the column to use.
    Of those in one `group`, only the first that applies counts.
    """

    id: str
    text: str
    when: Formula | None
    unless: Formula | None
    add: Formula | None
    shift: Formula | None
    column: Formula | None
    group: str
    cancels: tuple[str, ...]
    row: Row

    @property
    def is_as_given(self) -> bool:
        """Whether it only passes on the input of its own name, with no words and no change."""
        cells = self.row.cells
        is_changed = any(p.added or p.removed for cell in cells.values() for p in cell.pieces)
        return self.id in (cells["add"].text, cells["shift"].text) and not (
            cells["text"].text or is_changed
        )

    @property
    def reason(self) -> str:
        """What a roll's working says of it."""
        return f"the {self.id} that you gave" if self.is_as_given else self.text

    @property
    def names(self) -> frozenset[str]:
        formulas = (self.when, self.unless, self.add, self.shift, self.column)
        return frozenset().union(*(formula.names for formula in formulas if formula))


@dataclass(frozen=True)
class Case:
    """A band or an override, which gives a result; or an acknowledged hole, which gives none.

    An override that `is_optional` leaves the table's result standing, for the player to choose.
    """

    id: str
    when: Formula
    result: str
    text: str
    row: Row
    is_optional: bool


@dataclass(frozen=True)
class ChartRow:
    """A row of the chart: the totals that it is for, and its results by column id."""

    totals: Range
    results: Mapping[str, str]
    row: Row


@dataclass(frozen=True)
class ChartColumn:
    """A column of results. It is chosen by its id, by a `span` of numbers, or from `odds` up."""

    column: Column
    span: Range | None
    odds: Number | None


@dataclass(frozen=True)
class Result:
    """A result that a dice table can give."""

    id: str
    text: str
    colour: str
    row: Row


@dataclass(frozen=True)
class DiceTable:
    """A table to roll on. It has `lines` under `headings`, or else `bands`."""

    table: Table
    die: Die
    inputs: Mapping[str, Input]
    modifiers: tuple[Modifier, ...]
    column: Formula | None
    headings: tuple[ChartColumn, ...]
    lines: tuple[ChartRow, ...]
    bands: tuple[Case, ...]
    overrides: tuple[Case, ...]
    holes: tuple[Case, ...]
    results: Mapping[str, Result]

    @property
    def shifts_past_chart(self) -> bool:
        """Whether odds beyond the chart are shifted first, and only then stop at its edge."""
        return self.table.setting("shifts") == "past-chart"

    @property
    def is_plain(self) -> bool:
        """Whether it is a copy of a printed chart, and prints as no more than that."""
        return self.table.setting("look", "coloured") != "coloured"

    @cached_property
    def headings_by_odds(self) -> list[tuple[Number, list[ChartColumn]]]:
        """From the lowest odds up."""
        ratios = sorted({one.odds for one in self.headings if one.odds is not None})
        return [(ratio, [one for one in self.headings if one.odds == ratio]) for ratio in ratios]
