"""A change's targets and operations from their YAML."""

from dataclasses import replace
from itertools import product
from typing import Literal, cast

from livingrules.model import errata
from livingrules.model.book import MAIN_PART
from livingrules.model.diagnostics import Diagnostic, LivingRulesError, failure
from livingrules.model.errata import (
    Edit,
    Occurrence,
    Operation,
    Position,
    Scope,
    Target,
    TargetKind,
)
from livingrules.store import schema
from livingrules.store.book import read_rule, read_table
from livingrules.store.shapes import Named, Record, conform_fields
from livingrules.store.yaml.nodes import Fields

_IN_TEXT = ("at", "part", "row", "column")

# For each operation: the keys that may stand beside it, and what it can be aimed at.
_USAGE: dict[str, tuple[tuple[str, ...], tuple[TargetKind | None, ...]]] = {
    "replace": (("with", "occurrence", *_IN_TEXT), ("rule", "table")),
    "delete": (("occurrence", *_IN_TEXT), ("rule", "table")),
    "insert": (("after", "before", "occurrence", *_IN_TEXT), ("rule", "table")),
    "append": (("as", *_IN_TEXT), ("rule", "table")),
    "prepend": (("as", *_IN_TEXT), ("rule", "table")),
    "set": (("was", *_IN_TEXT), ("rule", "table")),
    "remove": (("was", *_IN_TEXT), ("rule", "table")),
    "picture": (("with", "occurrence", *_IN_TEXT), ("rule", "table")),
    "note": (("where", *_IN_TEXT), ("rule", "table", "component")),
    "review": (("where", *_IN_TEXT), ("rule", "table", "component", None)),
    "add": (("after", "part"), ("rule", "table", None)),
    "add_table": ((), ("rule", "table", None)),
    "withdraw": ((), ("rule", "table", "component", None)),
    "renumber": ((), ("rule",)),
    "superseded_by": ((), ("rule",)),
}


def read_edits(change: Fields, problems: list[Diagnostic]) -> tuple[Edit, ...]:
    """One edit for each operation and target. Raises at a fault that leaves the change unusable."""
    if "edits" not in change:
        return tuple(_read(change, change, problems))
    for key in (*schema.OPERATION_KEYS, *schema.ARGUMENT_KEYS):
        if key in change:
            message = f'"{key}" cannot stand beside "edits"'
            raise failure(change.key_places[key], message, "move it into one of the edits")
    edits = change.records("edits")
    return tuple(edit for own in edits for edit in _read(own, _inherit(own, change), problems))


def _inherit(edit: Fields, change: Fields) -> Fields:
    if any(key in edit for key in schema.TARGET_KEYS):
        return edit
    shared = (*schema.TARGET_KEYS, *schema.NARROWING_KEYS)
    inherited = {key: change.values[key] for key in shared if key in change}
    return replace(
        edit, values=inherited | edit.values, key_places=change.key_places | edit.key_places
    )


def _read(own: Fields, fields: Fields, problems: list[Diagnostic]) -> list[Edit]:
    name = _operation_name(fields)
    allowed, target_kinds = _USAGE[name]
    for key in (*schema.ARGUMENT_KEYS, *schema.NARROWING_KEYS):
        if key in own and key not in allowed:
            hint = f'"{name}" takes: {", ".join(allowed)}' if allowed else "remove it"
            raise failure(own.key_places[key], f'"{key}" does not go with "{name}"', hint)
    places = {key: node.place for key, node in fields.values.items()}
    edits = []
    targets: list[Target | None] = [*_read_targets(fields)]
    for target in targets or [None]:
        if (target.kind if target else None) not in target_kinds:
            hint = "aim it with " + " or ".join(f'"{kind}:"' for kind in target_kinds if kind)
            message = f"cannot be applied to a {target.kind}" if target else "has no target"
            raise failure(own.key_places[name], f'"{name}" {message}', hint)
        operation = _read_operation(name, fields, target, problems)
        if isinstance(operation, errata.AddRule | errata.AddTable | errata.Withdraw):
            return [Edit(None, operation, own.place, places)]
        edits.append(Edit(target, operation, own.place, places))
    return edits


def _operation_name(fields: Fields) -> str:
    names = [key for key in fields.values if key in schema.OPERATION_KEYS]
    if not names:
        hint = f"give it one of: {', '.join(schema.OPERATION_KEYS)}"
        raise failure(fields.place, "this change has no operation", hint)
    if len(names) > 1:
        message = f'"{names[0]}" and "{names[1]}" are two operations'
        raise failure(fields.key_places[names[1]], message, 'list them under "edits:"')
    return names[0]


