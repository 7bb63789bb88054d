"""add and add_table: the operations that add a row or a table."""

from collections.abc import Mapping
from dataclasses import replace

from livingrules.model.book import Grid, Row, Table
from livingrules.model.diagnostics import choices_hint
from livingrules.model.edition import Effect
from livingrules.model.errata import AddRow, AddTable
from livingrules.model.tracked import Tracked
from livingrules.patch.miss import miss
from livingrules.patch.steps import NewRow, NewTable, Plan
from livingrules.patch.targets import Context, find_grid, find_row, find_table


def add_row(operation: AddRow, context: Context, plan: Plan) -> None:
    table, part, change = find_table(context, plan.target.name), plan.target.part, plan.change.ref
    grid = find_grid(table, part, "add")
    columns = [column.id for column in grid.columns]
    for name, cell in operation.cells.items():
        if name not in columns:
            message = f'unknown column "{name}" in table {table.id}'
            raise miss("add", message, choices_hint(name, columns, "columns"), place=cell.place)
    cells = {name: operation.cells.get(name, Tracked()).written_by(change) for name in columns}
    if not cells[grid.key].text:
        raise miss("add", f'this row has no "{grid.key}", which names it', "fill it in")
    after = find_row(table, part, operation.after, "after").uid if operation.after else None
    row = Row(
        _unused_uid(cells[grid.key].text, grid), cells, plan.edit.place_of("add"), added_by=change
    )
    plan.steps.append(NewRow(table.id, part, row, after))
    plan.effects.append(Effect("add", "table", table.id, "row", after=row_in_words(row)))


def add_table(operation: AddTable, context: Context, plan: Plan) -> None:
    """A new version of a table is recorded as edits of the old one, so that its marks are exact."""
    new, change = operation.table, plan.change.ref
    old = context.state.tables.get(new.id)
    is_new = old is None or old.deleted_by is not None
    if old is None or is_new:
        old = Table(new.id, new.kind, Tracked(), Tracked(), new.place, added_by=change)
    table = replace(
        new,
        title=_become(old.title, new.title, change),
        text=_become(old.text, new.text, change),
        parts={
            name: _grid_become(old.parts.get(name, Grid()), grid, change)
            for name, grid in new.parts.items()
        },
        variant=new.variant or old.variant,
        added_by=old.added_by,
        changes=old.changes,
        notes=old.notes,
    )
    settings = {
        name: _become(old.settings.get(name, Tracked()), value, change)
        for name, value in new.settings.items()
    }
    table = replace(table, settings=settings)
    plan.steps.append(NewTable(table))
    plan.effects.append(
        Effect("add", "table", new.id, "" if is_new else "new version", after=new.title.text)
    )


def row_in_words(row: Row) -> str:
    """A row of a dice table's part has a text that says what its formulas mean."""
    cells = [
        row.cells[name]
        for name in ("title", "text", "add")
        if name in row.cells and "id" in row.cells
    ]
    return ", ".join(cell.text for cell in cells if cell.text) or ", ".join(
        cell.text for cell in row.cells.values() if cell.text
    )


def _become(old: Tracked, new: Tracked, change: str) -> Tracked:
    if old.text == new.text:
        return old
    return replace(old.spliced(0, len(old.text), new.text, change), place=old.place or new.place)


def _grid_become(old: Grid, new: Grid, change: str) -> Grid:
    unmatched = {old.key_of(row): row for row in old.live_rows}

    def cells(before: Mapping[str, Tracked], after: Row) -> dict[str, Tracked]:
        return {
            name: _become(before.get(name, Tracked()), cell, change)
            for name, cell in after.cells.items()
        }

    rows = []
    for row in new.rows:
        if former := unmatched.pop(new.key_of(row), None):
            kept = cells(former.cells, row)
            rows.append(replace(former, cells=kept, looks=row.looks))
        else:
            uid = _unused_uid(row.uid, old)
            rows.append(replace(row, uid=uid, cells=cells({}, row), added_by=change))
    for row in [*(row for row in old.rows if row.deleted_by), *unmatched.values()]:
        kept = {column.id: row.cells.get(column.id, Tracked()) for column in new.columns}
        rows.append(replace(row, cells=kept, deleted_by=row.deleted_by or change))
    return replace(new, rows=tuple(rows))


def _unused_uid(key: str, grid: Grid) -> str:
    taken = {row.uid for row in grid.rows}
    while key in taken:
        key += "~"
    return key
