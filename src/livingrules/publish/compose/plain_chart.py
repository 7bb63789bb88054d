"""A table's own rows and columns as they print, with its styles and merged cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from markupsafe import Markup, escape

from livingrules.model.book import CellLook, Column, Row, Table
from livingrules.model.diagnostics import Place
from livingrules.model.edition import Edition
from livingrules.model.tracked import Tracked
from livingrules.publish.compose.grids import GridCell, GridRow, PrintedGrid
from livingrules.publish.compose.marks import Mark, Origin, mark_of


@dataclass(frozen=True)
class PlainChart:
    """`write` gives a cell as marked HTML, as for `DiceCells`; `write_title` a column's title."""

    table: Table
    edition: Edition
    origin: Origin
    write: Callable[[Tracked, str | None, bool], Markup]
    write_title: Callable[[str, Place | None], Markup]

    def grid(self) -> PrintedGrid:
        grid = self.table.grid
        rows = [r for r in grid.rows if not r.deleted_by or self.edition.is_marked(r.deleted_by)]
        head = tuple(map(self._head, grid.printed_columns))
        printed = PrintedGrid(head, tuple(map(self._line, rows)))
        return _turned(printed) if self.table.setting("look") == "across" else printed

    def _head(self, column: Column) -> GridCell:
        under = tuple(self.write_title(title, self.table.place) for title in column.under)
        return GridCell(self.write_title(column.title, self.table.place), under=under)

    def _line(self, row: Row) -> GridRow:
        if row.deleted_by:
            return GridRow((), mark_of(self.edition, row.deleted_by))
        columns, cells = self.table.grid.printed_columns, []
        for column in columns:
            text = row.cells[column.id]
            # A cell that is only a number, such as 1.5, is a value, unless its column is of rules.
            cites = " " in text.text or "rule" in column.id.lower()
            look = row.looks.get(column.id, CellLook())
            html = _styled(self.write(text, self.origin.change, cites), look)
            cells.append(GridCell(html, look=look.style or column.style))
        names = [column.id for column in columns]
        for first, look in row.looks.items():
            start, end = names.index(first), names.index(look.through or first) + 1
            covered = cells[start + 1 : end]
            # Words that an erratum put in a covered cell must show.
            if cells[start].span and all(cell.span == 1 and not cell.html for cell in covered):
                cells[start] = replace(cells[start], span=end - start)
                cells[start + 1 : end] = [replace(cell, span=0) for cell in covered]
        return GridRow(tuple(cells), self.origin.mark_of(self.edition, row.added_by))


def _styled(html: Markup, look: CellLook) -> Markup:
    """A phrase that an erratum has reworded prints plainly."""
    forms = (
        (look.lines, r"<br>\g<0>"),
        (look.bold, r"<b>\g<0></b>"),
        (look.italic, r"<i>\g<0></i>"),
    )
    for phrases, form in forms:
        for phrase in phrases:
            outside_tags = rf"(?<![\w&#]){re.escape(str(escape(phrase)))}(?!\w)(?![^<]*>)"
            html = Markup(re.sub(outside_tags, form, str(html)))
    return html


def _turned(grid: PrintedGrid) -> PrintedGrid:
    """With the rows as columns. A deleted row keeps its place, and says so."""
    gone = Markup('<span class="cut" data-bar="{}"></span> deleted')
    sides = [
        [replace(cell, span=1) for cell in line.cells]
        or [GridCell(gone.format(line.mark))] * len(grid.head)
        for line in grid.lines
    ]
    corner, *titles = grid.head
    mark: Mark = next((line.mark for line in grid.lines if line.mark), "")
    return PrintedGrid(
        (replace(corner, under=()), *(replace(side[0], under=corner.under) for side in sides)),
        tuple(
            GridRow(
                (
                    GridCell(Markup(" ").join((*title.under, title.html)), look="bold"),
                    *(side[n] for side in sides),
                ),
                mark,
            )
            for n, title in enumerate(titles, 1)
        ),
    )
