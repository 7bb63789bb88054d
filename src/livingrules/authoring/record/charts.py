"""The charts of a new printing, read as the wanted state of the tables that our rules show."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from livingrules.authoring.record.absence import live_rules
from livingrules.authoring.record.wanted import Wanted, WantedTable
from livingrules.importer.charts.cells import words_in
from livingrules.importer.charts.embedding import find_charts, with_placeholders
from livingrules.importer.charts.names import unique
from livingrules.importer.charts.pairing import counterparts
from livingrules.importer.charts.tables import Chart
from livingrules.importer.editions import essence
from livingrules.importer.outline import ImportedRule
from livingrules.model.book import MAIN_PART, Table
from livingrules.model.diagnostics import warning
from livingrules.model.edition import Edition
from livingrules.patch.expand import fill
from livingrules.prose.placeholders import find_placeholders
from livingrules.prose.words import plain_text


def with_our_tables(
    theirs: Sequence[ImportedRule], edition: Edition, wanted: Wanted
) -> list[ImportedRule]:
    """Their rules, with our placeholder for each chart that is one of our tables.

    What differs in those goes into `wanted`.
    """
    embeds = {
        found.name: found
        for rule in live_rules(edition)
        for found in find_placeholders(rule.text.text)
        if found.kind == "table" and found.part in ("", "chart")
    }
    tables = [t for name in embeds if (t := edition.tables.get(name)) and t.grid.live_rows]
    placed = find_charts(theirs) if tables else []
    pairs = counterparts([one.chart for one in placed], tables)
    for position, table in sorted(pairs.items()):
        _compare(placed[position].chart, table, edition, wanted)
    return with_placeholders(theirs, ((placed[n], str(embeds[t.id])) for n, t in pairs.items()))


def _compare(chart: Chart, table: Table, edition: Edition, wanted: Wanted) -> None:
    grid, cells = table.grid, chart.cells
    ours = [_said(" ".join((*one.under, one.title))).casefold() for one in grid.printed_columns]
    if ours != [_said(head.words).casefold() for head in cells.heads]:
        _not_recorded(f"the heads of table {table.id} differ in this printing", wanted)
        if len(ours) != len(cells.heads):
            return
    rows = list(_rows(chart, table, edition, wanted))
    key = grid.columns.index(next(one for one in grid.columns if one.id == grid.key))
    if len({row[key] for row in rows} - {""}) < len(rows):
        _not_recorded(f"the rows of table {table.id} differ in this printing", wanted)
        return
    title, text = table.title.text, table.text.text
    if cells.title and _said(cells.title).casefold() != _said(title).casefold():
        title = cells.title
    if _said(plain_text(cells.notes)) != _said(plain_text(fill(table.text, edition).text)):
        if (cells.notes or wanted.is_whole) and "{{" not in text and "![" not in text + cells.notes:
            text = cells.notes
        else:
            _not_recorded(f"the notes of table {table.id} differ in this printing", wanted)
    typed = [[column.title for column in grid.columns], *rows]
    wanted.tables.append(WantedTable(table.id, title, text, wanted.place, {MAIN_PART: typed}))


def _rows(chart: Chart, table: Table, edition: Edition, wanted: Wanted) -> Iterator[list[str]]:
    """Their rows, under all our columns, and as we typed them wherever the words are the same."""
    grid = table.grid
    names = [column.id for column in grid.printed_columns]
    ours = [
        tuple(_said(fill(row.cells[name], edition, markdown=False).text) for name in names)
        for row in grid.live_rows
    ]
    theirs = [tuple(_said(cell.text) for cell in row) for row in chart.cells.rows]
    pairs = _paired_rows(ours, theirs)
    new_names = unique(chart.row_names, "{} ({})", map(grid.key_of, grid.rows))
    for n, row in enumerate(chart.cells.rows):
        cells = {grid.key: new_names[n]} | {
            c: words_in(one.text) for c, one in zip(names, row, strict=True)
        }
        if n in pairs:
            changed = {
                c for c, a, b in zip(names, ours[pairs[n]], theirs[n], strict=True) if a != b
            }
            own = grid.live_rows[pairs[n]]
            printed, cells = (
                cells,
                {c: " ".join(cell.text.split()) for c, cell in own.cells.items()},
            )
            for name in sorted(changed):
                if (new := _reworded(cells[name], printed[name])) is not None:
                    cells[name] = new
                else:
                    _not_recorded(
                        f"row {grid.key_of(own)} of table {table.id} differs in this printing",
                        wanted,
                    )
        yield [cells[column.id] for column in grid.columns]


def _reworded(cell: str, new: str) -> str | None:
    """With the pictures that stand before and after its words. None if they stand among them."""
    old = words_in(cell)
    if old == cell:
        return new
    before, found, after = cell.rpartition(old) if old and new else ("", "", "")
    return before + new + after if found else None


def _paired_rows(
    ours: Sequence[tuple[str, ...]], theirs: Sequence[tuple[str, ...]]
) -> dict[int, int]:
    """Our row for each of theirs that is the same, starts the same, or has most of its cells."""
    same_runs = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    pairs = {run.b + n: run.a + n for run in same_runs for n in range(run.size)}
    olds = sorted({*range(len(ours))} - {*pairs.values()})
    for by_name in (True, False):
        for new in (n for n in range(len(theirs)) if n not in pairs):
            same = {old: sum(map(str.__eq__, ours[old], theirs[new])) for old in olds}
            near = [
                old
                for old in olds
                if (ours[old][0] == theirs[new][0] if by_name else 2 * same[old] >= len(ours[old]))
            ]
            if near:
                pairs[new] = max(near, key=same.__getitem__)
                olds.remove(pairs[new])
    return pairs


def _said(cell: str) -> str:
    return essence(words_in(cell))


def _not_recorded(message: str, wanted: Wanted) -> None:
    hint = 'that is not recorded; compare it by eye, and give a new version with "add_table:"'
    wanted.warnings.append(warning(wanted.place, message, hint))