def _read_targets(fields: Fields) -> list[Target]:
    for key, needed in (("part", "table"), ("row", "table"), ("column", "table")):
        if key in fields and needed not in fields:
            raise failure(fields.key_places[key], f'"{key}" needs a table', 'name it with "table:"')
    scope = _read_scope(fields)
    if scope and "component" in fields:
        message = "a component has no text to narrow"
        raise failure(fields.key_places["at"], message, 'say the place with "where:"')
    where, part = fields.line("where"), fields.line("part", MAIN_PART)
    cells = list(product(fields.lines("row") or [None], fields.lines("column") or [None]))
    return [
        *(Target("rule", name, scope, where=where) for name in fields.lines("rule")),
        *(
            Target("table", name, scope, part, row, column, where)
            for name in fields.lines("table")
            for row, column in cells
        ),
        *(Target("component", name, where=where) for name in fields.lines("component")),
    ]


def _read_scope(fields: Fields) -> Scope | None:
    if "at" not in fields:
        return None
    if fields.scalar("at"):
        return Scope(title=True)
    at = fields.record("at")
    item = at.line("item")
    is_counted = schema.POSITION.accepts(item)
    scope = Scope(
        paragraph=_position(at.line("paragraph")),
        item=_position(item) if is_counted else None,
        item_start=item if item and not is_counted else None,
        sentence=_position(at.line("sentence")),
    )
    return None if scope == Scope() else scope


def _position(typed: str) -> Position | None:
    return "last" if typed == "last" else int(typed) if typed else None


def _read_operation(
    name: str, fields: Fields, target: Target | None, problems: list[Diagnostic]
) -> Operation:
    value = fields.text(name)
    counted = fields.line("occurrence")
    occurrence: Occurrence = "all" if counted == "all" else _position(counted)
    was = fields.text("was") if "was" in fields else None
    match name:
        case "replace":
            new = _stated(fields, "with", 'give the new words, or use "delete:"')
            return (
                errata.Replace(value, new, occurrence) if new else errata.Delete(value, occurrence)
            )
        case "delete":
            return errata.Delete(value, occurrence)
        case "insert":
            if ("after" in fields) == ("before" in fields):
                message = '"insert" needs either "after" or "before"'
                hint = 'quote the words beside the spot, or use "append" or "prepend"'
                raise failure(fields.key_places[name], message, hint)
            side: Literal["after", "before"] = "after" if "after" in fields else "before"
            return errata.Insert(value, fields.text(side), side, occurrence)
        case "append" | "prepend":
            unit = cast("Literal['sentence', 'paragraph', 'item']", fields.line("as", "sentence"))
            return errata.Extend(value, name, unit)
        case "set":
            return errata.Set(_stated(fields, "set", 'to leave it empty, write set: ""'), was)
        case "remove":
            return errata.Remove(was)
        case "picture":
            new = _stated(
                fields, "with", 'give the new picture\'s file; to remove it, write with: ""'
            )
            which = _position(value) if schema.POSITION.accepts(value) else None
            return errata.ReplacePicture(which or value, new.strip(), occurrence)
        case "note" | "review":
            return errata.Annotate(value, is_open=name == "review")
        case "add" if target and target.kind == "table":
            row = _added(
                fields, schema.ROW if target.part == MAIN_PART else schema.PART_ROW, problems
            )
            cells = {column: row.tracked_list(column) for column in row.values}
            return errata.AddRow(cells, fields.line("after") or None)
        case "add":
            rule = _added(fields, schema.NEW_RULE, problems)
            return errata.AddRule(read_rule(rule), fields.line("after", rule.line("after")) or None)
        case "add_table":
            return errata.AddTable(read_table(fields.record(name), problems))
        case "withdraw":
            return errata.Withdraw(value)
        case "renumber":
            return errata.Renumber(value)
        case "superseded_by":
            return errata.Supersede(value)
    raise NotImplementedError(name)


def _stated(fields: Fields, key: str, hint: str) -> str:
    """A value that may be "", but not left blank: that is how a stray # would delete words."""
    node = fields.scalar(key)
    if node is None or node.is_blank:
        raise failure(fields.place_of(key), f'"{key}" is missing or blank', hint)
    return node.text


def _added(fields: Fields, shape: Named | Record, problems: list[Diagnostic]) -> Fields:
    added = conform_fields(fields.values["add"], shape, "add", problems)
    if added is None or not added.sound:
        raise LivingRulesError  # its faults are already in `problems`
    return added
