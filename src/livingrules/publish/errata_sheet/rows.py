"""Edits of a table's rows and cells, as instructions to the reader."""

from dataclasses import replace

from markupsafe import Markup

from livingrules.model import errata
from livingrules.model.book import MAIN_PART, Grid, Table
from livingrules.model.edition import Edition
from livingrules.model.errata import Target
from livingrules.patch.wording import PART_NOUNS
from livingrules.publish.compose.naming import NAMING_COLUMNS, part_row_name
from livingrules.publish.errata_sheet.phrases import Phrase, Phraser, sentence
from livingrules.publish.errata_sheet.quoting import plain

UNPRINTED_PARTS = ("inputs", "examples")
_FIELDS = {"add": "amount", "when": "condition", "id": "name"}


def row_phrase(phraser: Phraser, table: Table, target: Target, rows: list[str]) -> Phrase:
    """One operation, on the target's column of each of those rows."""
    edition, operation = phraser.edition, phraser.edit.operation
    grid = table.parts.get(target.part, Grid())
    along, other = ("column", "row") if table.setting("look") == "across" else ("row", "column")
    noun = PART_NOUNS.get(target.part, "counter" if table.kind == "counters" else along)
    if isinstance(operation, errata.AddRow):
        return _addition(edition, grid, noun, operation, is_part=target.part != MAIN_PART)
    keys = [_key_in_copy(edition, target, row) for row in rows]
    quoted = f"{noun}{'s' if keys[1:] else ''} " + ", ".join(f"“{key}”" for key in keys)
    if isinstance(operation, errata.Remove) and not target.at:
        return sentence(f"delete the {quoted}")
    column = _column_name(grid, target)
    if target.part != MAIN_PART:
        places = [quoted if keys else noun, column]
    elif table.kind == "dice" or not keys:
        places = [quoted if keys else "", column and f"{other} “{_title(grid, target.column)}”"]
    else:
        places = [", ".join(keys), column]
    where = ", ".join(filter(None, places))
    if isinstance(operation, errata.Annotate):
        return phraser.note(operation, where)
    if target.part == "modifiers" and target.column in NAMING_COLUMNS:
        return sentence(f"{quoted}: changed how it combines with others")
    is_named = table.kind != "dice" and bool(keys)  # a name keeps its own letter case
    if isinstance(operation, errata.Set) and not target.at:
        if is_named and target.column == grid.key:
            return sentence(Markup("read {}").format(phraser.instead(operation.new, places[0])))
        if is_named:
            value = phraser.instead(operation.new, operation.was)
            return Phrase(Markup("{}: {} {}.").format(*places, value))
        return sentence(
            Markup("{}: {}").format(where, phraser.instead(operation.new, operation.was))
        )
    phrase = phraser.phrase()
    start = where if is_named else where[:1].upper() + where[1:]
    return replace(
        phrase, lead=Markup("{}: {}").format(start, phrase.lead[:1].lower() + phrase.lead[1:])
    )


def _addition(edition: Edition, grid: Grid, noun: str, new: errata.AddRow, is_part: bool) -> Phrase:
    cells = {name: plain(edition, cell.text) for name, cell in new.cells.items() if cell.text}
    key = cells.pop(grid.key, "")
    if is_part:  # its text says what its formulas mean
        text = cells.pop("text", "")
        shown = ("add", "shift") if text else ("add", "shift", "column", "when", "unless")
        details = [f"{_FIELDS.get(n, n)} {cells[n]}" for n in shown if n in cells]
        key, text = (text, "") if noun == "modifier" and text else (cells.get("result", key), text)
        details = [*filter(None, [text.rstrip(".")]), *details]
    else:
        details = [f"{_in_sentence(_title(grid, name))} {text}" for name, text in cells.items()]
    after = f" after “{new.after}”" if new.after and not is_part else ""
    listed = f": {', '.join(details)}" if details else ""
    return sentence(
        Markup("add the {} <b>“{}”</b>{}{}").format(noun, key.rstrip("."), after, listed)
    )


def _key_in_copy(edition: Edition, target: Target, key: str) -> str:
    """A part's row has a key that is not printed, so it goes by its words."""
    copy = edition.marks.copy.tables if edition.marks else {t.id: t for t in edition.game.tables}
    for table in filter(None, (copy.get(target.name), edition.tables.get(target.name))):
        grid = table.parts.get(target.part, Grid())
        if row := grid.row(key) or next((row for row in grid.rows if row.uid == key), None):
            is_main = target.part == MAIN_PART
            return plain(edition, grid.key_of(row) if is_main else part_row_name(target.part, row))
    return plain(edition, key)


def _column_name(grid: Grid, target: Target) -> str:
    if target.part != MAIN_PART:
        return _FIELDS.get(target.column or "", target.column or "")
    return _in_sentence(_title(grid, target.column))


def _title(grid: Grid, name: str | None) -> str:
    return next((column.label for column in grid.columns if column.id == name), name or "")


def _in_sentence(title: str) -> str:
    """“Hex” loses its capital; “MF” and “Ops Value” do not."""
    return title.lower() if title[1:].islower() else title
