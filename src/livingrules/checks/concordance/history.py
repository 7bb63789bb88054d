"""When each change was published and applied, and where it altered words."""

import datetime
from collections.abc import Hashable
from dataclasses import dataclass

from livingrules.checks.concordance.passages import Owner
from livingrules.checks.concordance.words import words_in
from livingrules.model.edition import Edition, Effect
from livingrules.model.errata import Edit, Sheet
from livingrules.model.tracked import Tracked
from livingrules.patch.wording import describe

_REWORDING = ("replace", "delete", "insert", "add", "remove")


class History:
    """The order in which changes were published and applied."""

    def __init__(self, edition: Edition) -> None:
        self._game = edition.game
        self._order = {sheet.name: n for n, sheet in enumerate(edition.game.sheets)}
        self._repeatable: dict[str, dict[Hashable, Sheet]] = {}
        self.turn = {applied.change.ref: n for n, applied in enumerate(edition.log)}
        self._rewordings: dict[tuple[str | None, Owner], list[Effect]] = {}
        for applied in edition.log:
            for effect in applied.effects:
                if effect.action in _REWORDING:
                    key = (applied.change.ref, (effect.kind, effect.name))
                    self._rewordings.setdefault(key, []).append(effect)

    def rewordings(self, change: str | None, owner: Owner) -> list[Effect]:
        """What a change did to the words there. A citation that followed a move does not count."""
        return self._rewordings.get((change, owner), [])

    def writers(self, text: Tracked, owner: Owner) -> list[str]:
        """The changes that reworded a text, in their turns."""
        named = {ref for piece in text.pieces for ref in (piece.added, piece.removed) if ref}
        return sorted((r for r in named if self.rewordings(r, owner)), key=self.turn.__getitem__)

    def before(self, change: str, inclusive: bool = False) -> "_Earlier":
        """The changes applied before that one, for `Tracked.as_of`."""
        return _Earlier(self.turn, self.turn[change] + inclusive)

    def order(self, sheet: str) -> int:
        return self._order[sheet]

    def first_sheet(self, ref: str) -> Sheet:
        """Where a change first appeared: a cumulative sheet may only be repeating it."""
        change = self._game.changes[ref]
        sheets = (self.first_sheet_of_edit(change.sheet, edit) for edit in change.edits)
        return max(sheets, key=lambda sheet: self._order[sheet.name])

    def first_date(self, ref: str) -> datetime.date:
        date = self.first_sheet(ref).date
        return date.end if date else datetime.date.max

    def first_sheet_of_edit(self, name: str, edit: Edit) -> Sheet:
        sheet = self._game.sheet_named[name]
        return self._replaced_edits(sheet).get(_gist(edit), sheet) if sheet.replaces else sheet

    def _replaced_edits(self, sheet: Sheet) -> dict[Hashable, Sheet]:
        if sheet.name not in self._repeatable:
            names, found = set(sheet.replaces), dict[Hashable, Sheet]()
            for old in reversed(self._game.sheets):
                if old.name in names:
                    names.update(old.replaces)
                    found |= {_gist(edit): old for change in old.changes for edit in change.edits}
            self._repeatable[sheet.name] = found
        return self._repeatable[sheet.name]


@dataclass(frozen=True)
class _Earlier:
    turn: dict[str, int]
    limit: int

    def __contains__(self, change: object) -> bool:
        return self.turn.get(str(change), self.limit) < self.limit


def _gist(edit: Edit) -> Hashable:
    """The same for an edit that is typed again, even if its anchor or scope is put differently."""
    target = edit.target
    words = words_in(getattr(edit.operation, "new", "") or describe(edit))
    return target and (target.kind, target.name, target.row, target.column), words
