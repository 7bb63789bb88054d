"""Changes that were written for one state of the book, readdressed to another."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from livingrules.model import errata
from livingrules.model.book import Table
from livingrules.model.diagnostics import Diagnostic, error, warning
from livingrules.model.errata import Change, Edit, Operation, Target
from livingrules.model.game import Game
from livingrules.model.tracked import Tracked
from livingrules.patch.number_map import Translation, Unbound
from livingrules.patch.state import State
from livingrules.prose.placeholders import find_placeholders


@dataclass
class Readdressed:
    """Changes with the rule numbers and row keys of another state of the book.

    `changes` holds them all, even those that are `refused` because what they name is gone.
    """

    changes: list[Change]
    refused: dict[str, Diagnostic] = field(default_factory=dict)
    warnings: list[Diagnostic] = field(default_factory=list)


def readdress(game: Game, changes: Sequence[Change], states: Sequence[State]) -> Readdressed:
    """From the first state to the last. Quoted words do not follow: they must be in the text."""
    translations = [Translation(game, *pair) for pair in pairwise(states)]
    readdressed = Readdressed([])
    for change in changes:
        try:
            for translation in translations:
                change = _Readdresser(translation, change, readdressed.warnings).change()
        except Unbound as fault:
            message = f"{fault.what}, as it was when this was written, is not in this version"
            readdressed.refused[change.ref] = error(
                change.place, message, "aim the change at what is in force"
            )
        readdressed.changes.append(change)
    return readdressed


class _Readdresser:
    def __init__(
        self, translation: Translation, change: Change, warnings: list[Diagnostic]
    ) -> None:
        self._translation, self._change, self._warnings = translation, change, warnings

    def change(self) -> Change:
        change = self._change
        return replace(
            change, edits=tuple(map(self._edit, change.edits)), ruling=self._words(change.ruling)
        )

    def _edit(self, edit: Edit) -> Edit:
        target = edit.target and self._target(edit.target)
        operation = self._operation(edit.operation)
        if target and isinstance(operation, errata.AddRow) and operation.after:
            after = self._translation.row_key(target.name, target.part, operation.after)
            operation = replace(operation, after=after)
        return replace(edit, target=target, operation=operation)

    def _target(self, target: Target) -> Target:
        if target.kind == "rule":
            return replace(target, name=self._number(target.name))
        if target.row is not None:
            return replace(
                target, row=self._translation.row_key(target.name, target.part, target.row)
            )
        return target

    def _number(self, number: str) -> str:
        translated = self._translation.number(number)
        if translated is None:
            raise Unbound(("rule", number), f"rule {number}")
        return translated

    def _operation(self, operation: Operation) -> Operation:
        match operation:
            case (
                errata.Replace()
                | errata.Insert()
                | errata.Extend()
                | errata.Set()
                | errata.Annotate()
            ):
                return replace(operation, new=self._words(operation.new))
            case errata.Supersede():
                return errata.Supersede(self._number(operation.number))
            case errata.AddRule(rule, after):
                # A number that was freed for the new rule is its own, and does not follow the old one.
                is_freed = rule.id in self._translation.source.numbered
                rule = replace(
                    rule,
                    id=rule.id if is_freed else self._number(rule.id),
                    parent=rule.parent and self._number(rule.parent),
                    title=self._text(rule.title),
                    text=self._text(rule.text),
                )
                return errata.AddRule(rule, after and self._number(after))
            case errata.AddRow(cells):
                return replace(operation, cells={k: self._text(v) for k, v in cells.items()})
            case errata.AddTable(table):
                return errata.AddTable(self._table(table))
        return operation

    def _words(self, text: str) -> str:
        """New words, with their sure citations and placeholders translated."""
        rewordings = []
        citations = self._translation.citations(text)
        for first, last in self._translation.broken_ranges(text, citations):
            message = f"{first.number} to {last.number} covers other rules in this version"
            hint = 'name each rule; or list its phrase under "not_rules" in game.yaml'
            self._warnings.append(warning(self._change.place, message, hint))
        for citation in citations:
            old, new = citation.number, self._translation.number(citation.number)
            if citation.sure and (words := self._translation.words(text, citation)):
                rewordings.append((citation.start, citation.end, words))
            elif new != old and not citation.is_quantity:
                message = f'"{old}" was left as it is, though that rule is {new or "gone"} in this version'
                hint = f'write "rule {old}" for it to follow; or list its phrase under "not_rules" in game.yaml'
                self._warnings.append(warning(self._change.place, message, hint))
        for found in find_placeholders(text):
            if found.kind and (followed := self._translation.placeholder(found)[0]) != found:
                rewordings.append((found.start, found.end, str(followed)))
        for start, end, words in sorted(rewordings, reverse=True):
            text = text[:start] + words + text[end:]
        return text

    def _text(self, text: Tracked) -> Tracked:
        return Tracked.of(self._words(text.text), text.place)

    def _table(self, table: Table) -> Table:
        parts = {}
        for name, grid in table.parts.items():
            cells = ({k: self._text(v) for k, v in row.cells.items()} for row in grid.rows)
            rows = tuple(replace(row, cells=new) for row, new in zip(grid.rows, cells, strict=True))
            columns = tuple(replace(one, title=self._words(one.title)) for one in grid.columns)
            parts[name] = replace(grid, columns=columns, rows=rows)
        return replace(
            table, title=self._text(table.title), text=self._text(table.text), parts=parts
        )
