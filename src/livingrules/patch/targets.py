"""From an edit's target to the rule, table, row or texts that it names."""

from collections.abc import Mapping
from dataclasses import dataclass

from livingrules.model.book import MAIN_PART, Grid, Row, Rule, Table
from livingrules.model.diagnostics import choices_hint, unknown
from livingrules.model.errata import Target
from livingrules.model.game import Game
from livingrules.model.ids import is_under
from livingrules.model.tracked import Tracked
from livingrules.patch.miss import Miss, miss
from livingrules.patch.state import Slot, State, owner_of
from livingrules.prose.pictures import PICTURE, with_pictures_as
from livingrules.prose.scopes import ScopeError, Selection, select
from livingrules.prose.structure import Structure, structure_within


@dataclass(frozen=True)
class Context:
    """What a sheet addresses: the book before it, and the rules (by number) and tables it adds."""

    game: Game
    state: State
    added: Mapping[str, Rule]
    added_tables: frozenset[str]


@dataclass(frozen=True)
class Passage:
    """The words that an edit may work on. `label` names them in messages, `where` in the log."""

    slot: Slot
    text: Tracked
    selection: Selection
    label: str
    where: str

    @property
    def source(self) -> str:
        return self.text.text

    @property
    def structure(self) -> Structure:
        """The paragraphs, items and sentences of the selection."""
        return structure_within(self.source, self.selection.span, self.slot.is_markdown)


def find_rule(context: Context, number: str, key: str = "rule") -> Rule:
    """A rule in force that the project holds."""
    for other in context.state.unsettled:
        if other == number or is_under(number, other, context.game.numbering):
            message = f"which rule is {number} hangs on a renumbering that did not land"
            raise miss(key, message, "mend that change first")
    rule = context.state.numbered.get(number)
    if rule and rule.deleted_by:
        hint = 'withdraw that change, or bring the rule back with "add:"'
        raise miss(key, f"rule {number} was deleted by {rule.deleted_by}", hint)
    if rule and rule.held:
        return rule
    raise absent_rule(context, number, key)


def absent_rule(context: Context, number: str, key: str) -> Miss:
    message = f'unknown rule "{number}"'
    if number in context.added:
        hint = "this sheet adds it, and a sheet addresses the book as it was before; edit it there"
        return miss(key, message, hint)
    if (moved := context.state.rule(number)) and moved.id != number:
        return miss(key, message, f"it has been {moved.id} since {moved.moved_by}")
    held = (rule.id for rule in context.state.rules.values() if rule.held and not rule.deleted_by)
    return Miss((key,), unknown(None, "rule", number, held))


def find_table(context: Context, name: str) -> Table:
    table = context.state.tables.get(name)
    if table is None:
        raise Miss(("table",), unknown(None, "table", name, context.state.tables))
    if table.deleted_by:
        hint = 'withdraw that change, or bring the table back with "add_table:"'
        raise miss("table", f"table {name} was deleted by {table.deleted_by}", hint)
    return table


def find_grid(table: Table, part: str, key: str = "row") -> Grid:
    if not table.parts:
        raise miss(
            f"{key} table", f"table {table.id} has no rows", "it has only a title and a text"
        )
    if part not in table.parts:
        raise miss(
            "part table",
            f'unknown part "{part}" of table {table.id}',
            choices_hint(part, table.parts, "parts"),
        )
    return table.parts[part]


def find_row(table: Table, part: str, name: str, key: str = "row") -> Row:
    grid = find_grid(table, part, key)
    if row := grid.row(name):
        return row
    gone = next((row for row in grid.rows if row.deleted_by and grid.key_of(row) == name), None)
    hint = choices_hint(name, map(grid.key_of, grid.live_rows), "rows")
    hint = f"{gone.deleted_by} removed it" if gone else hint
    raise miss(key, f'unknown row "{name}" in table {table.id}', hint)


def find_holder(context: Context, target: Target) -> Rule | Table:
    return (find_rule if target.kind == "rule" else find_table)(context, target.name)


def find_passages(context: Context, target: Target) -> list[Passage]:
    """Every text that the target covers: one, unless it is a whole table, row or column."""
    holder = find_holder(context, target)
    owner, at = owner_of(holder), target.at
    picks_cells = target.row is not None or target.column is not None
    cells = (
        _cell_passages(holder, target)
        if isinstance(holder, Table) and (picks_cells or not at)
        else []
    )
    if picks_cells:
        return cells
    slot = Slot(owner, "title" if at and at.title else "text")
    return [_passage(slot, context.state.read(slot), target, str(target), ""), *cells]


def _cell_passages(table: Table, target: Target) -> list[Passage]:
    if (
        target.part == MAIN_PART
        and MAIN_PART not in table.parts
        and target.row is None
        and target.column is None
    ):
        return []
    grid = find_grid(table, target.part)
    rows = grid.live_rows if target.row is None else [find_row(table, target.part, target.row)]
    columns = [column for column in grid.columns if target.column in (None, column.id)]
    if target.column is not None and not columns:
        hint = choices_hint(target.column, (column.id for column in grid.columns), "columns")
        raise miss("column", f'unknown column "{target.column}" in table {table.id}', hint)
    return [
        _passage(
            Slot(owner_of(table), "cell", target.part, row.uid, column.id),
            row.cells[column.id],
            target,
            f"table {table.id}, row {grid.key_of(row)}, column {column.id}",
            column.title if column.id == grid.key else f"{grid.key_of(row)}, {column.label}",
        )
        for row in rows
        for column in columns
    ]


def _passage(slot: Slot, text: Tracked, target: Target, label: str, where: str) -> Passage:
    try:
        selection = select(text.text, target.at, slot.is_markdown)
    except ScopeError as fault:
        detail = reads(target.name, text.text)
        raise miss("at", f"{label} {fault.problem}", fault.hint, detail) from fault
    if target.at:
        label, where = f"{label}, {target.at}", ", ".join(filter(None, [where, str(target.at)]))
    return Passage(slot, text, selection, label, where)


def reads(name: str, source: str, longest: int = 240) -> str:
    words = " ".join(with_pictures_as(PICTURE, source).split())
    shown = words if len(words) <= longest else words[:longest] + "…"
    return f"{name} reads: {shown}" if words else f"{name} is empty"
