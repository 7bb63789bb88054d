"""An imported chart as a table's file."""

from collections.abc import Iterator
from dataclasses import dataclass

from livingrules.importer.charts.cells import ChartCells, words_in
from livingrules.importer.charts.names import column_ids, row_names, unique
from livingrules.importer.charts.rolling import rolled
from livingrules.store.yaml.writing import Data, to_yaml


@dataclass(frozen=True)
class Chart:
    """A chart with the names that it will have. `key` is the column that names its rows, if any.

    `title` may be borrowed from a heading above it. `dice` are the keys that make it rollable.
    """

    id: str
    title: str
    cells: ChartCells
    columns: list[str]
    key: int | None
    row_names: list[str]
    dice: dict[str, Data]


def chart_of(name: str, title: str, lead: str, printed: ChartCells, faces: frozenset[int]) -> Chart:
    """`lead` is the paragraph before it, and `faces` are the kinds of dice that its book speaks of."""
    if found := rolled(printed, title, lead, faces):
        names = found.cells.column(found.key)
        return Chart(name, title, found.cells, found.ids, found.key, names, found.keys)
    return Chart(name, title, printed, column_ids(printed), *row_names(printed), {})


def table_file(chart: Chart, comment: str) -> str:
    return to_yaml(
        _table_data(chart), comment, on_one_line=("inputs", "modifiers", "columns", "rows", "cells")
    )


def _table_data(chart: Chart) -> dict[str, Data]:
    cells = chart.cells
    styles = [_shared_style(cells, n) for n in range(len(cells.heads))]
    columns: list[Data] = [
        {"id": name, "title": head.title} | _stated(under=list(head.under), style=style)
        for name, head, style in zip(chart.columns, cells.heads, styles, strict=True)
    ]
    rows = [
        {name: cell.text for name, cell in zip(chart.columns, row, strict=True) if cell.text}
        for row in cells.rows
    ]
    if chart.key is None:
        (key,) = unique(["row"], taken=chart.columns)
        columns.insert(0, {"id": key, "title": "Row", "printed": "no"})
        rows = [{key: name} | row for name, row in zip(chart.row_names, rows, strict=True)]
    return _stated(
        id=chart.id,
        title=chart.title,
        heading="no" if chart.title and not cells.title else "",
        **chart.dice,
        key=chart.columns[chart.key] if chart.key else "",
        columns=columns,
        rows=rows,
        cells=list(_looks(chart, styles)),
        text=cells.notes + "\n" * bool(cells.notes),
    )


def _stated(**keys: Data) -> dict[str, Data]:
    return {key: value for key, value in keys.items() if value}


def _shared_style(cells: ChartCells, column: int) -> str:
    styles = {row[column].style for row in cells.rows if words_in(row[column].text)}
    return styles.pop() if len(styles) == 1 else ""


def _looks(chart: Chart, styles: list[str]) -> Iterator[Data]:
    for name, row in zip(chart.row_names, chart.cells.rows, strict=True):
        for column, cell in enumerate(row):
            last = chart.columns[column + cell.width - 1] if cell.width > 1 and cell.text else ""
            style = "" if styles[column] else cell.style
            if look := _stated(
                through=last, style=style, bold=cell.bold, italic=cell.italic, lines=cell.lines
            ):
                yield {"row": name, "column": chart.columns[column]} | look
