"""Which rules print the cells that a change corrected."""

from collections.abc import Iterator

from livingrules.model.book import MAIN_PART, Rule, Table
from livingrules.model.edition import Edition
from livingrules.model.tracked import Tracked
from livingrules.patch.expand import resolve
from livingrules.prose.placeholders import Placeholder, find_placeholders

_PRINTED_WITH = {MAIN_PART: "chart", "bands": "chart", "overrides": "chart", "holes": "chart"}


class Quoters:
    """An index of the rules that print a table's cells through placeholders."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._embeds = [
            (rule, found)
            for rule in edition.rules
            if not rule.deleted_by
            for found in self._placeholders(rule.text)
        ]

    def of(self, table: Table, change: str) -> list[Rule]:
        rules = (
            rule
            for rule, found in self._embeds
            if found.name == table.id and self._shows(found, table, change)
        )
        return list({rule.uid: rule for rule in rules}.values())

    def _shows(self, found: Placeholder, table: Table, change: str) -> bool:
        cell = resolve(found, self._edition)
        if isinstance(cell, Tracked):
            return _is_work_of(cell, change)
        return any(
            row.deleted_by == change or any(_is_work_of(c, change) for c in row.cells.values())
            for part, grid in table.parts.items()
            if found.part in ("", _PRINTED_WITH.get(part, part))
            for row in grid.rows
        )

    def _placeholders(self, text: Tracked) -> Iterator[Placeholder]:
        for found in find_placeholders(text.text):
            if found.kind in ("cell", "table"):
                yield found
            if isinstance(inner := resolve(found, self._edition), Tracked):
                yield from self._placeholders(inner)


def _is_work_of(cell: Tracked, change: str) -> bool:
    return any(change in (piece.added, piece.removed) for piece in cell.pieces)
