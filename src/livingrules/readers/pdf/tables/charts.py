"""A grid as tables, each with its title, head, spans and notes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from livingrules.readers.blocks import Block, Runs, TableParts, table_block, text_of
from livingrules.readers.pdf.tables.grid import Cell, Grid
from livingrules.readers.pdf.tables.pieces import Piece

Span = tuple[int, int, int, int]


@dataclass
class Chart:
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


def sections(grid: Grid) -> Iterator[tuple[list[Cell], list[Cell], list[Cell]]]:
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
    grid: Grid, cells: list[Cell], page: int, read: Callable[[list[Piece]], Runs]
) -> Chart:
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
    head = 1 if _has_head(grid, _rows(cells), rows) else 0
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
    return Chart(rows, [page] * len(rows), head, sorted(spans))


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


def _has_head(grid: Grid, cells: list[list[Cell]], rows: list[list[Runs]]) -> bool:
    """Whether the first row differs from the others, in its type, its lines or its words."""
    if (
        len(cells) < 2
        or _is_bold(cells[0])
        or not rows[0][0]
        or (len(grid.floors) in (3, 4) and len(rows) > 3)
    ):
        return True
    texts = [[text_of(cell) for cell in row] for row in rows]
    has_digit = [[bool(re.search(r"[0-9]", text)) for text in row] for row in texts]
    if any(
        not own and text and 2 * sum(row[n] for row in has_digit[1:]) > len(rows) - 1
        for n, (own, text) in enumerate(zip(has_digit[0], texts[0], strict=True))
    ):
        return True
    first, last = (row[-1].pieces[0] for row in (cells[0], cells[-1]))
    if (
        first.words
        and last.words
        and (first.words[0].font, first.words[0].colour)
        != (last.words[0].font, last.words[0].colour)
    ):
        return True
    return (
        len(grid.floors) > 2
        and not any(has_digit[0])
        and all(len(text.split()) <= 3 for text in texts[0])
    )
