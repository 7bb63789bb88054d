"""Cells that do not fit their column's type."""

import re
from collections.abc import Iterator

from livingrules.model.book import UNKNOWN_CELL
from livingrules.model.diagnostics import Diagnostic, warning
from livingrules.model.edition import Edition
from livingrules.patch.expand import fill

_NUMBER = r"(?:[0-9]+(?:[.,][0-9]+)*[½¼¾⅓⅔]?|[½¼¾⅓⅔])"
_FACTOR = rf"[(\[]?(?:[-+−]?{_NUMBER}|[A-Z?*]{{1,2}})[)\]*]?"
_TYPES = {
    "hex": (
        r"[0-9]{4}|[0-9]{6}|[A-Z]{1,2}[- ]?[0-9]{1,4}|[0-9]{1,2}[A-Z]{1,2}[0-9]{1,2}|[0-9]{2}\.[0-9]{2}",
        "0712 or B14",
    ),
    "factors": (rf"{_FACTOR}(?:[-–/]{_FACTOR})*", "3/4 or 4-4-6"),
    "modifier": (rf"[-+−–±]{_NUMBER}|0", "+2, −1 or 0"),
    "number": (rf"[-+−]?{_NUMBER}", "12 or 2.5"),
}
_NO_VALUE = ("", UNKNOWN_CELL, "-", "–", "—")


def check(edition: Edition) -> Iterator[Diagnostic]:
    for table in edition.tables.values():
        for grid in () if table.deleted_by else table.parts.values():
            for column in (column for column in grid.columns if column.type in _TYPES):
                pattern, example = _TYPES[column.type or ""]
                for row in grid.live_rows:
                    cell = row.cells[column.id]
                    value = fill(cell, edition, markdown=False).text
                    if value not in _NO_VALUE and not re.fullmatch(pattern, value):
                        yield warning(
                            edition.game.place_in(cell, 0),
                            f'"{value}" in table {table.id}, row {grid.key_of(row)}, is not of type {column.type}',
                            f'write it like {example}, or "?" if it is not known',
                        )
