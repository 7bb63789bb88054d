"""Edits of a dice table's parts, in a player's words rather than by ids and formulas."""

from collections.abc import Iterator

from livingrules.model.book import FORMULA, MAIN_PART, Row, Table
from livingrules.model.edition import Effect
from livingrules.model.errata import Change
from livingrules.patch.wording import PART_NOUNS
from livingrules.publish.compose.naming import part_row_name

_CONDITIONS = ("when", "unless", "group", "cancels")
_GO_WITHOUT_SAYING = ("add", "text", "title", "id")


def part_phrases(table: Table, change: Change, effect: Effect, phrase: str) -> list[str]:
    """`phrase` is the effect in words, without its place. Empty, unless it is about such a part."""
    edited = {e.target.part for e in change.edits if e.target and e.target.name == table.id}
    return [
        words
        for part in table.parts
        if part in edited and part != MAIN_PART and part in PART_NOUNS
        for words in _phrases(table, part, change, effect, phrase)
    ]


def _phrases(table: Table, part: str, change: Change, effect: Effect, phrase: str) -> Iterator[str]:
    grid = table.parts[part]
    for row in grid.rows:
        name = _name(part, row)
        if effect.where == "row":
            if effect.action == "add" and row.added_by == change.ref:
                amount = row.cells["add"].as_of([change.ref]) if "add" in row.cells else ""
                yield f"added {name}" + (f" ({amount})" if amount[1:].isdecimal() else "")
            elif effect.action == "remove" and row.deleted_by == change.ref:
                yield f"deleted {name}"
            continue
        for column in grid.columns:
            keys = (grid.key_of(row), *row.former_keys)
            places = (
                [column.title] if column.id == grid.key else [f"{k}, {column.label}" for k in keys]
            )
            writers = {by for p in row.cells[column.id].pieces for by in (p.added, p.removed)}
            if effect.where not in places or change.ref not in writers:
                continue
            if column.type == FORMULA and column.id in _CONDITIONS:
                yield f"{name}: changed when it applies"
            elif column.id in _GO_WITHOUT_SAYING:
                yield f"{name}: {phrase}"
            else:
                yield f"{name}, {column.id}: {phrase}"


def _name(part: str, row: Row) -> str:
    noun = PART_NOUNS[part]
    return noun if part == "examples" else f"{noun} “{part_row_name(part, row)}”"
