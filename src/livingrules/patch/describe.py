"""An edit in the words of an errata sheet, for those that have not landed."""

from livingrules.model import errata
from livingrules.model.errata import Edit
from livingrules.patch.operations.rewrites import for_log


def describe(edit: Edit) -> str:
    """Plain text, such as: in paragraph 2, replace “nine” with “eight”."""
    target = edit.target
    narrowing = (target.where, target.row, target.column, target.at) if target else ()
    where = ", ".join(str(part) for part in narrowing if part)
    words = _operation(edit.operation)
    return f"At {where}: {words}" if where else words[0].upper() + words[1:]


def _operation(operation: errata.Operation) -> str:
    match operation:
        case errata.Replace():
            return f"replace {_quoted(operation.old)} with {_quoted(operation.new)}."
        case errata.Delete():
            return f"delete {_quoted(operation.old)}."
        case errata.Insert():
            return f"insert {_quoted(operation.new)} {operation.side} {_quoted(operation.anchor)}."
        case errata.Extend():
            return f"add at the {'end' if operation.side == 'append' else 'start'}: {_quoted(operation.new)}"
        case errata.Set():
            old = f", not {_quoted(operation.was)}" if operation.was else ""
            return f"read {_quoted(operation.new)}{old}."
        case errata.Remove():
            return f"remove it{f' ({_quoted(operation.was)})' if operation.was else ''}."
        case errata.Annotate():
            return f"note: {for_log(operation.new)}"
        case errata.AddRule():
            rule = operation.rule
            return f"add rule {rule.id} {rule.title.text}".strip() + f": {_quoted(rule.text.text)}"
        case errata.AddRow():
            return (
                f"add the row {_quoted(', '.join(cell.text for cell in operation.cells.values()))}."
            )
        case errata.AddTable():
            return f"add the table {_quoted(operation.table.title.text or operation.table.id)}."
        case errata.Withdraw():
            return f"withdraw {operation.change}."
        case errata.Renumber():
            return f"renumber it as {operation.number}."
        case errata.Supersede():
            return f"it is superseded by {operation.number}."


def _quoted(words: str) -> str:
    return f"“{for_log(words)}”"
