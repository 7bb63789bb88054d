"""Updating citations and placeholders after a sheet has moved what they name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from livingrules.model.book import MAIN_PART, Table
from livingrules.model.diagnostics import Diagnostic, Place, error, warning
from livingrules.model.game import Game
from livingrules.model.tracked import Tracked
from livingrules.patch.apply.conflicts import owner_touched
from livingrules.patch.miss import Rejected
from livingrules.patch.number_map import Translation, Unbound
from livingrules.patch.state import Owner, State
from livingrules.patch.steps import MoveRule, NewRule, Plan, steps_of
from livingrules.patch.timeline import is_official
from livingrules.prose.citations import Citation
from livingrules.prose.placeholders import find_placeholders

_FIXED_HINT = 'no change reaches this text: reword it where it is typed, or list its phrase under "not_rules" in game.yaml'
_Rewording = tuple[int, int, str, str]  # start, end, new words, change


class ReferenceUpdater:
    """An updater of the citations and placeholders that name what one sheet moved."""

    def __init__(self, game: Game, before: State, after: State, plans: Sequence[Plan]) -> None:
        self._game, self._before, self._after, self._plans = game, before, after, plans
        self._translation = Translation(game, before, after)
        self._has_moves = bool(steps_of(plans, MoveRule))
        self._own_changes = {plan.change.ref for plan in plans}
        self._own_numbers = {step.rule.id for _, step in steps_of(plans, NewRule) if step.rule.held}
        self.warnings: list[Diagnostic] = []

    def follow(self) -> None:
        after = self._after
        for slot, text in list(after.slots("" if self._has_moves else "{{")):
            citations = [] if after.holds_a_value(slot) else list(self._citations(text))
            if rewordings := citations + list(self._placeholders(text)):
                after.write(slot, _reworded(text, rewordings))
            for *_, change in citations:
                after.credit(slot.owner, change)
        after.reword_notes(lambda note: self._followed(note.text))
        if self._has_moves:
            for table in list(after.tables.values()):
                self._follow_in_column_titles(table)
            self._warn_of_fixed_texts()
        for rule in list(after.rules.values()):
            number = rule.superseded_by
            if number and not self._is_own(rule.suspended_by, number):
                followed = self._translation.number(number)
                after.put(replace(rule, superseded_by=followed or number))
                if followed is None and not rule.deleted_by:
                    message = f"rule {rule.id} was superseded by a deleted {number}, whose number is in use again"
                    place = self._game.changes[rule.suspended_by or ""].place
                    self.warnings.append(
                        warning(place, message, "withdraw this, or state it again in that sheet")
                    )

    def _followed(self, text: Tracked) -> Tracked:
        return _reworded(text, [*self._citations(text), *self._placeholders(text)])

    def _follow_in_column_titles(self, table: Table) -> None:
        if table.deleted_by or not table.grid.columns:
            return
        columns, changes = [], []
        for column in table.grid.columns:
            title = Tracked.of(column.title, table.place, table.added_by)
            # A title of figures alone, such as the odds 1.5:1, cites nothing.
            has_words = any(map(str.isalpha, column.title)) or column.title.startswith(("(", "["))
            rewordings = list(self._citations(title)) if has_words else []
            columns.append(replace(column, title=_reworded(title, rewordings).text))
            changes += [change for *_, change in rewordings]
        if changes:
            grid = replace(table.grid, columns=tuple(columns))
            self._after.put(replace(table, parts={**table.parts, MAIN_PART: grid}))
        for change in changes:
            self._after.credit(("table", table.id), change)

    def _warn_of_fixed_texts(self) -> None:
        for text, place in self._fixed_texts():
            citations = self._translation.citations(text)
            for first, last in self._translation.broken_ranges(text, citations):
                self.warnings.append(warning(place, _broken(first, last), _FIXED_HINT))
            for citation in citations:
                old, new = citation.number, self._translation.number(citation.number)
                if new != old and not citation.is_quantity:
                    self.warnings.append(warning(place, self._left(old, new), _FIXED_HINT))

    def _fixed_texts(self) -> Iterator[tuple[str, Place]]:
        """Texts from before this sheet that print as typed in every version."""
        yield self._game.credits, self._game.place
        own = self._game.sheet_named[self._plans[0].change.sheet]
        for sheet in self._game.sheets:
            if not (sheet.date and own.date):
                continue
            # A sheet that is all variant has the numbers of its day's end.
            if sheet.date.end < own.date.end or (
                sheet.date.end == own.date.end and is_official(sheet) and sheet.name <= own.name
            ):
                for variant in sheet.variants:
                    yield from (
                        (words, variant.place) for words in (variant.title, variant.summary)
                    )
        for note in self._before.all_notes():
            change = self._game.changes[note.change]
            if any(edit.target and edit.target.where == note.where for edit in change.edits):
                yield note.where, change.place

    def _left(self, old: str, new: str | None) -> str:
        if new is None:
            return f"{old} cited a deleted rule, and another has its number now"
        return (
            f'"{old}" was left as it is, though {self._translation.mover(old)} made that rule {new}'
        )

    def _is_own(self, writer: str | None, number: str) -> bool:
        """A sheet that adds a rule means that rule by its number."""
        return writer in self._own_changes and number in self._own_numbers

    def _citations(self, text: Tracked) -> Iterator[_Rewording]:
        if not self._has_moves:
            return
        translation = self._translation
        citations = translation.citations(text.text)
        for first, last in translation.broken_ranges(text.text, citations):
            if text.writer_at(last.start) not in self._own_changes:
                self._warn(text, first, _broken(first, last), "replace the range in the same sheet")
        for citation in citations:
            old, words = citation.number, translation.words(text.text, citation)
            if words == text.text[citation.start : citation.end]:
                continue
            new, writer = translation.number(old), text.writer_at(citation.start)
            if self._is_own(writer, old):
                continue
            if words is None:
                if writer not in self._own_changes:
                    hint = "change or delete the citation in the same sheet"
                    self._warn(text, citation, self._left(old, None), hint)
            elif citation.sure:
                if new != old and writer in self._own_changes and old in self._after.numbered:
                    message = f"{old} is taken as the rule that this sheet makes {new}"
                    hint = "a sheet uses the numbers from before it; to mean the new one, move this to a later sheet"
                    self._warn(text, citation, message, hint)
                mover = translation.mover(old) or translation.mover(citation.short_after)
                yield citation.start, citation.end, words, mover
            elif not (citation.is_quantity and citation.is_doubtful):
                hint = f'if it cites the rule, replace it with {new}; if not, list its phrase under "not_rules" in game.yaml'
                self._warn(text, citation, self._left(old, new), hint)

    def _warn(self, text: Tracked, citation: Citation, message: str, hint: str) -> None:
        self.warnings.append(warning(self._game.place_in(text, citation.start), message, hint))

    def _placeholders(self, text: Tracked) -> Iterator[_Rewording]:
        for found in find_placeholders(text.text):
            if not found.kind or self._is_own(text.writer_at(found.start), found.name):
                continue
            try:
                followed, owner = self._translation.placeholder(found)
            except Unbound as fault:
                place = self._game.place_in(text, found.start)
                message = f"this removes, splits or joins {fault.what}, which {found} stands for"
                hint = f"change that placeholder, at {place}, in the same sheet"
                blamed = blame(self._plans, fault.owner)
                raise Rejected(
                    {p.change.ref: error(p.edit.place, message, hint) for p in blamed}
                ) from fault
            if owner and followed != found:
                # The opening braces keep their writer, who is credited with what they stand for.
                change = blame(self._plans, owner)[0].change.ref
                yield found.start + 2, found.end, str(followed)[2:], change


def blame(plans: Sequence[Plan], owner: Owner) -> Sequence[Plan]:
    """The edits that altered a rule or table; failing those, the ones that moved rules, or all."""
    touching = [plan for plan in plans if owner in map(owner_touched, plan.steps)]
    moving = [plan for plan, move in steps_of(plans, MoveRule) if owner == ("rule", move.uid)]
    return touching or moving or plans


def _broken(first: Citation, last: Citation) -> str:
    return f"{first.number} to {last.number} covers other rules after the renumbering"


def _reworded(text: Tracked, rewordings: list[_Rewording]) -> Tracked:
    for start, end, new, change in sorted(rewordings, reverse=True):
        text = text.spliced(start, end, new, change)
    return text
