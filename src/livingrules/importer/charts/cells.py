"""A table block as heads and plain cells, with its merged cells and pictures sorted out."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise

from livingrules.dice.ranges import read_range
from livingrules.importer.markdown import paragraph_markdown
from livingrules.importer.pictures import picture_markdown
from livingrules.importer.symbols import FLAG
from livingrules.model.book import UNKNOWN_CELL
from livingrules.prose.pictures import with_pictures_as
from livingrules.readers.blocks import ICON, Block, Run, Runs, text_of


@dataclass(frozen=True)
class ChartHead:
    """A column's title, and the heads that it stands under, the topmost first."""

    title: str = ""
    under: tuple[str, ...] = ()

    @property
    def words(self) -> str:
        return " ".join(filter(None, (*self.under, self.title)))


@dataclass(frozen=True)
class ChartCell:
    """A body's cell. One that runs over several columns has a `width`, and the others are empty.

    `bold` and `italic` are phrases in it, and `lines` those that start a line.
    """

    text: str = ""
    style: str = ""
    width: int = 1
    bold: tuple[str, ...] = ()
    italic: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()


@dataclass(frozen=True)
class ChartCells:
    """A chart as it was printed. Its `notes` are Markdown."""

    title: str
    heads: tuple[ChartHead, ...]
    rows: tuple[tuple[ChartCell, ...], ...]
    notes: str

    def column(self, position: int) -> list[str]:
        return [row[position].text for row in self.rows]

    @property
    def texts(self) -> list[str]:
        heads = (text for head in self.heads for text in (*head.under, head.title))
        return [self.title, *heads, *(cell.text for row in self.rows for cell in row)]


def chart_cells(block: Block) -> ChartCells | None:
    """None if it has no rows and columns to speak of, or a table file would print it otherwise."""
    width = max(map(len, block.rows), default=0)
    grid = [[_cell(runs) for runs in (*row, *[()] * (width - len(row)))] for row in block.rows]
    title, depth = " ".join(block.table.title.replace(ICON, "").split()), block.table.head_rows
    for row, column, height, across in block.table.spans:
        if row < len(grid) and column < width:
            cell = replace(grid[row][column], width=min(across, width - column))
            lines = range(row, min(row + height, len(grid)))
            # A head goes in the lowest row that it covers; a body's cell is repeated in each.
            grid[row][column] = ChartCell()
            for line in (n for n in lines if n >= min(depth - 1, lines[-1])):
                grid[line][column] = cell
    if not title and depth and grid and grid[0][0].width == width:
        title, depth = grid.pop(0)[0].text, depth - 1
    depth = 0 if depth == 1 and _counts_on(grid) else min(depth, len(grid) - 1)
    found = ChartCells(
        title=title,
        heads=_heads(grid[:depth], width),
        rows=tuple(tuple(row) for row in grid[depth:] if any(cell.text for cell in row)),
        notes="\n\n".join(filter(None, map(paragraph_markdown, block.table.notes))),
    )
    is_misread = UNKNOWN_CELL in found.texts or any(
        sign in block.text + title for sign in ("{{", "){")
    )
    return found if width > 1 and found.rows and not is_misread else None


def spread(row: Sequence[ChartCell]) -> tuple[ChartCell, ...]:
    """With a merged cell's words in each column that it covers."""
    cells = list(row)
    for start, cell in enumerate(row):
        for column in range(start, start + cell.width):
            if column == start or not row[column].text:
                cells[column] = replace(cell, width=1) if cell.text else cells[column]
    return tuple(cells)


def words_in(cell: str) -> str:
    return " ".join(with_pictures_as(" ", cell, markdown=False).split())


def _cell(runs: Runs) -> ChartCell:
    parts = (
        run.text.replace("\u00ad", "").replace(
            ICON, picture_markdown(replace(run.icon, placement="inline")) if run.icon else FLAG
        )
        for run in runs
    )
    typed = "".join(parts)
    text, worded = " ".join(typed.split()), [r for r in runs if r.text.strip() and not r.icon]
    is_bold, is_italic = all(run.bold for run in worded), all(run.italic for run in worded)
    return ChartCell(
        text=text,
        style=" ".join(["bold"] * is_bold + ["italic"] * is_italic) if worded else "",
        bold=() if is_bold else _phrases(runs, text, lambda run: run.bold),
        italic=() if is_italic else _phrases(runs, text, lambda run: run.italic),
        lines=tuple(_line_starts(typed, text)),
    )


def _phrases(runs: Runs, text: str, is_stressed: Callable[[Run], bool]) -> tuple[str, ...]:
    """Only those that are stressed wherever the cell has them."""
    groups = groupby(runs, lambda run: is_stressed(run) and not run.icon)
    found = [" ".join(text_of(group).split()) for stressed, group in groups if stressed]
    return tuple(
        one for one in dict.fromkeys(found) if one and _count(one, text) == found.count(one)
    )


def _line_starts(typed: str, text: str) -> Iterator[str]:
    """As many of each later line's first words as tell it from the rest of the cell."""
    for line in typed.strip().split("\n")[1:]:
        starts = accumulate(line.partition("![")[0].split(), "{} {}".format)
        if start := next((one for one in starts if _count(one, text) == 1), None):
            yield start


def _count(phrase: str, text: str) -> int:
    return len(re.findall(rf"(?<!\w){re.escape(phrase)}(?!\w)", words_in(text)))


def _counts_on(grid: Sequence[Sequence[ChartCell]]) -> bool:
    """Whether the first row is numbered in turn with the next, and so is no head."""
    spans = [read_range(row[0].text) for row in grid[:3]]
    return len(spans) == 3 and all(
        a and b and a.high is not None and a.high + 1 == b.low for a, b in pairwise(spans)
    )


def _heads(rows: Sequence[Sequence[ChartCell]], width: int) -> tuple[ChartHead, ...]:
    """Merged cells in the last row are heads over columns that have no titles."""
    heads, filled = [], [spread(row) for row in rows]
    shared = {
        column
        for start, cell in enumerate(rows[-1] if rows else ())
        if cell.width > 1
        for column in range(start, start + cell.width)
    }
    for column in range(width):
        path = [row[column].text for row in filled]
        title = path.pop() if path and column not in shared else ""
        while path and not path[-1]:
            path.pop()
        if not title and path and sum(cell.text == path[-1] for cell in filled[len(path) - 1]) == 1:
            title = path.pop()
        heads.append(ChartHead(title, tuple(path)))
    return tuple(heads)
