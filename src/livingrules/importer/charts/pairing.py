"""A chart beside the table of ours that it is another printing of."""

from collections import Counter
from collections.abc import Iterable, Sequence

from livingrules.importer.charts.tables import Chart
from livingrules.importer.editions import essence
from livingrules.model.book import Table

_LEAST_LIKENESS = 0.5
_SAME_NAME = 0.3


def is_copy(chart: Chart, table: Table) -> bool:
    """Whether it has the same heads and cells."""
    columns = table.grid.printed_columns
    ours = [
        [c.title for c in columns],
        *([r.cells[c.id].text for c in columns] for r in table.grid.rows),
    ]
    theirs = [
        [h.title for h in chart.cells.heads],
        *([c.text for c in r] for r in chart.cells.rows),
    ]
    same = [
        [
            [essence(text).casefold() for text in side[0]],
            *([*map(essence, row)] for row in side[1:]),
        ]
        for side in (ours, theirs)
    ]
    return same[0] == same[1] and not table.variant and (table.kind == "dice") == bool(chart.dice)


def counterparts(charts: Sequence[Chart], tables: Iterable[Table]) -> dict[int, Table]:
    """By each chart's position. The likest are paired first."""
    theirs = [Counter(map(essence, filter(None, chart.cells.texts[1:]))) for chart in charts]
    scored = []
    for order, table in enumerate(tables):
        columns = table.grid.printed_columns
        texts = [text for c in columns for text in (*c.under, c.title)]
        texts += [row.cells[c.id].text for row in table.grid.live_rows for c in columns]
        ours = Counter(map(essence, filter(None, texts)))
        for position, (chart, words) in enumerate(zip(charts, theirs, strict=True)):
            likeness = 2 * (ours & words).total() / (ours.total() + words.total())
            is_named_alike = chart.title and essence(chart.title) == essence(table.title.text)
            likeness += _SAME_NAME * (bool(is_named_alike) + (chart.id == table.id)) / 2
            if likeness >= _LEAST_LIKENESS:
                scored.append((-likeness, position, order, table))
    pairs: dict[int, Table] = {}
    used = set()
    for _, position, order, table in sorted(scored, key=lambda one: one[:3]):
        if position not in pairs and order not in used:
            pairs[position] = table
            used.add(order)
    return pairs
