"""A grid as tables, each with its title, head, spans and notes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from livingrules.pdf.shapes import Colour
from livingrules.readers.blocks import Block, Runs, TableParts, table_block
from livingrules.readers.pdf.tables.grid import Cell, ChartGrid
from livingrules.readers.pdf.tables.pieces import CellPiece

_DIGIT = re.compile("[0-9]")

Span = tuple[int, int, int, int]


@dataclass
class PrintedChart:
    """A table while its parts are being gathered. `pages` has the page of each row."""

    rows: list[list[Runs]]
    pages: list[int]
    head_rows: int
    spans: list[Span]
    title: str = ""
    notes: list[Runs] = field(default_factory=list)

    @property
    def has_bold_head(self) -> bool:
        first, last = (
            [run.bold for cell in row[1:] for run in cell] for row in (self.rows[0], self.rows[-1])
        )
        return all(first) and not (last and all(last))

    def block(self) -> Block:
        parts = TableParts(self.title, self.head_rows, tuple(self.spans), tuple(self.notes))
        return table_block(zip(self.pages, self.rows, strict=True), parts)


def sections(grid: ChartGrid) -> Iterator[tuple[list[Cell], list[Cell], list[Cell]]]:
    """The titles, cells and notes of each table. A title with a head under it starts another."""
    rows = _rows(grid.cells)
    width = len(grid.columns)
    is_whole = [len(row) == 1 and len(row[0].columns) == width for row in rows]
    start = next(n for n, whole in enumerate(is_whole) if not whole)
    end = max(n for n, whole in enumerate(is_whole) if not whole) + 1
    is_headed = _is_bold(rows[start])
    starts = [
        n
        for n in range(start + 2, end - 2)
        if is_whole[n]
        and is_headed
        and len(rows[n + 1]) > 1
        and _is_bold(rows[n + 1])
        and not _is_bold(rows[n + 2])
    ]
    for first, stop in pairwise([0, *starts, end]):
        body = first + 1 if first else start
        parts = rows[first:body], rows[body:stop], rows[end:] if stop == end else []
        titles, cells, notes = ([cell for row in part for cell in row] for part in parts)
        yield titles, cells, notes


def _rows(cells: list[Cell]) -> list[list[Cell]]:
    rows: dict[int, list[Cell]] = {}
    for cell in sorted(cells, key=lambda one: (one.rows.start, one.columns.start)):
        rows.setdefault(cell.rows.start, []).append(cell)
    return list(rows.values())


def _is_bold(row: list[Cell]) -> bool:
    pieces = [piece for cell in row for piece in cell.pieces if piece.words]
    return 4 * sum(piece.is_bold or piece.is_sideways for piece in pieces) > 3 * len(pieces)


def chart_of(
    grid: ChartGrid, cells: list[Cell], page: int, read: Callable[[list[CellPiece]], Runs]
) -> PrintedChart:
    """Without the rows and columns in which no cell starts."""
    ys = sorted({cell.rows.start for cell in cells})
    xs = sorted({cell.columns.start for cell in cells})
    rows: list[list[Runs]] = [[() for _ in xs] for _ in ys]
    spans = []
    for cell in cells:
        row, column = ys.index(cell.rows.start), xs.index(cell.columns.start)
        rows[row][column] = read(cell.pieces)
        height, width = sum(y in cell.rows for y in ys), sum(x in cell.columns for x in xs)
        spans += [(row, column, height, width)] if height * width > 1 else []
    head = 1 if _has_head(grid, _rows(cells)) else 0
    while 0 < head < min(len(rows) - 1, 3) and any(
        row + height > head > row
        or (
            row == head - 1
            and width > 1
            and _is_divided(rows[head][column : column + width])
            and _heads_on(_rows(cells), head)
        )
        for row, column, height, width in spans
    ):
        head += 1
    covered = {
        (row + n, column + m) for row, column, h, w in spans for n in range(h) for m in range(w)
    }
    for column in range(len(xs) if head > 1 else 0):
        if rows[0][column] and not any(
            (n, column) in covered or (n and rows[n][column]) for n in range(head)
        ):
            spans.append((0, column, head, 1))
    return PrintedChart(rows, [page] * len(rows), head, sorted(spans))


def _is_divided(cells: list[Runs]) -> bool:
    return sum(map(bool, cells)) > 1


def _heads_on(rows: list[list[Cell]], index: int) -> bool:
    """Whether the row under a spanning head names its columns."""
    row = rows[index]
    return (
        _is_bold(row)
        or not _is_bold(rows[0])
        or row[0].columns.start > 0
        or rows[0][0].columns.start > 0
    )


def _has_head(grid: ChartGrid, cells: list[list[Cell]]) -> bool:
    """Whether the first row differs from the others, in its type, its lines or its words."""
    first, others = cells[0], [cell for row in cells[1:] for cell in row]
    is_ruled_off = len(grid.floors) in (3, 4) and len(cells) > 3
    if (
        not others
        or first[0].columns.start
        or is_ruled_off
        or (_is_bold(first) and not _is_bold(others))
    ):
        return True
    for head in first:
        under = [cell.pieces[0] for cell in others if cell.columns == head.columns]
        is_word = not _DIGIT.search(head.text) and any(map(str.isalpha, head.text))
        numbers = sum(piece.is_value and bool(_DIGIT.search(piece.text)) for piece in under)
        if is_word and 2 * numbers > len(under):
            return True
    if not _inks(first) & _inks(others):
        return True
    is_terse = all(len(cell.text.split()) <= 3 and not _DIGIT.search(cell.text) for cell in first)
    return len(grid.floors) > 2 and is_terse


def _inks(cells: list[Cell]) -> set[tuple[str, Colour]]:
    return {
        (word.font, word.colour) for cell in cells for piece in cell.pieces for word in piece.words
    }
