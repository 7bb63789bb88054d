"""What the work of each change reads like in a table's rows."""

from collections.abc import Iterable, Iterator

from livingrules.dice.reading import read_dice_table
from livingrules.dice.table import DiceTable
from livingrules.dice.working import signed, worked_out
from livingrules.model.book import Row, Table
from livingrules.model.edition import Edition
from livingrules.model.tracked import Tracked
from livingrules.patch.expand import fill
from livingrules.publish.compose.dice_tables.bands import can_be_worked_out
from livingrules.verify.expected_text import ExpectedText, wording_of


def grid_expectations(
    table: Table, edition: Edition, section: str | None
) -> Iterator[ExpectedText]:
    """A changed cell must stand in its own row. `section` is one part of a dice table."""
    if section in (None, "chart"):
        for deleted_by, typed in _printed_lines(table):
            cells = [cell if deleted_by else fill(cell, edition, markdown=False) for cell in typed]
            joined = " ".join(cell.text for cell in cells)
            wording = wording_of(joined, (0, len(joined)), False)
            if deleted_by:
                yield ExpectedText(deleted_by, gone=max(wording, key=len, default=""))
            else:
                yield from (ExpectedText(change, wording) for change in _authors(cells))
    if table.kind == "dice":
        yield from _dice_expectations(read_dice_table(table, edition), section)


def _printed_lines(table: Table) -> Iterator[tuple[str | None, list[Tracked]]]:
    """The cells of each, and the change that deleted it."""
    grid = table.grid
    if table.setting("look") != "across":
        for row in grid.rows:
            yield row.deleted_by, [row.cells[column.id] for column in grid.printed_columns]
        return
    for column in grid.printed_columns:
        yield (
            None,
            [
                Tracked.of("deleted", added=row.deleted_by)
                if row.deleted_by
                else row.cells[column.id]
                for row in grid.rows
            ],
        )


def _authors(cells: Iterable[Tracked]) -> list[str]:
    """The changes that wrote or cut what now stands in the cells."""
    authors = []
    for cell in cells:
        written = [piece.added for piece in cell.pieces if piece.added and not piece.removed]
        cut = [piece.removed for piece in cell.pieces if piece.removed]
        overwritten = {piece.added for piece in cell.pieces if piece.removed}
        authors += written + [change for change in cut if change not in overwritten]
    return list(dict.fromkeys(authors))


def _dice_expectations(dice: DiceTable, section: str | None) -> Iterator[ExpectedText]:
    """Formulas do not print, but the amounts and totals that they give do."""

    def expectations(row: Row, *wording: str) -> Iterator[ExpectedText]:
        return (ExpectedText(change, wording) for change in _authors(row.cells.values()))

    is_worked_out = bool(dice.bands) and can_be_worked_out(dice)
    if section in (None, "results") and not is_worked_out:
        for band in dice.bands:
            yield from expectations(band.row, band.result, band.row.cells["text"].text)
    if section in (None, "chart") and is_worked_out:
        for worked in worked_out(dice):
            totals = [
                str(run) for result, found in worked.totals.items() if result for run in found
            ]
            for band in dice.bands:
                yield from expectations(band.row, *map(str, worked.values.values()), *totals)
    if section in (None, "modifiers"):
        for modifier in dice.modifiers:
            is_fixed = (
                modifier.add and not modifier.add.names and not (modifier.shift or modifier.column)
            )
            amount = signed(modifier.add.evaluate({})) if modifier.add and is_fixed else ""
            yield from expectations(modifier.row, f"{amount} {modifier.text}")
    if section in (None, "results"):
        for result in (result for result in dice.results.values() if result.text):
            yield from expectations(result.row, result.id, result.text)
    if section in (None, "chart"):
        for override in dice.overrides:
            yield from expectations(override.row, override.text)
    for part in ("modifiers", "results", "overrides"):
        if section in (None, "chart" if part == "overrides" else part):
            for row in dice.table.parts[part].rows:
                if row.deleted_by:
                    yield ExpectedText(row.deleted_by, gone=row.cells["text"].text)
