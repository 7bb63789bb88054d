"""Rules and tables from their YAML."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from livingrules.model.book import MAIN_PART, CellLook, Column, Grid, Row, Rule, Table
from livingrules.model.diagnostics import Diagnostic, Place, error, unknown
from livingrules.model.tracked import Tracked
from livingrules.store.kinds import KINDS
from livingrules.store.kinds.kind import Kind
from livingrules.store.shapes import stray_key_hint
from livingrules.store.yaml.nodes import Fields

_Item = TypeVar("_Item")
_NO_PARENT = ("", "none")


def read_rule(fields: Fields) -> Rule:
    parent = fields.line("parent")
    return Rule(
        id=fields.line("id"),
        uid=fields.line("id"),
        title=fields.tracked_line("title"),
        text=fields.tracked("text"),
        place=fields.place_of("id"),
        parent=None if parent in _NO_PARENT else parent,
        parent_is_stated="parent" in fields,
        page=fields.line("page"),
    )


def read_table(fields: Fields, problems: list[Diagnostic]) -> Table:
    has_grid = "columns" in fields or "rows" in fields
    kind = KINDS[fields.line("kind", "chart")]
    parts = {MAIN_PART: _read_grid(fields, kind, problems)} if has_grid else {}
    for name, columns in kind.parts.items():
        rows = (_read_part_row(row, columns) for row in fields.records(name))
        unique = without_duplicates(rows, "row", lambda row: (row.uid, row.place), problems)
        parts[name] = Grid(columns, columns[0].id, unique)
    return Table(
        id=fields.line("id"),
        kind=fields.line("kind", "chart"),
        title=fields.tracked_line("title"),
        text=fields.tracked("text"),
        place=fields.place_of("id"),
        parts=parts,
        settings={name: fields.tracked_list(name) for name in kind.settings if name in fields},
        variant=fields.line("variant") or None,
        has_heading=fields.line("heading") != "no",
    )


def without_duplicates(
    items: Iterable[_Item],
    what: str,
    identify: Callable[[_Item], tuple[str, Place]],
    problems: list[Diagnostic],
) -> tuple[_Item, ...]:
    """The first item of each name. The others are reported."""
    first: dict[str, _Item] = {}
    for item in items:
        name, place = identify(item)
        if name in first:
            hint = f"it is also at {identify(first[name])[1]}; each needs a name of its own"
            problems.append(error(place, f'duplicate {what} "{name}"', hint))
        else:
            first[name] = item
    return tuple(first.values())


def _read_part_row(fields: Fields, columns: tuple[Column, ...]) -> Row:
    cells = {column.id: fields.tracked_list(column.id) for column in columns}
    return Row(cells[columns[0].id].text, cells, fields.place)


def _read_grid(fields: Fields, kind: Kind, problems: list[Diagnostic]) -> Grid:
    columns = _read_columns(fields, kind, problems)
    if not columns:
        if fields.records("rows"):
            hint = 'add "columns:", with an entry like "- {id: unit, title: Unit}" for each'
            problems.append(error(fields.key_places["rows"], "these rows have no columns", hint))
        return Grid()
    names = tuple(column.id for column in columns)
    key = fields.line("key", names[0])
    if key not in names:
        problems.append(unknown(fields.place_of("key"), "column", key, names))
        key = names[0]
    rows = (_read_row(row, names, key, problems) for row in fields.records("rows"))
    unique = without_duplicates(filter(None, rows), "row", lambda r: (r.uid, r.place), problems)
    for column in columns:
        if not column.is_printed and (column.id != key or len(columns) == 1 or "die" in fields):
            hint = "only a column that names a chart’s rows, beside others, can be left out"
            problems.append(
                error(fields.place_of("columns"), f'column "{column.id}" must print', hint)
            )
    grid = Grid(columns, key, unique)
    return replace(grid, rows=_with_looks(grid, fields.records("cells"), problems))


def _with_looks(grid: Grid, cells: list[Fields], problems: list[Diagnostic]) -> tuple[Row, ...]:
    rows, names = {row.uid: row for row in grid.rows}, [one.id for one in grid.printed_columns]
    for cell in cells:
        row, first, last = rows.get(cell.line("row")), cell.line("column"), cell.line("through")
        if row is None:
            problems.append(unknown(cell.place_of("row"), "row", cell.line("row"), rows))
        elif first not in names:
            problems.append(unknown(cell.place_of("column"), "column", first, names))
        elif last and last not in (later := names[names.index(first) + 1 :]):
            problems.append(unknown(cell.place_of("through"), "later column", last, later))
        else:
            phrases = map(cell.lines, ("bold", "italic", "lines"))
            look = CellLook(cell.line("style"), last, *phrases)
            rows[row.uid] = replace(row, looks={**row.looks, first: look})
    return tuple(rows.values())


def _read_columns(fields: Fields, kind: Kind, problems: list[Diagnostic]) -> tuple[Column, ...]:
    typed = [(Column(name.line, name.line), name.place) for name in fields.scalars("columns")]
    for column in fields.records("columns"):
        name = column.line("id")
        settings = {
            key: column.tracked_list(key).text for key in kind.column_settings if key in column
        }
        read = Column(
            id=name,
            title=column.line("title", name),
            type=column.line("type") or None,
            settings=settings,
            under=column.lines("under"),
            style=column.line("style"),
            is_printed=column.line("printed") != "no",
        )
        typed.append((read, column.place))
    typed.sort(key=lambda entry: entry[1])
    unique = without_duplicates(typed, "column", lambda entry: (entry[0].id, entry[1]), problems)
    return tuple(column for column, _ in unique)


def _read_row(
    fields: Fields, columns: tuple[str, ...], key: str, problems: list[Diagnostic]
) -> Row | None:
    for name in fields.values:
        if name not in columns:
            hint = stray_key_hint(fields, name, columns, "columns")
            problems.append(error(fields.key_places[name], f'unknown column "{name}"', hint))
    if not fields.line(key):
        hint = 'fill it in, or let another column name the rows with "key:"'
        problems.append(error(fields.place, f'this row has no "{key}", which names it', hint))
        return None
    cells: dict[str, Tracked] = {name: fields.tracked_line(name) for name in columns}
    return Row(fields.line(key), cells, fields.place)
