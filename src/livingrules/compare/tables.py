"""What became of each table between two editions, cell by cell."""

from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from typing import Literal

from livingrules.compare.odds import OddsDiff, odds_diffs
from livingrules.compare.redline import Redline, is_changed, redline
from livingrules.model.book import Column, Grid, Row, Table
from livingrules.model.edition import Edition
from livingrules.model.tracked import Tracked
from livingrules.patch.expand import fill


@dataclass(frozen=True)
class RowDiff:
    """What became of one row of a table.

    `key` names `row`, which is as it now is or last was.

    A row that came or went has all its cells, another its changed ones.
    """

    part: str
    key: str
    row: Row
    status: Literal["added", "removed", "edited"]
    cells: tuple[tuple[Column, Redline], ...]


@dataclass(frozen=True)
class TableDiff:
    """What became of one table between two editions."""

    old: Table | None
    new: Table | None
    status: Literal["added", "removed", "edited"]
    title: Redline
    text: Redline
    settings: dict[str, Redline]
    rows: tuple[RowDiff, ...]
    odds: tuple[OddsDiff, ...]
    changes: tuple[str, ...]


def paired_tables(old: Edition, new: Edition) -> list[tuple[Table | None, Table | None]]:
    olds, news = (
        {t.id: t for t in edition.tables.values() if not t.deleted_by} for edition in (old, new)
    )
    return [(olds.get(name), news.get(name)) for name in news | olds]


def table_diffs(old: Edition, new: Edition, had: Set[str] | None) -> Iterator[TableDiff]:
    def line(before: Tracked | None, after: Tracked | None, markdown: bool = False) -> Redline:
        return redline(
            fill(before or Tracked(), old, markdown),
            fill(after or Tracked(), new, markdown),
            markdown,
            had,
        )

    made = {applied.change.ref for applied in new.log}
    for before, after in paired_tables(old, new):
        blank = Table("", "", Tracked(), Tracked(), old.game.place)
        was, now = before or blank, after or blank
        rows = tuple(
            row
            for part in {**now.parts, **was.parts}
            for row in _row_diffs(
                part,
                was.parts.get(part, Grid()),
                now.parts.get(part, Grid()),
                line,
                had is not None,
            )
        )
        lines = {
            name: line(was.settings.get(name), now.settings.get(name))
            for name in {**now.settings, **was.settings}
        }
        settings = {name: found for name, found in lines.items() if is_changed(found)}
        title, text = line(was.title, now.title), line(was.text, now.text, True)
        if before and after and not (rows or settings or is_changed(title) or is_changed(text)):
            continue
        changes = []
        if had is not None:
            stub = new.tables.get(was.id or now.id, blank)
            changes = [ref for ref in stub.changes if ref not in had] + [
                one.change for one in text if one.change
            ]
            changes += [ref for ref in was.changes if ref not in made]
        status: Literal["added", "removed", "edited"] = (
            "edited" if before and after else "added" if after else "removed"
        )
        odds = tuple(odds_diffs(before, after, old, new))
        yield TableDiff(
            before, after, status, title, text, settings, rows, odds, tuple(dict.fromkeys(changes))
        )


def _row_diffs(
    part: str,
    old: Grid,
    new: Grid,
    line: Callable[[Tracked | None, Tracked | None], Redline],
    related: bool,
) -> Iterator[RowDiff]:
    def by_name(grid: Grid) -> dict[str, Row]:
        return {row.uid if related else grid.key_of(row): row for row in grid.live_rows}

    olds, news = by_name(old), by_name(new)
    columns = {column.id: column for column in (*old.columns, *new.columns)}.values()
    for name in news | olds:
        before, after = olds.get(name), news.get(name)
        cells = [
            (
                c,
                line(
                    before.cells.get(c.id) if before else None,
                    after.cells.get(c.id) if after else None,
                ),
            )
            for c in columns
        ]
        if before and after:
            if changed := tuple(cell for cell in cells if is_changed(cell[1])):
                yield RowDiff(part, new.key_of(after), after, "edited", changed)
        elif after:
            yield RowDiff(part, new.key_of(after), after, "added", tuple(cells))
        elif before:
            yield RowDiff(part, old.key_of(before), before, "removed", tuple(cells))
