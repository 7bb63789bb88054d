"""What all parts of a printed dice table share: its words, its marks and its results' colours."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from markupsafe import Markup, escape

from livingrules.dice.table import Case, ChartRow, DiceTable, Modifier, Result
from livingrules.model.book import UNKNOWN_CELL, Grid, Row
from livingrules.model.edition import Edition
from livingrules.model.tracked import Tracked
from livingrules.publish.compose.grids import GridCell, PrintedGrid
from livingrules.publish.compose.inline import flagged
from livingrules.publish.compose.marks import Mark, Origin, mark_of

NO_RESULT = "No result"
_SHADES = ("shade-1", "shade-3", "shade-2", "shade-5", "shade-4", "shade-6")
_NO_EFFECT = ("", "-", "–", "—", "•", "·", UNKNOWN_CELL)
_NAME = re.compile(r"[^\W\d]\w*(?:-[^\W\d]\w*)*")
_Entry = TypeVar("_Entry", ChartRow, Modifier, Case, Result)


@dataclass(frozen=True)
class TableRemark:
    """A line under a grid. A warning is of a hole or an overlap."""

    html: Markup
    mark: Mark = ""
    is_warning: bool = False


@dataclass(frozen=True)
class DiceBlock:
    """One printed part of a dice table.

    `name` is chart, bands, odds, modifiers, overrides or results.
    """

    name: str
    grid: PrintedGrid | None
    remarks: Sequence[TableRemark] = ()
    mark: Mark = ""


@dataclass(frozen=True)
class DiceCells:
    """The cells of a dice table, as they are printed.

    `write` gives a cell as marked HTML; it is told which change added the cell's whole row.
    """

    dice: DiceTable
    edition: Edition
    origin: Origin
    write: Callable[[Tracked, str | None, bool], Markup]

    def words(self, row: Row, column: str) -> Markup:
        author = row.added_by or self.origin.change
        return self.write(row.cells[column], author, column == "text")

    def figure(self, text: str, row: Row, *columns: str) -> Markup:
        """Words worked out from those cells, and marked if any of them changed."""
        origin = Origin(row.added_by or self.origin.change, self.origin.variant)
        return flagged(escape(text), self._mark(origin, (row.cells[name] for name in columns)))

    def condition(self, row: Row) -> Markup:
        """A row's text; for want of one, its condition, with the inputs by their titles."""
        if row.cells["text"].text:
            return self.words(row, "text")
        when, unless = (row.cells.get(name, Tracked()).text for name in ("when", "unless"))
        typed = f"{when} unless {unless}".strip() if unless else when
        titles = {name: one.title for name, one in self.dice.inputs.items()}
        words = _NAME.sub(lambda name: titles.get(name[0], name[0]), typed)
        for sign, printed in (("<=", "≤"), (">=", "≥"), ("!=", "≠"), ("==", "="), ("*", "×")):
            words = words.replace(sign, printed)
        return self.figure(words or row.cells["id"].text, row, "when")

    def row_mark(self, *rows: Row) -> Mark:
        """For rows that are new or gone, or have any changed cell, printed or not."""
        marks = (
            mark_of(self.edition, row.deleted_by)
            or self.origin.mark_of(self.edition, row.added_by)
            or self._mark(self.origin, row.cells.values())
            for row in rows
        )
        return next(filter(None, marks), "")

    def setting_mark(self, name: str) -> Mark:
        return self._mark(self.origin, [self.dice.table.settings.get(name, Tracked())])

    def rows(self, part: str) -> Sequence[Row]:
        return self.dice.table.parts.get(part, Grid()).rows

    def with_deleted(
        self, part: str, entries: Iterable[_Entry]
    ) -> Iterator[tuple[Row, _Entry | None]]:
        """A part's entries, and among them None for each row whose deletion is marked."""
        by_uid = {entry.row.uid: entry for entry in entries}
        for row in self.rows(part):
            if row.uid in by_uid or self.edition.is_marked(row.deleted_by):
                yield row, by_uid.get(row.uid)

    def result(self, name: str | None, html: Markup | None = None) -> GridCell:
        """A result's words on its colour."""
        if name is None:
            return GridCell(html or escape(NO_RESULT), "center", "hole")
        return GridCell(html or escape(name), "center", f"result {self.colours.get(name, 'plain')}")

    @cached_property
    def results(self) -> list[str]:
        """Those of the legend, then the others as they come."""
        dice = self.dice
        cells = (result for line in dice.lines for result in line.results.values())
        cases = (case.result for case in (*dice.bands, *dice.overrides))
        return list(filter(None, dict.fromkeys([*dice.results, *cells, *cases])))

    @cached_property
    def colours(self) -> dict[str, str]:
        """A result with no colour gets a shade, if enough go round. A hue would imply meaning."""
        stated = {name: one.colour for name, one in self.dice.results.items() if one.colour}
        wanting = [name for name in self.results if name not in (*stated, *_NO_EFFECT)]
        shaded = wanting if len(wanting) <= len(_SHADES) else []
        return stated | dict(zip(shaded, _SHADES, strict=False))

    def _mark(self, origin: Origin, texts: Iterable[Tracked]) -> Mark:
        changes = (piece.removed or piece.added for text in texts for piece in text.pieces)
        return next(filter(None, (origin.mark_of(self.edition, one) for one in changes)), "")
