"""A book or aid with its charts taken out, to be added to the tables that its game has."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from livingrules.importer.book import ImportedBook
from livingrules.importer.charts.cells import chart_cells
from livingrules.importer.charts.embedding import find_charts, placeholder, with_placeholders
from livingrules.importer.charts.pairing import is_copy
from livingrules.importer.charts.rolling import looks_rolled
from livingrules.importer.charts.tables import Chart
from livingrules.importer.editions import essence
from livingrules.importer.markdown import paragraph_markdown
from livingrules.model.book import Table
from livingrules.readers.blocks import Omission, Run, text_of


@dataclass(frozen=True)
class ChartedBook:
    """`charts` are new tables, each with its place. `shared` are the game's own that it prints too."""

    book: ImportedBook
    charts: list[tuple[Chart, int]]
    shared: list[tuple[Table, Chart]]


def take_charts(
    book: ImportedBook,
    tables: Sequence[Table] = (),
    taken: Collection[str] = (),
    game_text: str = "",
    is_aid: bool = False,
) -> ChartedBook:
    """A chart that is a copy of one of the `tables` is not made again, so one erratum mends both."""
    charts, shared, embeds, remarks = [], [], [], list(book.document.remarks)
    for placed in find_charts(book.rules, taken, game_text):
        chart = placed.chart
        copies = (table for table in tables if is_copy(chart, table))
        # `record` compares a book's title and notes with the table's, so there they must agree.
        if table := next((t for t in copies if is_aid or _around(chart, t) == ("", "")), None):
            title, notes = _around(chart, table)
            above = book.rules[placed.rule].blocks[placed.block - 1 : placed.block]
            if is_aid and _prints_title(table, "".join(text_of(runs) for _, runs in above)):
                embeds.append((replace(placed, block=placed.block - 1), ""))
                chart = replace(chart, cells=replace(chart.cells, title=table.title.text))
            shared.append((table, chart))
            embeds.append((placed, f"{title}\n\n{placeholder(table.id)}\n\n{notes}".strip()))
            continue
        charts.append((chart, placed.where))
        embeds.append((placed, placeholder(chart.id)))
        if not chart.dice and looks_rolled(chart.cells, chart.title):
            what = "chart that cannot be rolled on, as its rows do not show which dice"
            remarks.append(Omission(what, placed.where, chart.id))
    remarks += [
        Omission(
            "table left in the text, as a cell would be misread", block.where, block.lines[0].text
        )
        for rule in book.rules
        for block, _ in rule.blocks
        if block.kind == "table"
        and len(block.rows) > 1 < len(block.rows[0])
        and not chart_cells(block)
    ]
    document = replace(book.document, remarks=tuple(remarks))
    rules = with_placeholders(book.rules, embeds)
    return ChartedBook(replace(book, rules=rules, document=document), charts, shared)


def _prints_title(table: Table, title: str) -> bool:
    is_same = essence(table.title.text).casefold() == essence(title).casefold()
    return bool(title) and is_same and table.has_heading


def _around(chart: Chart, table: Table) -> tuple[str, str]:
    """The chart's title and notes as Markdown, where the table does not print the same."""
    title, notes = chart.cells.title, chart.cells.notes
    is_titled = _prints_title(table, title)
    return (
        paragraph_markdown((Run(title, bold=True),)) if title and not is_titled else "",
        notes if essence(notes) != essence(table.text.text) else "",
    )
