"""Carrying out a sheet's new and removed rows and tables."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from livingrules.model.diagnostics import error
from livingrules.patch.miss import Rejected
from livingrules.patch.state import State
from livingrules.patch.steps import DropRow, NewRow, NewTable, Plan, Rewrite, steps_of


def rearrange_rows(state: State, plans: Sequence[Plan]) -> None:
    for _, table in steps_of(plans, NewTable):
        state.put(table.table)
    for plan, drop in steps_of(plans, DropRow):
        row = state.row(drop.table, drop.part, drop.row)
        state.put_row(drop.table, drop.part, replace(row, deleted_by=plan.change.ref))
    latest_after: dict[tuple[str, str, str | None], str] = {}
    for _, new in steps_of(plans, NewRow):
        rows = list(state.tables[new.table].parts[new.part].rows)
        spot = (new.table, new.part, new.after)
        after = latest_after.get(spot, new.after or "")
        at = [row.uid for row in rows].index(after) + 1 if new.after else len(rows)
        rows.insert(at, new.row)
        state.put_rows(new.table, new.part, rows)
        latest_after[spot] = new.row.uid
    _check_keys(state, plans)


def _check_keys(state: State, plans: Sequence[Plan]) -> None:
    named = [(plan, step.table, step.part, step.row.uid) for plan, step in steps_of(plans, NewRow)]
    for plan, step in steps_of(plans, Rewrite):
        slot, table = step.slot, step.slot.owner[1]
        if slot.field == "cell" and slot.column == state.tables[table].parts[slot.part].key:
            named.append((plan, table, slot.part, slot.row))
    problems = {}
    for plan, table, part, uid in named:
        grid = state.tables[table].parts[part]
        key = grid.key_of(state.row(table, part, uid))
        if not key or Counter(map(grid.key_of, grid.live_rows))[key] > 1:
            message = f'duplicate row "{key}"' if key else "a row with no name"
            hint = f'column "{grid.key}" names the rows, so each needs a value of its own there'
            problems[plan.change.ref] = error(plan.edit.place, f"{message} in table {table}", hint)
    if problems:
        raise Rejected(problems)
