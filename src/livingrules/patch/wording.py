"""The words for what an edit does, which the documents and messages share.

`WORDS` is for edits that have landed, and `describe` for those that have not.
"""

import textwrap
from typing import NamedTuple

from livingrules.model import errata
from livingrules.model.edition import Action, Edition, Effect
from livingrules.model.errata import Edit
from livingrules.patch.operations.rewrites import for_log

_SUMMARY_WIDTH = 48


class Voices(NamedTuple):
    """The words for one action in each voice, as formats that take `old` and `new`."""

    past: str  # in the change log
    summary: str  # in one line of a report
    instruction: str = ""  # on a slip
    stamp: str = ""  # in a comment on a stamped page


WORDS: dict[Action, Voices] = {
    "replace": Voices(
        "{new} (not {old})", "{old} → {new}", "Read {new}, not {old}.", "{old} → {new}"
    ),
    "insert": Voices(
        "added {new}", "(nothing) → {new}", "Add the new words to the printed rule.", "Add: {new}"
    ),
    "delete": Voices("deleted {old}", "{old} → (nothing)", "Ignore {old}.", "Delete: {old}"),
    "add": Voices("added {new}", "(new) {new}"),
    "remove": Voices("deleted {old}", "{old} → (removed)"),
    "note": Voices("note added", "(note) {new}"),
    "review": Voices("open erratum, not yet applied", "(open) {new}"),
    "renumber": Voices("renumbered from {old} to {new}", "{old} → {new}"),
    "supersede": Voices("superseded by {new}", "(superseded by {new})"),
    "withdraw": Voices("withdrew {old}", "{old} → {new}"),
}
PART_NOUNS = {
    "inputs": "input", "modifiers": "modifier", "bands": "band", "overrides": "exception",
    "results": "result", "holes": "acknowledged hole", "examples": "worked example",
}  # fmt: skip


def action_between(old: str, new: str) -> Action:
    """What turns the old words into the new, where either may be empty."""
    return "replace" if old and new else "insert" if new else "delete"


def extension_place(operation: errata.Extend, scope: str = "") -> str:
    """Where added words go, such as “at the end” or “after the second paragraph”."""
    at_end = operation.side == "append"
    edge = f"at the {'end' if at_end else 'start'}"
    side = f"{edge} of" if operation.unit == "sentence" else "after" if at_end else "before"
    return f"{side} {scope}" if scope else edge


def effect_in_words(effect: Effect, edition: Edition) -> str:
    """What an edit did, in one short line, such as: 2.1: nine → eight."""
    rule = edition.rule_by_uid.get(effect.name or "") if effect.kind == "rule" else None
    place = ", ".join(filter(None, [rule.id if rule else effect.name, effect.where]))
    old, new = (
        textwrap.shorten(words, _SUMMARY_WIDTH, placeholder="…")
        for words in (effect.before, effect.after)
    )
    summary = WORDS[effect.action].summary.format(old=old, new=new)
    return f"{place}: {summary.strip()}".lstrip(": ")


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
            return f"add {extension_place(operation)}: {_quoted(operation.new)}"
        case errata.Set():
            old = f", not {_quoted(operation.was)}" if operation.was else ""
            return f"read {_quoted(operation.new)}{old}."
        case errata.Remove():
            return f"remove it{f' ({_quoted(operation.was)})' if operation.was else ''}."
        case errata.ReplacePicture():
            name = f"picture {operation.which}"
            return (
                f"replace {name} with {_quoted(operation.new)}."
                if operation.new
                else f"remove {name}."
            )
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
