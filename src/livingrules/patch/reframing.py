"""A change that was written for one state of the book, readdressed to another."""

from dataclasses import replace

from livingrules.model import errata
from livingrules.model.book import Table
from livingrules.model.errata import Change, Edit, Operation
from livingrules.model.tracked import Tracked
from livingrules.patch.miss import miss
from livingrules.patch.translation import Translation, Unbound


def reframe(change: Change, translation: Translation) -> Change:
    """Rule numbers follow. Quoted words do not: they must be in the text as it now stands."""
    try:
        edits = tuple(_edit(edit, translation) for edit in change.edits)
        return replace(change, edits=edits, ruling=translation.words(change.ruling))
    except Unbound as fault:
        message = f"{fault.what}, which a placeholder here stands for, is not in this version"
        raise miss("", message, "write the words out, or point at other ones") from fault


def _edit(edit: Edit, translation: Translation) -> Edit:
    target = edit.target
    if target and target.kind == "rule":
        target = replace(target, name=_number(target.name, translation))
    return replace(edit, target=target, operation=_operation(edit.operation, translation))


def _number(number: str, translation: Translation) -> str:
    translated = translation.number(number)
    if translated is None:
        message = (
            f"the rule that was {number} is not in this version, where another has that number"
        )
        raise miss("", message, "aim the change at a rule that is in force")
    return translated


def _operation(operation: Operation, translation: Translation) -> Operation:
    match operation:
        case (
            errata.Replace() | errata.Insert() | errata.Extend() | errata.Set() | errata.Annotate()
        ):
            return replace(operation, new=translation.words(operation.new))
        case errata.Supersede():
            return errata.Supersede(_number(operation.number, translation))
        case errata.AddRule(rule, after):
            rule = replace(
                rule,
                id=translation.number(rule.id) or rule.id,
                parent=rule.parent and _number(rule.parent, translation),
                title=_text(rule.title, translation),
                text=_text(rule.text, translation),
            )
            return errata.AddRule(rule, after and _number(after, translation))
        case errata.AddRow(cells):
            return replace(operation, cells={k: _text(v, translation) for k, v in cells.items()})
        case errata.AddTable(table):
            return errata.AddTable(_table(table, translation))
    return operation


def _text(text: Tracked, translation: Translation) -> Tracked:
    return Tracked.of(translation.words(text.text), text.place)


def _table(table: Table, translation: Translation) -> Table:
    parts = {}
    for name, grid in table.parts.items():
        cells = ({k: _text(v, translation) for k, v in row.cells.items()} for row in grid.rows)
        rows = tuple(replace(row, cells=new) for row, new in zip(grid.rows, cells, strict=True))
        parts[name] = replace(grid, rows=rows)
    title, text = _text(table.title, translation), _text(table.text, translation)
    return replace(table, title=title, text=text, parts=parts)
