"""A table of a Word file or a web page, which holds data or else only lays text out."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace

from livingrules.readers.blocks import (
    ICON,
    Block,
    Run,
    Runs,
    TableParts,
    merged,
    table_block,
    text_of,
    trimmed,
)
from livingrules.readers.labels import LABEL, RULE_NUMBER, with_typed_bullet

MOST_COLUMNS = 100
_MOST_BLOCKS_IN_DATA = 4
_MOST_CHARACTERS_IN_DATA = 700


@dataclass
class _Cell:
    blocks: list[Block]
    row: int
    column: int
    height: int
    width: int


class FlowTable:
    """Cells, as they are read row by row."""

    def __init__(self) -> None:
        self.caption: list[Block] = []
        self._rows: list[list[_Cell]] = []
        self._heads: list[bool] = []
        self._lowest: dict[int, _Cell] = {}  # in each column
        self._column = 0

    def add_row(self, is_head: bool, skipped: int = 0) -> None:
        self._rows.append([])
        self._heads.append(is_head)
        self._column = min(max(skipped, 0), MOST_COLUMNS)

    def add_cell(self, blocks: list[Block], width: int, height: int = 1) -> None:
        if not self._rows:
            self.add_row(is_head=False)
        row = len(self._rows) - 1
        while self._column < MOST_COLUMNS and (above := self._lowest.get(self._column)):
            if above.row + above.height <= row:
                break
            self._column += 1
        width = max(min(width, MOST_COLUMNS - self._column), 1)
        cell = _Cell(blocks, row, self._column, max(height, 1), width)
        self._rows[-1].append(cell)
        self._lowest.update(dict.fromkeys(range(cell.column, cell.column + width), cell))
        self._column += width

    def extend_down(self, blocks: list[Block], width: int) -> None:
        """Adds a cell that is merged with the one above it."""
        above = self._lowest.get(self._column)
        if above is None or blocks or above.row + above.height != len(self._rows) - 1:
            self.add_cell(blocks, width)
        else:
            above.height += 1
            self._column += above.width

    def blocks(self, is_layout: bool = False) -> list[Block]:
        rows = [filled for row in self._rows if (filled := [cell for cell in row if cell.blocks])]
        columns = sorted({cell.column for row in rows for cell in row})
        if (
            is_layout
            or len(rows) < 2
            or not 2 <= len(columns) <= MOST_COLUMNS
            or _holds_prose(rows)
        ):
            return [*self.caption, *(block for row in rows for block in _unwrapped(row))]

        def is_across(row: list[_Cell]) -> bool:
            cell = row[0]
            return len(rows) > 2 and cell.column == columns[0] > columns[-1] - cell.width

        title, notes = self.caption, list[Block]()
        if not title and is_across(rows[0]) and not any(map(is_across, rows[2:-1])):
            title = rows.pop(0)[0].blocks
        while is_across(rows[-1]):
            notes[:0] = rows.pop()[0].blocks
        footnotes = [block for row in rows for cell in row for block in _take_footnotes(cell)]
        parts = TableParts(
            text_of(_runs(title)).replace(ICON, ""),
            notes=tuple(_runs([block]) for block in (*notes, *footnotes)),
        )
        return [self._table(rows, columns, parts)]

    def _table(self, rows: list[list[_Cell]], columns: list[int], parts: TableParts) -> Block:
        """Rows and columns with nothing in them are left out."""
        numbers = [row[0].row for row in rows]
        heads = next((n for n, number in enumerate(numbers) if not self._heads[number]), 0) or 1
        lines, spans = [], []
        for index, row in enumerate(rows):
            cells: list[Runs] = [()] * len(columns)
            for cell in row:
                column = columns.index(cell.column)
                cells[column] = _runs(cell.blocks)
                height = bisect_left(numbers, cell.row + cell.height) - index
                width = bisect_left(columns, cell.column + cell.width) - column
                if height * width > 1:
                    spans.append((index, column, height, width))
                if index < heads < index + height < len(rows):
                    heads = index + height
            lines.append((row[0].blocks[0].where, cells))
        return table_block(lines, replace(parts, head_rows=heads, spans=tuple(spans)))


def _holds_prose(rows: list[list[_Cell]]) -> bool:
    """Whether the table only lays text out, such as rules beside their numbers."""
    numbered = sum(
        len(row) == 2
        and bool(RULE_NUMBER.fullmatch(row[0].blocks[0].text))
        and " " in row[1].blocks[0].text
        for row in rows
    )
    return 2 * numbered > len(rows) or any(
        sum(block.kind != "figure" for block in cell.blocks) > _MOST_BLOCKS_IN_DATA
        or any(block.kind in ("table", "heading", "verbatim") for block in cell.blocks)
        or sum(len(block.text) for block in cell.blocks) > _MOST_CHARACTERS_IN_DATA
        for row in rows
        for cell in row
    )


def _unwrapped(row: list[_Cell]) -> list[Block]:
    """A number or a bullet in a cell of its own joins the text beside it."""
    blocks = [block for cell in row for block in cell.blocks]
    label, *rest = blocks
    if not rest or rest[0].kind in ("table", "figure") or not LABEL.fullmatch(f"{label.text} "):
        return blocks
    first, *lines = rest[0].lines
    joined = replace(first, runs=merged((*label.lines[0].runs, Run(" "), *first.runs)))
    return [with_typed_bullet(replace(rest[0], lines=(joined, *lines))), *rest[1:]]


def _take_footnotes(cell: _Cell) -> Iterator[Block]:
    for block in cell.blocks[1:]:
        if block.aside and block.aside.role == "note" and not cell.blocks[0].aside:
            cell.blocks.remove(block)
            yield block


def _runs(blocks: list[Block]) -> Runs:
    runs: list[Run] = []
    for block in blocks:
        if block.picture:
            runs += Run(ICON, icon=replace(block.picture, placement="inline")), Run(" ")
        runs += (run for line in block.lines if line.runs for run in (*line.runs, Run(" ")))
        runs[-1:] = [Run("\n")] if block.text.strip() else runs[-1:]
    return trimmed(merged(runs))
