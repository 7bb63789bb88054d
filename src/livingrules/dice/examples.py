"""The worked examples stored with a dice table."""

import re
from collections.abc import Iterator
from dataclasses import replace

from livingrules.dice import rolling
from livingrules.dice.formula import read_number
from livingrules.dice.table import DiceTable
from livingrules.model.book import Row
from livingrules.model.diagnostics import Diagnostic, LivingRulesError, error

_HINT = 'mend the table or the example; a change reaches it with "part: examples"'


def wrong_examples(dice: DiceTable) -> Iterator[Diagnostic]:
    for row in dice.table.parts["examples"].live_rows:
        try:
            yield from _disagreements(dice, row)
        except LivingRulesError as fault:
            yield from (replace(problem, place=row.place) for problem in fault.diagnostics)


def _disagreements(dice: DiceTable, row: Row) -> Iterator[Diagnostic]:
    """An example that names no die roll must hold for every one."""
    cells = {name: cell.text for name, cell in row.cells.items()}
    name = f"example {cells['id']} of table {dice.table.id}"
    given = rolling.read_pairs(
        [pair.strip() for pair in re.split(r"[, ]+(?=[\w-]+ ?=)", cells["given"]) if pair]
    )
    before = rolling.situation(dice, rolling.read_inputs(dice, given))
    rolls = [rolling.read_roll(dice, cells["die"])] if cells["die"] else list(dice.die.chances)
    if not any(cells[claim] for claim in ("modifier", "total", "result")):
        yield error(row.place, f"{name} claims nothing", 'give its "modifier", "total" or "result"')
    if cells["modifier"] and read_number(cells["modifier"]) != before.modifier:
        yield error(
            row.place, f"{name} has modifier {before.modifier}, not {cells['modifier']}", _HINT
        )
    for roll in rolls:
        found = rolling.resolve(dice, before, roll)
        if cells["total"] and read_number(cells["total"]) != found.total:
            yield error(row.place, f"{name} has total {found.total}, not {cells['total']}", _HINT)
            return
        if cells["result"] and cells["result"] != found.result:
            message = f"{name} gives {found.result or 'no result'} on a roll of {roll}, not {cells['result']}"
            yield error(row.place, message, _HINT)
            return
