"""The tables that are typed into a text, as rows of plain cells."""

from collections.abc import Iterable
from dataclasses import dataclass

from livingrules.prose.markdown import Span, line_starts, parse
from livingrules.prose.structure import structure_of
from livingrules.prose.words import plain_text


@dataclass(frozen=True)
class TypedGrid:
    """A table that is typed into a text.

    The first row holds the columns' titles. `span` is the table's in the source.
    """

    span: Span
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class CellPlace:
    """The place of a cell in a typed table.

    Positions count from 0. `others` are the text's other tables.
    """

    grid: TypedGrid
    table: int
    others: tuple[TypedGrid, ...]
    row: int
    column: int


def grids_in(source: str) -> list[TypedGrid]:
    if "|" not in source:
        return []
    found, starts = [], line_starts(source)
    span: Span | None = None
    rows: list[list[str]] = []
    for token in parse(source):
        if token.type == "table_open" and token.map:
            span, rows = (starts[token.map[0]], starts[token.map[1]] - 1), []
        elif token.type == "tr_open":
            rows.append([])
        elif token.type == "inline" and span:
            rows[-1].append(
                plain_text(f"x {token.content}")[2:]
            )  # "x" keeps "- 2" from being a list
        elif token.type == "table_close" and span:
            found.append(TypedGrid(span, tuple(map(tuple, rows))))
            span = None
    return found


def stretches_around(source: str, grids: Iterable[TypedGrid]) -> list[str]:
    """The text before the first of those tables, between them, and after the last."""
    edges = [0, *(edge for grid in grids for edge in grid.span), len(source)]
    return [source[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def cell_at(source: str, offset: int) -> CellPlace | None:
    columns = structure_of(source).columns
    column = next((n for (start, end), n in columns.items() if start <= offset < end), None)
    grids = grids_in(source) if column else []
    for index, grid in enumerate(grids):
        if column and grid.span[0] <= offset <= grid.span[1]:
            line = source.count("\n", grid.span[0], offset)  # the second is the row of dashes
            others = (*grids[:index], *grids[index + 1 :])
            return CellPlace(grid, index, others, max(line - 1, 0), column - 1)
    return None
